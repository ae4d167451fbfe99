/* The part of files.h that only reads, which is all that WebAssembly has. */
#define _GNU_SOURCE
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

CodeRtValue code_rt_refuse_file(const char *verb, const char *path) {
    return code_rt_fail("cannot %s '%s': %s", verb, path, strerror(errno));
}

static bool read_to_end(int file, size_t expected, CodeRtBuffer *content) {
    if (expected <= CODE_RT_MAX_STRING) code_rt_buffer_reserve(content, expected + 1);
    while (expected <= CODE_RT_MAX_STRING && !content->too_long) {
        /* Past the size that was expected, as in a pipe, the buffer grows. */
        size_t wanted = content->size <= expected ? expected + 1 - content->size : 64 * 1024;
        ssize_t size = read(file, code_rt_buffer_reserve(content, wanted), wanted);
        if (size == 0) return true;
        if (size > 0) content->size += (size_t)size;
        if (size < 0 && errno != EINTR) return false;
    }
    errno = EFBIG;
    return false;
}

bool code_rt_read_file(const char *path, CodeRtBuffer *content) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    if (!S_ISREG(status.st_mode)) code_rt_output_flush(); /* a pipe may keep us waiting */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (file < 0) return false;
    bool whole = read_to_end(file, (size_t)status.st_size, content);
    int error = errno;
    close(file);
    errno = error;
    return whole;
}
