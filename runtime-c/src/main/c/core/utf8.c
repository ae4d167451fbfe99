/* Counting and validating UTF-8, eight bytes at a time where that is possible. */
#include "private.h"

CODE_RT_INLINE bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

/* In each byte, how many characters start there or before. */
CODE_RT_INLINE uint64_t running_counts(uint64_t word) {
    return ((~word >> 7 | word >> 6) & CODE_RT_BYTES(1)) * CODE_RT_BYTES(1);
}

CODE_RT_INLINE size_t characters_in_word(uint64_t word) {
    return running_counts(word) >> 56;
}

CODE_RT_OUT_OF_LINE size_t code_rt_utf8_length(const char *bytes, size_t size) {
    size_t length = 0, at = 0;
    for (; at + 8 <= size; at += 8) length += characters_in_word(load_word(bytes + at));
    for (; at < size; at++) length += starts_character(bytes[at]);
    return length;
}

size_t code_rt_utf8_offset(const char *bytes, size_t size, size_t characters) {
    size_t at = 0;
    for (; size >= 8 && at < size; at += 8) {
        size_t start = smaller_size(at, size - 8);
        uint64_t counts = running_counts(load_word(bytes + start) >> (at - start) * 8);
        if (characters < counts >> 56) {
            uint64_t passed = (counts + CODE_RT_BYTES(0x7f - characters)) & CODE_RT_BYTES(0x80);
            return smaller_size(at + (size_t)__builtin_ctzll(passed) / 8, size);
        }
        characters -= counts >> 56;
    }
    for (; at < size; at++)
        if (starts_character(bytes[at]) && characters-- == 0) return at;
    return size;
}

/* Where the last `characters` characters start. There are at least that many. */
static size_t utf8_offset_from_end(const char *bytes, size_t size, size_t characters) {
    for (; characters > 8; size -= 8) characters -= characters_in_word(load_word(bytes + size - 8));
    while (characters) characters -= starts_character(bytes[--size]);
    return size;
}

/* Whether a character beyond ASCII starts the bytes. *taken is its size, or else the size of the
 * broken start that one U+FFFD stands for. */
CODE_RT_INLINE bool scan_sequence(const char *bytes, size_t size, size_t *taken) {
    const unsigned char *p = (const unsigned char *)bytes;
    *taken = 1;
    if (p[0] < 0xc2 || p[0] > 0xf4) return false;
    size_t needed = p[0] < 0xe0 ? 2 : p[0] < 0xf0 ? 3 : 4;
    /* The second byte's range excludes overlong forms, surrogates and what is past U+10FFFF. */
    unsigned low = p[0] == 0xe0 ? 0xa0 : p[0] == 0xf0 ? 0x90 : 0x80;
    unsigned high = p[0] == 0xed ? 0x9f : p[0] == 0xf4 ? 0x8f : 0xbf;
    for (; *taken < needed; ++*taken, low = 0x80, high = 0xbf)
        if (*taken == size || p[*taken] < low || p[*taken] > high) return false;
    return true;
}

size_t code_rt_utf8_valid_prefix(const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size) {
        size_t taken = 1;
        if (at + 8 <= size && !(load_word(bytes + at) & CODE_RT_BYTES(0x80)))
            taken = 8;
        else if (bytes[at] & 0x80 && !scan_sequence(bytes + at, size - at, &taken))
            break;
        at += taken;
    }
    return at;
}

bool code_rt_is_utf8(const char *bytes, size_t size) {
    return code_rt_utf8_valid_prefix(bytes, size) == size;
}

void code_rt_buffer_append_lossy(CodeRtBuffer *buffer, const char *bytes, size_t size) {
    while (size) {
        size_t valid = code_rt_utf8_valid_prefix(bytes, size), broken;
        code_rt_buffer_append(buffer, bytes, valid);
        if (valid == size) return;
        scan_sequence(bytes + valid, size - valid, &broken);
        code_rt_buffer_append_char(buffer, 0xfffd);
        bytes += valid + broken;
        size -= valid + broken;
    }
}
