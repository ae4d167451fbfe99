/* Reading, comparing and building Strings. */

/* code_rt_release for a value that is neither a container nor a Number. */
CODE_RT_INLINE void code_rt_release_string(CodeRtValue v) {
    CodeRtString *s = (CodeRtString *)(uintptr_t)(v - CODE_RT_TAG_STRING);
    if (code_rt_tag_is_counted(v) && --s->count == 0) code_rt_free_string(s);
}

/* The character at 0 <= index < length. */
CODE_RT_INLINE CodeRtValue code_rt_char_at(CodeRtValue string, int64_t index) {
    if (CODE_RT_UNLIKELY(code_rt_is_char(string))) return string;
    CodeRtString *s = code_rt_as_string(string);
    if (CODE_RT_LIKELY(s->size == s->length))
        return CODE_RT_CHAR((unsigned char)code_rt_string_bytes(s)[index]);
    if (CODE_RT_LIKELY(s->view && index < s->view->length))
        return CODE_RT_CHAR(s->view->code_points[index]);
    return code_rt_string_at(string, index);
}

CODE_RT_INLINE CodeRtValue code_rt_index_string(CodeRtValue string, int64_t index) {
    if (!code_rt_in_bounds(index, code_rt_string_length(string))) return CODE_RT_NULL;
    return code_rt_char_at(string, index);
}

CODE_RT_INLINE bool code_rt_is_long_string(CodeRtValue v) {
    return code_rt_has_tag(v, CODE_RT_TAG_STRING, 3);
}

/* v = string, where not both are Numbers or containers. */
CODE_RT_INLINE bool code_rt_equals_string(CodeRtValue v, CodeRtValue string) {
    if (v == string) return true;
    if (!code_rt_is_long_string(v) || !code_rt_is_long_string(string)) return false;
    return code_rt_as_string(v)->size == code_rt_as_string(string)->size &&
           code_rt_strings_equal(v, string);
}

/* The same for a constant of several characters, which the C compiler compares in words. */
CODE_RT_INLINE bool code_rt_equals_bytes(CodeRtValue v, const char *bytes, size_t size) {
    if (!code_rt_is_long_string(v) || code_rt_as_string(v)->size != size) return false;
    CodeRtString *s = code_rt_as_string(v);
    const char *own =
        size < CODE_RT_SHORTEST_SUBSTRING ? code_rt_own_bytes(s) : code_rt_string_bytes(s);
    if (size >= 8) return __builtin_memcmp(own, bytes, size) == 0;
    uint64_t word, wanted = 0;
    __builtin_memcpy(&word, own, sizeof word);
    /* With memcpy, gcc would put this constant together on the stack, and stall on loading it. */
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++) wanted |= (uint64_t)(unsigned char)bytes[i] << i * 8;
    return (word & ~(UINT64_MAX << size * 8)) == wanted;
}

CODE_RT_INLINE int64_t code_rt_fast_compare(CodeRtValue a, CodeRtValue b) {
    return code_rt_is_char(a) && code_rt_is_char(b) ? (a > b) - (a < b)
                                                    : code_rt_compare_strings(a, b);
}

/* At least the bytes of a String. */
CODE_RT_INLINE size_t code_rt_string_room(CodeRtValue string) {
    return code_rt_is_char(string) ? 4 : code_rt_as_string(string)->size;
}

/* A String being appended to. It lives in registers, where stores of bytes cannot disturb it. */
typedef struct CodeRtWriter {
    CodeRtString *string; /* NULL if opening failed */
    char *end;
    uint32_t excess; /* bytes less characters */
} CodeRtWriter;

CODE_RT_INLINE CodeRtWriter code_rt_writer_open_take(CodeRtValue string, size_t extra) {
    CodeRtString *s = code_rt_as_string(string);
    if (code_rt_is_counted(string) && s->count == 1 && s->size + extra < s->capacity)
        s->hash = 0;
    else if (CODE_RT_UNLIKELY(!(s = code_rt_string_reserve_take(string, extra))))
        return (CodeRtWriter){0};
    return (CodeRtWriter){s, code_rt_string_bytes(s) + s->size, s->size - s->length};
}

CODE_RT_INLINE void code_rt_put_bytes(CodeRtWriter *w, const char *bytes, size_t size,
                                      size_t length) {
    __builtin_memcpy(w->end, bytes, size);
    w->end += size;
    w->excess += (uint32_t)(size - length);
}

