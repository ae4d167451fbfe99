/* Buffers. The memory starts with room for a String's header, so that a large result is adopted
 * where it lies. */
#include "private.h"

#include <stdio.h>

static void *buffer_memory(const CodeRtBuffer *buffer) {
    return buffer->data ? buffer->data - sizeof(CodeRtString) : NULL;
}

CODE_RT_OUT_OF_LINE void code_rt_buffer_grow(CodeRtBuffer *buffer, size_t extra) {
    if (buffer->size > CODE_RT_MAX_STRING) {
        buffer->too_long = true;
        buffer->size = 0;
        if (buffer->capacity > extra) return;
    }
    size_t doubled = smaller_size(2 * buffer->capacity, CODE_RT_MAX_STRING + 4096);
    size_t capacity = larger_size(larger_size(doubled, 224), buffer->size + extra + 1);
    char *memory = code_rt_realloc(buffer_memory(buffer), sizeof(CodeRtString) + capacity);
    buffer->data = memory + sizeof(CodeRtString);
    buffer->capacity = capacity;
}

CODE_RT_OUT_OF_LINE void code_rt_buffer_append(CodeRtBuffer *buffer, const char *bytes,
                                               size_t size) {
    if (CODE_RT_UNLIKELY(buffer->size + size > CODE_RT_MAX_STRING)) {
        buffer->too_long = true;
        buffer->size = 0;
        return;
    }
    code_rt_copy_bytes(code_rt_buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

CODE_RT_OUT_OF_LINE void code_rt_buffer_append_c(CodeRtBuffer *buffer, const char *text) {
    code_rt_buffer_append(buffer, text, strlen(text));
}

void code_rt_buffer_append_char(CodeRtBuffer *buffer, uint32_t code_point) {
    code_rt_buffer_commit(buffer,
                          code_rt_utf8_write(code_rt_buffer_reserve(buffer, 4), code_point));
}

void code_rt_buffer_vprintf(CodeRtBuffer *buffer, const char *format, va_list arguments) {
    enum { USUAL_SIZE = 160 };
    va_list again;
    va_copy(again, arguments);
    int size =
        vsnprintf(code_rt_buffer_reserve(buffer, USUAL_SIZE), USUAL_SIZE + 1, format, arguments);
    if (size > USUAL_SIZE)
        vsnprintf(code_rt_buffer_reserve(buffer, (size_t)size), (size_t)size + 1, format, again);
    if (size < 0)
        buffer->too_long = true;
    else
        buffer->size += (size_t)size;
    va_end(again);
}

void code_rt_buffer_printf(CodeRtBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void code_rt_buffer_append_text(CodeRtBuffer *buffer, CodeRtValue v) {
    if (code_rt_is_string(v) && code_rt_is_char(v))
        code_rt_buffer_append_char(buffer, code_rt_code_point(v));
    else if (code_rt_is_string(v))
        code_rt_buffer_append(buffer, code_rt_string_bytes(code_rt_as_string(v)),
                              code_rt_as_string(v)->size);
    else
        code_rt_json_write(buffer, v, 0);
}

const char *code_rt_buffer_c(CodeRtBuffer *buffer) {
    *code_rt_buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

CODE_RT_OUT_OF_LINE CodeRtValue code_rt_buffer_finish(CodeRtBuffer *buffer) {
    size_t size = buffer->size;
    if (buffer->too_long || size > CODE_RT_MAX_STRING) {
        code_rt_buffer_discard(buffer);
        return code_rt_fail_too_long();
    }
    if (size <= CODE_RT_SMALL_BLOCK) {
        CodeRtValue copy = code_rt_string(buffer->data, size);
        code_rt_buffer_discard(buffer);
        return copy;
    }
    size_t capacity = code_rt_whole_words(size + 1);
    CodeRtString *s = code_rt_adopt(buffer_memory(buffer), sizeof *s + capacity);
    *s = (CodeRtString){.count = 1, .size = (uint32_t)size, .capacity = (uint32_t)capacity};
    s->length = (uint32_t)code_rt_utf8_length(code_rt_string_bytes(s), size);
    *buffer = (CodeRtBuffer){0};
    return CODE_RT_BOX(CODE_RT_TAG_STRING, s);
}

CODE_RT_OUT_OF_LINE CodeRtValue code_rt_buffer_finish_lossy(CodeRtBuffer *buffer) {
    if (buffer->too_long || code_rt_is_utf8(buffer->data, buffer->size))
        return code_rt_buffer_finish(buffer);
    CodeRtBuffer mended = {0};
    code_rt_buffer_append_lossy(&mended, buffer->data, buffer->size);
    code_rt_buffer_discard(buffer);
    return code_rt_buffer_finish(&mended);
}

CodeRtValue code_rt_buffer_finish_bytes(CodeRtBuffer *buffer) {
    _Static_assert(sizeof(CodeRtArray) <= sizeof(CodeRtString), "the header must fit");
    size_t size = buffer->too_long ? SIZE_MAX : buffer->size;
    if (size <= CODE_RT_SMALL_BLOCK || size > CODE_RT_MAX_ELEMENTS) {
        CodeRtValue copy = code_rt_byte_array(buffer->data, size);
        code_rt_buffer_discard(buffer);
        return copy;
    }
    size_t room = code_rt_whole_words(size);
    CodeRtArray *a = code_rt_adopt(buffer_memory(buffer), sizeof(CodeRtString) + room);
    *a = (CodeRtArray){.count = 1,
                       .layout = CODE_RT_LAYOUT_BYTE,
                       .length = (uint32_t)size,
                       .room = (uint32_t)room,
                       .items = (char *)a + sizeof(CodeRtString)};
    *buffer = (CodeRtBuffer){0};
    return code_rt_box_array(a);
}

void code_rt_buffer_discard(CodeRtBuffer *buffer) {
    free(buffer_memory(buffer));
    *buffer = (CodeRtBuffer){0};
}
