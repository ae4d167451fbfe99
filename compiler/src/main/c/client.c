/* One command's conversation with the server. If this process dies, as it does on Ctrl-C, the
 * server sees the connection close and cancels the command. */
#include "launcher.h"

typedef struct {
    Children children;
    Text *captured;
    /* What has gone to standard output and error. */
    Text printed[2];
    bool lost_output;
    Text replies;
    /* Negative until the command has ended. */
    int status;
} Conversation;

static void append_each(Text *frames, char kind, char **texts) {
    for (; texts && *texts; texts++) append_text_frame(frames, kind, 0, *texts);
}

static void print(Conversation *talk, int stream, Text text) {
    if (stream == 0 && talk->captured) {
        append(talk->captured, text.bytes, text.length);
        return;
    }
    append(&talk->printed[stream], text.bytes, text.length);
    bool written = write_all(STDOUT_FILENO + stream, text.bytes, text.length);
    talk->lost_output |= !written && stream == 0;
}

/* Negative unless the text is a status, so that nothing else passes for success. */
static int status_in(Text text) {
    size_t digits = strspn(text.bytes, "0123456789");
    return digits == text.length && digits >= 1 && digits <= 3 ? atoi(text.bytes) : -1;
}

static void obey(Conversation *talk, const Frame *frame) {
    const char *text = frame->content.bytes;
    switch (frame->kind) {
    case FRAME_OUT:
    case FRAME_ERR:
        print(talk, frame->kind == FRAME_ERR, frame->content);
        break;
    case FRAME_DIRECTORY:
        talk->children.directory = format("%s", text);
        break;
    case FRAME_VARIABLE:
        add(&talk->children.variables, format("%s", text));
        break;
    case FRAME_WORD:
        add(&talk->children.words, format("%s", text));
        break;
    case FRAME_START:
        start_child(&talk->children, frame, &talk->replies);
        break;
    case FRAME_EXIT:
        talk->status = status_in(frame->content);
        break;
    default: /* A heartbeat. */
        break;
    }
}

/* Returns whether the server is wedged, rather than done or dead. */
static bool converse(Conversation *talk, int socket) {
    Frame frame = {0};
    while (talk->status < 0) {
        if (!send_frames(socket, &talk->replies)) return errno == EAGAIN;
        int news = await_news(&talk->children, socket, &talk->replies);
        if (news < 0) return true;
        if (news == 0) continue;
        if (!receive_frame(socket, &frame)) return errno == EAGAIN;
        obey(talk, &frame);
    }
    return false;
}

/* Tells the JVM that takes over what it need not say again. */
static void note_printed(Command *command, const char *stream, Text printed) {
    if (printed.length == 0) return;
    char *path;
    int file = memory_file(&path);
    /* This process may become that JVM. */
    fcntl(file, F_SETFD, command->runs ? FD_CLOEXEC : 0);
    write_all(file, printed.bytes, printed.length);
    add(&command->settings, format("printed.%s=%s", stream, path));
}

int ask_server(const Places *places, const Server *server, Command *command, Text *captured) {
    Conversation talk = {.captured = captured, .status = -1};
    if (open_children(&talk.children)) {
        append_each(&talk.replies, FRAME_SETTING, command->settings.items);
        append_text_frame(&talk.replies, FRAME_DIRECTORY, 0, places->directory);
        append_each(&talk.replies, FRAME_VARIABLE, environ);
        append_each(&talk.replies, FRAME_WORD, command->words.items);
        append_text_frame(&talk.replies, FRAME_START, 0, "");
        if (converse(&talk, server->socket)) dismiss_server(server);
        close_children(&talk.children);
    }
    close(server->socket);
    if (talk.status < 0) {
        if (captured) captured->length = 0;
        note_printed(command, "out", talk.printed[0]);
        note_printed(command, "err", talk.printed[1]);
    } else if (talk.lost_output) {
        fail("cannot write to standard output");
    }
    return talk.status;
}