CODE_RT_INLINE void code_rt_put_string(CodeRtWriter *w, CodeRtValue string) {
    if (code_rt_is_ascii(string)) {
        *w->end++ = (char)code_rt_code_point(string);
    } else if (code_rt_is_char(string)) {
        char spare[8];
        CodeRtBytes bytes = code_rt_bytes(string, spare);
        code_rt_put_bytes(w, bytes.data, bytes.size, 1);
    } else {
        CodeRtString *s = code_rt_as_string(string);
        code_rt_put_bytes(w, code_rt_string_bytes(s), s->size, s->length);
    }
}

CODE_RT_INLINE void code_rt_put_integer(CodeRtWriter *w, int64_t n) {
    w->end = code_rt_write_integer(w->end, n);
}

CODE_RT_INLINE CodeRtValue code_rt_writer_close(CodeRtWriter w) {
    w.string->size = (uint32_t)(w.end - code_rt_string_bytes(w.string));
    w.string->length = w.string->size - w.excess;
    if (CODE_RT_UNLIKELY(w.string->length == 1)) return code_rt_string_finish(w.string);
    return CODE_RT_BOX(CODE_RT_TAG_STRING, w.string);
}

/* code_rt_join_take of two Strings, the second of which is mostly one character. */
CODE_RT_INLINE CodeRtValue code_rt_append_take(CodeRtValue string, CodeRtValue character) {
    CodeRtString *s = (CodeRtString *)(uintptr_t)(string - CODE_RT_TAG_STRING);
    if (!code_rt_tag_is_counted(string) || !code_rt_is_ascii(character) || s->count != 1 ||
        s->size + 1 >= s->capacity || s->size == CODE_RT_MAX_STRING)
        return code_rt_join_two_take(string, character);
    s->hash = 0;
    s->length++;
    code_rt_own_bytes(s)[s->size++] = (char)code_rt_code_point(character);
    return string;
}

/* code_rt_join_take, where the first part is of any kind. */
static inline CodeRtValue code_rt_join_any_take(CodeRtValue first, const CodeRtValue *parts,
                                                size_t count) {
    if (code_rt_is_string(first)) return code_rt_join_take(first, parts, count);
    CodeRtValue text = code_rt_text(first);
    if (text == CODE_RT_FAILED) return text;
    CodeRtValue joined = code_rt_join_take(text, parts, count);
    code_rt_drop(joined == CODE_RT_FAILED ? text : first);
    return joined;
}

/* string[start, end) = v, where the bounds are within the String. Most differ at once. */
CODE_RT_INLINE bool code_rt_equals_slice(CodeRtValue string, int64_t start, int64_t end,
                                         CodeRtValue v) {
    if (!code_rt_is_string(v) || code_rt_string_length(v) != end - start) return false;
    if (start == end) return true;
    return code_rt_char_at(string, start) == code_rt_char_at(v, 0) &&
           (code_rt_is_char(v) || code_rt_string_has_at(string, start, v));
}

/* Prepares a String for many reads. Gives its length if it is ASCII, minus its length if it has a
 * view, and otherwise 0. */
CODE_RT_INLINE int64_t code_rt_direct_length(CodeRtValue string) {
    if (code_rt_is_char(string)) return 0;
    CodeRtString *s = code_rt_as_string(string);
    return s->size == s->length ? s->size : -code_rt_string_view(string);
}

CODE_RT_INLINE int64_t code_rt_direct_address(CodeRtValue string, int64_t direct) {
    CodeRtString *s = code_rt_as_string(string);
    if (!direct) return 0;
    return direct < 0 ? (intptr_t)s->view->code_points : (intptr_t)code_rt_string_bytes(s);
}

/* code_rt_index_string for a String so prepared. It writes no memory, so the C compiler can keep
 * what a loop has read in registers. */
CODE_RT_INLINE CodeRtValue code_rt_index_direct(CodeRtValue string, int64_t index, int64_t direct,
                                                int64_t address) {
    if (CODE_RT_LIKELY(code_rt_in_bounds(index, code_rt_int_abs(direct))))
        return CODE_RT_CHAR(direct > 0 ? ((const unsigned char *)(intptr_t)address)[index]
                                       : ((const uint32_t *)(intptr_t)address)[index]);
    return direct ? CODE_RT_NULL : code_rt_string_scan(string, index);
}
