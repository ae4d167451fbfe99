/* Reading lines, bytes and whole streams. A function that reads returns how many bytes it got,
 * which is 0 at the end, or -1 having failed. */
#define _GNU_SOURCE
#include "input.h"

#include "../../link/warning.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_for_reading(const char *path) {
    code_rt_output_flush(); /* opening a named pipe waits for its writer */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode))
        return descriptor;
    close(descriptor);
    errno = EISDIR;
    return -1;
}

CodeRtInput *code_rt_input_open(const char *path, const char *encoding) {
    int descriptor = open_for_reading(path);
    if (descriptor < 0) {
        code_rt_fail("cannot open '%s': %s", path, strerror(errno));
        return NULL;
    }
    CodeRtInput *input = code_rt_calloc(1, sizeof *input);
    input->descriptor = descriptor;
    input->path = strcpy(code_rt_realloc(NULL, strlen(path) + 1), path);
    if (!encoding || (input->decoder = code_rt_decoder_open(encoding))) return input;
    code_rt_input_close(input);
    return NULL;
}

void code_rt_input_close(CodeRtInput *input) {
    close(input->descriptor);
    if (input->decoder) code_rt_decoder_close(input->decoder);
    code_rt_buffer_discard(&input->decoded);
    free(input->path);
    free(input);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static ssize_t read_raw(const CodeRtInput *input, char *to, size_t room) {
    code_rt_output_flush();
    for (;;) {
        ssize_t size = read(input->descriptor, to, room);
        if (size >= 0) return size;
        if (errno == EAGAIN) {
            poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, -1);
        } else if (errno != EINTR) {
            code_rt_fail("cannot read the input: %s", strerror(errno));
            return -1;
        }
    }
}

/* The text before a flaw is all handed out before the flaw is reported. */
static ssize_t read_decoded(CodeRtInput *input, char *to, size_t room) {
    CodeRtBuffer *decoded = &input->decoded;
    for (bool ended = false; input->decoded_taken == decoded->size;) {
        if (!code_rt_decoder_check(input->decoder)) return -1;
        ssize_t size = ended ? 0 : read_raw(input, to, room);
        if (size < 0 || ended) return size;
        input->decoded_taken = decoded->size = 0;
        code_rt_decode(input->decoder, (CodeRtBytes){to, (size_t)size}, decoded);
        if ((ended = size == 0)) code_rt_decode_end(input->decoder, decoded);
    }
    size_t size = smaller(room, decoded->size - input->decoded_taken);
    memcpy(to, decoded->data + input->decoded_taken, size);
    input->decoded_taken += size;
    return (ssize_t)size;
}

static ssize_t read_more(CodeRtInput *input) {
    if (input->start == input->end) input->start = input->end = 0;
    char *to = input->bytes + input->end;
    size_t room = sizeof input->bytes - input->end;
    ssize_t size = input->decoder ? read_decoded(input, to, room) : read_raw(input, to, room);
    if (size > 0) input->end += (size_t)size;
    return size;
}

static bool may_be_part_of_mark(const CodeRtInput *input) {
    return input->end < 3 && memcmp(input->bytes, "\xef\xbb", input->end) == 0;
}

/* Makes sure that there is text to take, and says how much. */
static ssize_t fill(CodeRtInput *input) {
    while (input->start == input->end) {
        ssize_t size = read_more(input);
        if (size <= 0 || input->begun) return size;
        while (size > 0 && may_be_part_of_mark(input)) size = read_more(input);
        input->begun = true;
        if (size < 0) return size;
        input->start = code_rt_utf8_mark(input->bytes, input->end);
    }
    return (ssize_t)(input->end - input->start);
}

static CodeRtValue give_up(CodeRtBuffer *partial) {
    code_rt_buffer_discard(partial);
    return CODE_RT_FAILED;
}

