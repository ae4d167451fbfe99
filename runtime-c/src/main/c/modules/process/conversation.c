/* All three pipes are served at once, so a child that writes before it reads cannot block us. */
#define _GNU_SOURCE
#include "conversation.h"

#include "../support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

static void hang_up(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

static bool is_lasting_error(ssize_t result) {
    return result < 0 && errno != EINTR && errno != EAGAIN;
}

static void feed(int *pipe, CodeRtBytes *input) {
    ssize_t written = write(*pipe, input->data, input->size);
    if (written > 0) *input = (CodeRtBytes){input->data + written, input->size - (size_t)written};
    if (input->size == 0 || is_lasting_error(written)) hang_up(pipe);
}

static void collect(int *pipe, CodeRtBuffer *output) {
    enum { CHUNK = 64 * 1024 };
    ssize_t size = read(*pipe, code_rt_buffer_reserve(output, CHUNK), CHUNK);
    if (size > 0) output->size += (size_t)size;
    if (size == 0 || is_lasting_error(size) || output->too_long) hang_up(pipe);
}

/* Serves whichever pipe is ready, until all three are closed. */
void code_rt_converse(CodeRtConversation *talk, CodeRtBytes input) {
    int *pipes = talk->pipes;
    sigset_t before = code_rt_hold_write_signals();
    fcntl(pipes[0], F_SETFL, O_NONBLOCK);
    while (pipes[0] >= 0 || pipes[1] >= 0 || pipes[2] >= 0) {
        struct pollfd ready[] = {
            {pipes[0], POLLOUT, 0}, {pipes[1], POLLIN, 0}, {pipes[2], POLLIN, 0}};
        if (poll(ready, STREAMS, -1) < 0) continue;
        if (ready[0].revents) feed(&pipes[0], &input);
        if (ready[1].revents) collect(&pipes[1], &talk->output);
        if (ready[2].revents) collect(&pipes[2], &talk->errors);
    }
    code_rt_release_write_signals(&before);
    siginfo_t ended;
    while (waitid(P_PID, (id_t)talk->child.pid, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR)
        continue;
}

static bool open_pipes(int ours[STREAMS], int theirs[STREAMS]) {
    for (int i = 0; i < STREAMS; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) return false;
        ours[i] = ends[i == STDIN_FILENO];
        theirs[i] = ends[i != STDIN_FILENO];
    }
    return true;
}

bool code_rt_conversation_start(CodeRtConversation *talk, const CodeRtCommand *command) {
    int theirs[STREAMS];
    for (int i = 0; i < STREAMS; i++) talk->pipes[i] = theirs[i] = -1;
    bool started = open_pipes(talk->pipes, theirs);
    if (!started) code_rt_fail("cannot start '%s': %s", command->name, strerror(errno));
    started = started && code_rt_child_start_on(command, theirs, &talk->child);
    for (int i = 0; i < STREAMS; i++) hang_up(&theirs[i]);
    if (!started) code_rt_conversation_discard(talk);
    return started;
}

void code_rt_conversation_discard(CodeRtConversation *talk) {
    for (int i = 0; i < STREAMS; i++) hang_up(&talk->pipes[i]);
    code_rt_child_wait(&talk->child);
    code_rt_buffer_discard(&talk->output);
    code_rt_buffer_discard(&talk->errors);
}
