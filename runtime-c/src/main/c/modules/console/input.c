/* Reading lines and whole streams. */
#define _GNU_SOURCE
#include "input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* Adds to the buffer. It returns how many bytes, which is 0 at the end, or -1 with errno set. */
static ssize_t read_more(CodeRtInput *input) {
    code_rt_output_flush();
    for (;;) {
        ssize_t size =
            read(input->descriptor, input->bytes + input->end, sizeof input->bytes - input->end);
        if (size >= 0) {
            input->end += (size_t)size;
            return size;
        }
        if (errno == EAGAIN) {
            poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, -1);
        } else if (errno != EINTR) {
            return -1;
        }
    }
}

static bool may_be_part_of_mark(const CodeRtInput *input) {
    return input->end < 3 && memcmp(input->bytes, "\xef\xbb", input->end) == 0;
}

/* Makes sure that there are bytes to take. It returns 1, or as read_more does. */
static int fill(CodeRtInput *input) {
    while (input->start == input->end) {
        input->start = input->end = 0;
        ssize_t size = read_more(input);
        if (size <= 0) return (int)size;
        if (input->begun) break;
        while (may_be_part_of_mark(input) && read_more(input) > 0) continue;
        input->start = code_rt_utf8_mark(input->bytes, input->end);
        input->begun = true;
    }
    return 1;
}

static CodeRtValue refuse_input(CodeRtBuffer *partial) {
    CodeRtValue failed = code_rt_fail("cannot read the input: %s", strerror(errno));
    code_rt_buffer_discard(partial);
    return failed;
}

static size_t without_return(const char *line, size_t size) {
    return size > 0 && line[size - 1] == '\r' ? size - 1 : size;
}

CodeRtValue code_rt_input_line(CodeRtInput *input) {
    CodeRtBuffer line = {0}; /* used only for a line that spans reads */
    while (!line.too_long) {
        int status = fill(input);
        if (status < 0) return refuse_input(&line);
        if (status == 0 && line.size == 0) return CODE_RT_NULL;
        if (status == 0) break;

        const char *bytes = input->bytes + input->start;
        const char *newline = memchr(bytes, '\n', input->end - input->start);
        size_t size = newline ? (size_t)(newline - bytes) : input->end - input->start;
        input->start += size + (newline != NULL);
        if (newline && line.size == 0)
            return code_rt_string_lossy(bytes, without_return(bytes, size));
        code_rt_buffer_append(&line, bytes, size);
        if (newline) {
            line.size = without_return(line.data, line.size);
            break;
        }
    }
    return code_rt_buffer_finish_lossy(&line);
}

CodeRtValue code_rt_input_rest(CodeRtInput *input) {
    CodeRtBuffer rest = {0};
    for (int status; !rest.too_long && (status = fill(input)) != 0; input->start = input->end) {
        if (status < 0) return refuse_input(&rest);
        code_rt_buffer_append(&rest, input->bytes + input->start, input->end - input->start);
    }
    return code_rt_buffer_finish_lossy(&rest);
}
