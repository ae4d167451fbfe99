/* Starts the C tools and test programs for the server. As children of the launcher they have the
 * caller's environment, limits, priority and jobserver, and the terminal's signals reach them. */
#include "launcher.h"

#include <sys/signalfd.h>

bool open_children(Children *children) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    *children = (Children){.endings = signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK)};
    if (children->endings < 0) return false;
    /* A standard output that nobody reads is an error to report, as it is in a JVM. */
    sigaddset(&blocked, SIGPIPE);
    sigprocmask(SIG_BLOCK, &blocked, &children->callers_mask);
    return true;
}

/* Returns only if the program cannot be started. */
static void become_child(const Children *children, const char *errors, int out, int err) {
    int input[2];
    if (pipe2(input, O_CLOEXEC) != 0 || chdir(children->directory) != 0) return;
    dup2(input[0], STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    if (equal(errors, "discard")) err = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(equal(errors, "merge") ? out : err, STDERR_FILENO);
    /* A name without a value is unset. */
    for (size_t i = 0; i < children->variables.count; i++) {
        char *change = children->variables.items[i];
        strchr(change, '=') ? putenv(change) : unsetenv(change);
    }
    sigprocmask(SIG_SETMASK, &children->callers_mask, NULL);
    execvp(children->words.items[0], children->words.items);
}

/* Returns 0, or why the child did not start. */
static int spawn(const Children *children, const char *errors, Child *child) {
    if (!children->directory || children->words.count == 0) return EINVAL;
    int out[2] = {-1, -1}, err[2] = {-1, -1}, report[2] = {-1, -1};
    bool piped = !pipe2(out, O_CLOEXEC) && !pipe2(err, O_CLOEXEC) && !pipe2(report, O_CLOEXEC);
    child->id = piped ? fork() : -1;
    if (child->id == 0) {
        become_child(children, errors, out[1], err[1]);
        write_all(report[1], &(int){errno}, sizeof(int));
        _exit(127);
    }
    int error = child->id < 0 ? errno : 0;
    close(out[1]);
    close(err[1]);
    close(report[1]);
    if (child->id > 0 && read(report[0], &error, sizeof error) > 0) wait_for(child->id);
    close(report[0]);
    child->streams[0] = out[0];
    child->streams[1] = err[0];
    if (error) close(out[0]), close(err[0]);
    return error;
}

void start_child(Children *children, const Frame *start, Text *replies) {
    Child child = {.number = start->process};
    int error = spawn(children, start->content.bytes, &child);
    char *reply = error ? strerror(error) : format("%d", (int)child.id);
    append_text_frame(replies, FRAME_STARTED, child.number, reply);
    if (!error) {
        children->items = resize(children->items, (children->count + 1) * sizeof child);
        children->items[children->count++] = child;
    }
    children->words.count = children->variables.count = 0;
}

static void forward_output(Child *child, int stream, Text *replies) {
    char chunk[65536];
    ssize_t count = read(child->streams[stream], chunk, sizeof chunk);
    if (count <= 0) {
        close(child->streams[stream]);
        child->streams[stream] = -1;
    }
    append_frame(replies, stream == 0 ? FRAME_OUT : FRAME_ERR, child->number, chunk,
                 count < 0 ? 0 : (size_t)count);
}

static void reap(Child *child, Text *replies) {
    int status;
    if (child->id == 0 || waitpid(child->id, &status, WNOHANG) <= 0) return;
    child->id = 0;
    append_text_frame(replies, FRAME_EXIT, child->number, format("%d", shell_status(status)));
}

static void drain_signals(int descriptor) {
    for (struct signalfd_siginfo ending; read(descriptor, &ending, sizeof ending) > 0;) continue;
}

int await_news(Children *children, int socket, Text *replies) {
    size_t count = 2 * children->count + 2;
    struct pollfd sources[count];
    for (size_t i = 0; i < count - 2; i++) sources[i].fd = children->items[i / 2].streams[i % 2];
    sources[count - 2].fd = children->endings;
    sources[count - 1].fd = socket;
    for (size_t i = 0; i < count; i++) sources[i].events = POLLIN;
    int ready = poll(sources, count, PATIENCE_SECONDS * 1000);
    if (ready <= 0) return ready < 0 && errno == EINTR ? 0 : -1;

    bool some_ended = sources[count - 2].revents;
    if (some_ended) drain_signals(children->endings);
    size_t kept = 0;
    for (size_t i = 0; i < children->count; i++) {
        Child child = children->items[i];
        for (int stream = 0; stream < 2; stream++) {
            if (sources[2 * i + (size_t)stream].revents) forward_output(&child, stream, replies);
        }
        if (some_ended) reap(&child, replies);
        if (child.id || child.streams[0] >= 0 || child.streams[1] >= 0) {
            children->items[kept++] = child;
        }
    }
    children->count = kept;
    return sources[count - 1].revents != 0;
}

void close_children(Children *children) {
    for (size_t i = 0; i < children->count; i++) {
        Child *child = &children->items[i];
        close(child->streams[0]);
        close(child->streams[1]);
        if (child->id && kill(child->id, SIGKILL) == 0) wait_for(child->id);
    }
    close(children->endings);
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, &children->callers_mask, NULL);
}
