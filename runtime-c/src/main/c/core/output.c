/* Standard output and standard error, written with system calls so that a signal handler can
 * flush and no lock is taken. */
#include "private.h"

#include "../platform/platform.h"
#include "../platform/write_signals.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static bool write_plainly(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            /* Another process that shares the descriptor has made it non-blocking. */
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

static bool write_whole(int descriptor, const char *bytes, size_t size) {
    if (!code_rt_core.output.shields_host) return write_plainly(descriptor, bytes, size);
    int cancellation = code_rt_hold_cancellation();
    CodeRtSignalMask before = code_rt_hold_write_signals();
    bool written = write_plainly(descriptor, bytes, size);
    code_rt_release_write_signals(&before);
    code_rt_release_cancellation(cancellation);
    return written;
}

void code_rt_output_shield_host(void) {
    code_rt_core.output.shields_host = true;
}

void code_rt_output_discard(void) {
    code_rt_core.output.size = 0;
}

static CODE_RT_OUT_OF_LINE bool empty_output(void) {
    code_rt_core.output.flushing = true;
    bool written = write_whole(STDOUT_FILENO, code_rt_core.output.bytes, code_rt_core.output.size);
    code_rt_core.output.size = 0;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    code_rt_core.output.flushing = false;
    return written;
}

bool code_rt_output_flush(void) {
    if (!code_rt_core.output.size || empty_output()) return true;
    code_rt_core.output.lost = code_rt_core.output.untold = errno;
    code_rt_core.output.examined = false;
    return false;
}

/* A flush that was interrupted is not started again, which would repeat some of it. */
void code_rt_output_flush_in_signal(void) {
    if (!code_rt_core.output.flushing) empty_output();
}

int code_rt_output_finish(void) {
    code_rt_output_flush();
    return code_rt_core.output.lost;
}

/* What was waiting had been reported as written, so the next write fails in its place. A program
 * that flushes after every line would otherwise never hear that all of them are lost. */
static bool tell_of_loss(void) {
    int error = code_rt_core.output.untold;
    code_rt_core.output.untold = 0;
    if (error) errno = error;
    return error != 0;
}

bool code_rt_output_write(const char *bytes, size_t size, bool end_line) {
    if (CODE_RT_UNLIKELY(!code_rt_core.output.examined)) {
        code_rt_core.output.examined = true;
        code_rt_core.output.terminal = isatty(STDOUT_FILENO);
        if (tell_of_loss()) return false;
    }
    if (CODE_RT_UNLIKELY(size >= sizeof code_rt_core.output.bytes - code_rt_core.output.size)) {
        code_rt_output_flush();
        if (tell_of_loss()) return false;
        if (size >= sizeof code_rt_core.output.bytes) {
            if (!write_whole(STDOUT_FILENO, bytes, size)) return false;
            size = 0;
        }
    }
    char *to = code_rt_core.output.bytes + code_rt_core.output.size;
    code_rt_copy_bytes(to, bytes, size);
    to[size] = '\n';
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    code_rt_core.output.size += size + end_line;
    return !code_rt_core.output.terminal || empty_output();
}

bool code_rt_output_write_error(const char *bytes, size_t size, bool end_line) {
    code_rt_output_flush();
    char line[1024];
    if (!end_line || size >= sizeof line)
        return write_whole(STDERR_FILENO, bytes, size) &&
               write_whole(STDERR_FILENO, "\n", end_line);
    /* One write keeps the line whole among those of other processes. */
    code_rt_copy_bytes(line, bytes, size);
    line[size] = '\n';
    return write_whole(STDERR_FILENO, line, size + 1);
}
