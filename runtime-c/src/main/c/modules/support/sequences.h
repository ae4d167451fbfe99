/* Small rules about text, positions and fields that several modules share. */
#ifndef CODE_RT_SEQUENCES_H
#define CODE_RT_SEQUENCES_H

#include "../../core/core.h"

typedef struct CodeRtSpan {
    int64_t start, end;
} CodeRtSpan;

CODE_RT_INLINE int64_t code_rt_slice_bound(int64_t bound, int64_t length) {
    if (bound < 0) bound += length;
    return bound < 0 ? 0 : bound > length ? length : bound;
}

/* The positions that a `Slice` selects: 0 <= start <= end <= length. */
CODE_RT_INLINE CodeRtSpan code_rt_slice_span(int64_t start, bool has_end, int64_t end,
                                             int64_t length) {
    start = code_rt_slice_bound(start, length);
    end = has_end ? code_rt_slice_bound(end, length) : length;
    return (CodeRtSpan){start, end < start ? start : end};
}

/* -1, 0 or 1. Ordering UTF-8 by its bytes orders it by code point. */
static inline int code_rt_compare_strings(CodeRtValue first, CodeRtValue second) {
    char first_spare[8], second_spare[8];
    CodeRtBytes a = code_rt_bytes(first, first_spare), b = code_rt_bytes(second, second_spare);
    int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
    if (order == 0) return (a.size > b.size) - (a.size < b.size);
    return order < 0 ? -1 : 1;
}

/* Pushes the key and the value of each field that is not named `key`. */
static inline void code_rt_push_fields_except(CodeRtBuilder *builder, CodeRtObject *object,
                                              CodeRtValue key) {
    for (uint32_t i = 0; i < object->shape->size; i++) {
        if (code_rt_strings_equal(object->shape->keys[i], key)) continue;
        code_rt_builder_push(builder, code_rt_retain(object->shape->keys[i]));
        code_rt_builder_push(builder, code_rt_retain(code_rt_slots(object)[i]));
    }
}

CODE_RT_INLINE bool code_rt_is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Without ASCII white space at either end. The result is not NUL-terminated. */
CODE_RT_INLINE CodeRtBytes code_rt_trimmed(const char *data, size_t size) {
    while (size > 0 && code_rt_is_blank(data[size - 1])) size--;
    while (size > 0 && code_rt_is_blank(*data)) data++, size--;
    return (CodeRtBytes){data, size};
}

/* Unlike tolower and toupper, these ignore the locale. */

CODE_RT_INLINE char code_rt_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

CODE_RT_INLINE char code_rt_upper(char c) {
    return c >= 'a' && c <= 'z' ? (char)(c - ('a' - 'A')) : c;
}

CODE_RT_INLINE bool code_rt_is_alphanumeric(char c) {
    return (c >= '0' && c <= '9') || (code_rt_lower(c) >= 'a' && code_rt_lower(c) <= 'z');
}

/* Whether c is an ASCII letter, a digit or one of `others`. */
CODE_RT_INLINE bool code_rt_is_word_byte(char c, const char *others) {
    return code_rt_is_alphanumeric(c) || (c != '\0' && strchr(others, c));
}

CODE_RT_INLINE bool code_rt_spells(const char *data, size_t size, const char *word) {
    return size == strlen(word) && memcmp(data, word, size) == 0;
}

#endif
