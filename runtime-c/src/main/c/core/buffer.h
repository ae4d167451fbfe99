/* Growable bytes that become a String or an Array. A buffer starts as {0} and ends in a `finish`
 * function or in code_rt_buffer_discard, which leave it as it started. Any thread may fill or
 * discard one; only the thread that runs Code may finish it or append a value.
 *
 * Appending never fails. A buffer that outgrows the longest String drops what it holds and sets
 * `too_long`, and finishing it fails; so only a writer that might never stop needs to look. */
#ifndef CODE_RT_BUFFER_H
#define CODE_RT_BUFFER_H

#include "text.h"

typedef struct CodeRtBuffer {
    char *data; /* NULL until something is reserved */
    size_t size, capacity;
    bool too_long;
} CodeRtBuffer;

void code_rt_buffer_grow(CodeRtBuffer *buffer, size_t extra);

/* Where `extra` more bytes may be written. The caller then adds what it wrote to `size`, or passes
 * the end of it to code_rt_buffer_commit. */
CODE_RT_INLINE char *code_rt_buffer_reserve(CodeRtBuffer *buffer, size_t extra) {
    if (CODE_RT_UNLIKELY(buffer->capacity - buffer->size <= extra))
        code_rt_buffer_grow(buffer, extra);
    return buffer->data + buffer->size;
}

CODE_RT_INLINE void code_rt_buffer_commit(CodeRtBuffer *buffer, const char *end) {
    buffer->size = (size_t)(end - buffer->data);
}

CODE_RT_INLINE void code_rt_buffer_append_byte(CodeRtBuffer *buffer, char byte) {
    *code_rt_buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void code_rt_buffer_append(CodeRtBuffer *buffer, const char *bytes, size_t size);
void code_rt_buffer_append_c(CodeRtBuffer *buffer, const char *text);
void code_rt_buffer_append_char(CodeRtBuffer *buffer, uint32_t code_point);
void code_rt_buffer_append_lossy(CodeRtBuffer *buffer, const char *bytes, size_t size);
void code_rt_buffer_printf(CodeRtBuffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void code_rt_buffer_vprintf(CodeRtBuffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Appends what interpolating v would. */
void code_rt_buffer_append_text(CodeRtBuffer *buffer, CodeRtValue v);

/* The bytes so far, NUL-terminated, until the buffer next changes. */
const char *code_rt_buffer_c(CodeRtBuffer *buffer);

/* A String of valid UTF-8, or of any bytes. A large one is not copied. Both fail if too long. */
CodeRtValue code_rt_buffer_finish(CodeRtBuffer *buffer);
CodeRtValue code_rt_buffer_finish_lossy(CodeRtBuffer *buffer);

/* An Array of the bytes, likewise. */
CodeRtValue code_rt_buffer_finish_bytes(CodeRtBuffer *buffer);

void code_rt_buffer_discard(CodeRtBuffer *buffer);

#endif