/* Whether the text, which follows the lines taken so far, is UTF-8. If not, that is reported. */
static bool check_text(CodeRtInput *input, const char *text, size_t size) {
    size_t valid = code_rt_utf8_valid_prefix(text, size), line = input->lines + 1;
    if (CODE_RT_LIKELY(valid == size)) return true;
    for (size_t i = 0; i < valid; i++) line += text[i] == '\n';
    code_rt_report_mending(&input->mended, input->path ? "line %zu of '%s'" : "line %zu of %s",
                           line, input->path ? input->path : "standard input");
    return false;
}

static CodeRtValue finish_text(CodeRtInput *input, CodeRtBuffer *text) {
    return check_text(input, text->data, text->size) ? code_rt_buffer_finish(text)
                                                     : code_rt_buffer_finish_lossy(text);
}

static size_t without_return(const char *line, size_t size) {
    return size > 0 && line[size - 1] == '\r' ? size - 1 : size;
}

static CodeRtValue take_line(CodeRtInput *input) {
    CodeRtBuffer line = {0}; /* used only for a line that spans reads */
    while (!line.too_long) {
        ssize_t available = fill(input);
        if (available < 0) return give_up(&line);
        if (available == 0 && line.size == 0) return CODE_RT_NULL;
        if (available == 0) break;

        const char *bytes = input->bytes + input->start;
        const char *newline = memchr(bytes, '\n', (size_t)available);
        size_t size = (size_t)(newline ? newline - bytes : available);
        input->start += size + (newline != NULL);
        if (newline && line.size == 0) {
            size = without_return(bytes, size);
            return check_text(input, bytes, size) ? code_rt_string(bytes, size)
                                                  : code_rt_string_lossy(bytes, size);
        }
        code_rt_buffer_append(&line, bytes, size);
        if (newline) {
            line.size = without_return(line.data, line.size);
            break;
        }
    }
    return finish_text(input, &line);
}

CodeRtValue code_rt_input_line(CodeRtInput *input) {
    CodeRtValue line = take_line(input);
    input->lines++;
    return line;
}

CodeRtValue code_rt_input_rest(CodeRtInput *input) {
    CodeRtBuffer rest = {0};
    for (ssize_t size; !rest.too_long && (size = fill(input)) != 0; input->start = input->end) {
        if (size < 0) return give_up(&rest);
        code_rt_buffer_append(&rest, input->bytes + input->start, (size_t)size);
    }
    return finish_text(input, &rest);
}

/* Moves up to `wanted` bytes to the end of `bytes`. Many of them skip the input's own buffer. */
static ssize_t take_bytes(CodeRtInput *input, size_t wanted, CodeRtBuffer *bytes) {
    enum { LARGEST_READ = 16 << 20 }; /* a count may be far above what there is */
    if (input->start == input->end && wanted >= sizeof input->bytes / 4) {
        wanted = smaller(wanted, LARGEST_READ);
        ssize_t size = read_raw(input, code_rt_buffer_reserve(bytes, wanted), wanted);
        if (size > 0) bytes->size += (size_t)size;
        return size;
    }
    if (input->start == input->end && read_more(input) < 0) return -1;
    size_t size = smaller(wanted, input->end - input->start);
    code_rt_buffer_append(bytes, input->bytes + input->start, size);
    input->start += size;
    return (ssize_t)size;
}

CodeRtValue code_rt_input_bytes(CodeRtInput *input, size_t count) {
    if (input->decoder) return code_rt_fail("the file was opened as text, with an encoding");
    input->begun |= count > 0;
    if (count <= input->end - input->start) {
        input->start += count;
        return code_rt_byte_array(input->bytes + input->start - count, count);
    }
    CodeRtBuffer bytes = {0};
    for (ssize_t size = 1; size > 0 && bytes.size < count;)
        if ((size = take_bytes(input, count - bytes.size, &bytes)) < 0) return give_up(&bytes);
    return code_rt_buffer_finish_bytes(&bytes);
}
