/* UTF-8 on plain bytes. Any thread may call these. */
#ifndef CODE_RT_UTF8_H
#define CODE_RT_UTF8_H

#include "value.h"

/* Writes a Unicode scalar value as one to four bytes, and returns the end. */
CODE_RT_INLINE char *code_rt_utf8_write(char *out, uint32_t c) {
    if (c < 0x80) {
        *out++ = (char)c;
        return out;
    }
    if (c < 0x800) {
        *out++ = (char)(0xc0 | c >> 6);
    } else {
        if (c < 0x10000) {
            *out++ = (char)(0xe0 | c >> 12);
        } else {
            *out++ = (char)(0xf0 | c >> 18);
            *out++ = (char)(0x80 | (c >> 12 & 0x3f));
        }
        *out++ = (char)(0x80 | (c >> 6 & 0x3f));
    }
    *out++ = (char)(0x80 | (c & 0x3f));
    return out;
}

/* Reads the character at *cursor, in valid text, and steps past it. */
CODE_RT_INLINE uint32_t code_rt_utf8_read(const char **cursor) {
    const unsigned char *p = (const unsigned char *)*cursor;
    if (p[0] < 0x80) {
        *cursor += 1;
        return p[0];
    }
    if (p[0] < 0xe0) {
        *cursor += 2;
        return (p[0] & 0x1fu) << 6 | (p[1] & 0x3fu);
    }
    if (p[0] < 0xf0) {
        *cursor += 3;
        return (p[0] & 0x0fu) << 12 | (p[1] & 0x3fu) << 6 | (p[2] & 0x3fu);
    }
    *cursor += 4;
    return (p[0] & 0x07u) << 18 | (p[1] & 0x3fu) << 12 | (p[2] & 0x3fu) << 6 | (p[3] & 0x3fu);
}

/* The characters in valid text; and where the one `characters` further on starts, or `size`. */
size_t code_rt_utf8_length(const char *bytes, size_t size);
size_t code_rt_utf8_offset(const char *bytes, size_t size, size_t characters);

/* How many leading bytes are valid UTF-8. */
size_t code_rt_utf8_valid_prefix(const char *bytes, size_t size);

/* The size of a leading byte-order mark: 3 or 0. */
CODE_RT_INLINE size_t code_rt_utf8_mark(const char *bytes, size_t size) {
    return size >= 3 && __builtin_memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Whether the bytes start as UTF-16 does: with its mark, or with a NUL beside an ASCII letter. */
CODE_RT_INLINE bool code_rt_is_utf16(const char *bytes, size_t size) {
    return size >= 2 && (!bytes[0] != !bytes[1] || !__builtin_memcmp(bytes, "\xff\xfe", 2) ||
                         !__builtin_memcmp(bytes, "\xfe\xff", 2));
}

#endif
