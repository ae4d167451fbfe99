/* Classes and case of ASCII characters. Unlike <ctype.h>, these ignore the locale. */
#ifndef CODE_RT_ASCII_H
#define CODE_RT_ASCII_H

#include "../../core/core.h"

CODE_RT_INLINE bool code_rt_is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

CODE_RT_INLINE bool code_rt_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Without ASCII white space at either end. The result is not NUL-terminated. */
CODE_RT_INLINE CodeRtBytes code_rt_trimmed(const char *data, size_t size) {
    while (size > 0 && code_rt_is_blank(data[size - 1])) size--;
    while (size > 0 && code_rt_is_blank(*data)) data++, size--;
    return (CodeRtBytes){data, size};
}

CODE_RT_INLINE char code_rt_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

CODE_RT_INLINE char code_rt_upper(char c) {
    return c >= 'a' && c <= 'z' ? (char)(c - ('a' - 'A')) : c;
}

CODE_RT_INLINE bool code_rt_is_alphanumeric(char c) {
    return code_rt_is_digit(c) || (code_rt_lower(c) >= 'a' && code_rt_lower(c) <= 'z');
}

/* Whether c is an ASCII letter, a digit or one of `others`. */
CODE_RT_INLINE bool code_rt_is_word_byte(char c, const char *others) {
    return code_rt_is_alphanumeric(c) || (c != '\0' && strchr(others, c));
}

/* Whether none of eight bytes is below a blank or above a tilde. */
CODE_RT_INLINE bool code_rt_are_eight_printable(const void *bytes) {
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word + ones) | (word - ones * ' ')) & ones * 0x80);
}

CODE_RT_INLINE bool code_rt_spells(const char *data, size_t size, const char *word) {
    return size == strlen(word) && memcmp(data, word, size) == 0;
}

/* Writes two lower-case hexadecimal digits for each byte. */
static inline void code_rt_write_hex(char *to, const uint8_t *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char pair[] = {"0123456789abcdef"[from[i] >> 4], "0123456789abcdef"[from[i] & 15]};
        memcpy(to + 2 * i, pair, sizeof pair);
    }
}

/* `word` is in lower case. */
static inline bool code_rt_spells_in_any_case(CodeRtBytes text, const char *word) {
    if (text.size != strlen(word)) return false;
    for (size_t i = 0; i < text.size; i++)
        if (code_rt_lower(text.data[i]) != word[i]) return false;
    return true;
}

#endif
