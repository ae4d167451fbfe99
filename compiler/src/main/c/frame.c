/* The messages between the launcher and the server. */
#include "launcher.h"

#include <arpa/inet.h>
#include <sys/socket.h>

void append_frame(Text *frames, char kind, uint32_t process, const void *bytes, size_t length) {
    uint32_t numbers[] = {htonl(process), htonl((uint32_t)length)};
    append(frames, &kind, 1);
    append(frames, numbers, sizeof numbers);
    append(frames, bytes, length);
}

void append_text_frame(Text *frames, char kind, uint32_t process, const char *text) {
    append_frame(frames, kind, process, text, strlen(text));
}

bool send_frames(int socket, Text *frames) {
    for (size_t done = 0; done < frames->length;) {
        ssize_t count = send(socket, frames->bytes + done, frames->length - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    frames->length = 0;
    return true;
}

static bool receive(int socket, Text *text, size_t length) {
    text->length = 0;
    append(text, "", 0);
    for (char chunk[16384]; text->length < length;) {
        size_t missing = length - text->length;
        ssize_t count = read(socket, chunk, missing < sizeof chunk ? missing : sizeof chunk);
        if (count == 0) errno = ECONNRESET;
        if (count <= 0 && errno != EINTR) return false;
        if (count > 0) append(text, chunk, (size_t)count);
    }
    return true;
}

bool receive_frame(int socket, Frame *frame) {
    uint32_t numbers[2];
    if (!receive(socket, &frame->content, 1 + sizeof numbers)) return false;
    frame->kind = frame->content.bytes[0];
    memcpy(numbers, frame->content.bytes + 1, sizeof numbers);
    frame->process = ntohl(numbers[0]);
    return receive(socket, &frame->content, ntohl(numbers[1]));
}
