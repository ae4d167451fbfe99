/* Joining the text of values: `+` with a String, and interpolation. What is to be appended is
 * measured first, so that a failure changes nothing and a new String is no larger than it needs. */
#include "private.h"

enum { SCRATCH_BYTES = 512 };

/* The text of a Number, a Boolean or null. `out` has CODE_RT_NUMBER_ROOM bytes. */
static char *write_scalar(char *out, CodeRtValue v) {
    if (code_rt_is_number(v)) return code_rt_write_number(out, code_rt_as_number(v));
    memcpy(out, v == CODE_RT_TRUE ? "true" : v == CODE_RT_FALSE ? "false" : "null", 5);
    return out + (v == CODE_RT_FALSE ? 5 : 4);
}

/* The bytes of the text of anything but a container. */
static size_t text_size(CodeRtValue v) {
    char text[CODE_RT_NUMBER_ROOM];
    return code_rt_is_string(v) ? string_size(v) : (size_t)(write_scalar(text, v) - text);
}

static CODE_RT_OUT_OF_LINE CodeRtValue join_rendered_take(CodeRtValue first,
                                                          const CodeRtValue *parts, size_t count) {
    CodeRtBuffer buffer = {0};
    for (size_t i = 0; i < count; i++) code_rt_buffer_append_text(&buffer, parts[i]);
    CodeRtValue rest = code_rt_buffer_finish(&buffer);
    if (rest == CODE_RT_FAILED) return rest;
    CodeRtValue joined = code_rt_join_take(first, &rest, 1);
    code_rt_release(rest);
    return joined;
}

/* Short text with numbers in it is put together on the stack. */
static CODE_RT_OUT_OF_LINE CodeRtValue join_mixed_take(CodeRtValue first, const CodeRtValue *parts,
                                                       size_t count) {
    if (count == 1 && has_kept_numeral(parts[0]) && !code_rt_is_counted(first) &&
        !code_rt_string_length(first))
        return code_rt_numeral((int64_t)code_rt_as_number(parts[0]));
    char scratch[SCRATCH_BYTES + CODE_RT_NUMBER_ROOM], *end = scratch;
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        CodeRtValue part = parts[i];
        size_t used = (size_t)(end - scratch);
        if (code_rt_is_string(part) && used + string_size(part) <= SCRATCH_BYTES) {
            length += (size_t)code_rt_string_length(part);
            end = write_string(end, part);
        } else if (code_rt_is_plain(part) && used <= SCRATCH_BYTES) {
            end = write_scalar(end, part);
            length += (size_t)(end - scratch) - used;
        } else {
            return join_rendered_take(first, parts, count);
        }
    }
    size_t size = (size_t)(end - scratch);
    CodeRtString *s = code_rt_string_reserve_take(first, size);
    if (!s) return CODE_RT_FAILED;
    code_rt_copy_bytes(code_rt_string_bytes(s) + s->size, scratch, size);
    s->size += (uint32_t)size;
    s->length += (uint32_t)length;
    return code_rt_string_finish(s);
}

/* Puts short text before a long String, without copying that. */
static CODE_RT_OUT_OF_LINE CodeRtValue prepend_take(CodeRtValue first, const CodeRtValue *parts,
                                                    size_t count) {
    CodeRtValue start = code_rt_join_take(code_rt_retain(first), parts, count - 1),
                rest = parts[count - 1];
    if (start == CODE_RT_FAILED || string_size(start) > CODE_RT_MAX_STRING - string_size(rest)) {
        code_rt_release(start == CODE_RT_FAILED ? first : start);
        return start == CODE_RT_FAILED ? start : code_rt_fail_too_long();
    }
    size_t size = string_size(start);
    CodeRtValue joined = size ? CODE_RT_BOX(CODE_RT_TAG_STRING, with_free_space(rest, size, 0))
                              : code_rt_retain(rest);
    if (size) {
        CodeRtSubstring *s = (CodeRtSubstring *)code_rt_as_string(joined);
        char spare[8];
        memcpy(s->bytes -= size, code_rt_unterminated_bytes(start, spare).data, size);
        s->head.size += (uint32_t)size;
        s->head.length += (uint32_t)code_rt_string_length(start);
    }
    code_rt_release(start);
    code_rt_release(first);
    return joined;
}

CodeRtValue code_rt_join_take(CodeRtValue first, const CodeRtValue *parts, size_t count) {
    if (count && CODE_RT_UNLIKELY(code_rt_is_prepending(first, parts[count - 1])))
        return prepend_take(first, parts, count);
    size_t size = 0, length = 0;
    for (size_t i = 0; i < count; i++) {
        /* A part that is `first` itself would move when `first` grows. */
        if (!code_rt_is_string(parts[i]) ||
            (parts[i] == first && code_rt_is_counted(first) && *code_rt_count(first) == 1))
            return join_mixed_take(first, parts, count);
        size += string_size(parts[i]);
        length += (size_t)code_rt_string_length(parts[i]);
    }
    if (!size) return first;
    if (count == 1 && !code_rt_is_counted(first) && !code_rt_string_length(first))
        return code_rt_retain(parts[0]);
    CodeRtString *s = reserve_string_take(first, size);
    if (!s) return CODE_RT_FAILED;
    char *out = code_rt_string_bytes(s) + s->size;
    s->size += (uint32_t)size;
    s->length += (uint32_t)length;
    for (size_t i = 0; i < count; i++) out = write_string(out, parts[i]);
    return code_rt_string_finish(s);
}

/* The result is written in whole words, since it is likely to be read so at once, as a key. */
CODE_RT_INLINE CodeRtValue append_to_short_take(CodeRtValue first, char character) {
    CodeRtString *from = code_rt_as_string(first), *s = new_string_block(SHORT_SLICE - 1);
    size_t size = from->size, last = size & 8, shift = (size & 7) * 8;
    uint64_t tail = (load_word(code_rt_own_bytes(from) + last) & ~(UINT64_MAX << shift)) |
                    (uint64_t)character << shift;
    s->size = (uint32_t)size + 1;
    s->length = from->length + 1;
    memcpy(code_rt_own_bytes(s), code_rt_own_bytes(from), sizeof tail);
    memcpy(code_rt_own_bytes(s) + last, &tail, sizeof tail);
    code_rt_release(first);
    return CODE_RT_BOX(CODE_RT_TAG_STRING, s);
}

CodeRtValue code_rt_join_two_take(CodeRtValue first, CodeRtValue second) {
    if (code_rt_is_ascii(second) && !code_rt_is_char(first) &&
        code_rt_as_string(first)->size - 1 < SHORT_SLICE - 2)
        return append_to_short_take(first, (char)code_rt_code_point(second));
    if (code_rt_is_ascii(second) && !code_rt_is_counted(first)) {
        if (!code_rt_string_length(first)) return second;
        if (code_rt_is_ascii(first)) {
            CodeRtString *s = new_string_block(SHORT_SLICE - 1);
            s->size = s->length = 2;
            code_rt_own_bytes(s)[0] = (char)code_rt_code_point(first);
            code_rt_own_bytes(s)[1] = (char)code_rt_code_point(second);
            return CODE_RT_BOX(CODE_RT_TAG_STRING, s);
        }
    }
    return code_rt_join_take(first, &second, 1);
}

CodeRtValue code_rt_text(CodeRtValue v) {
    return code_rt_join_take(EMPTY_STRING, &v, 1);
}
