/* ASCII is mapped here, and the rest by the C library. */
#define _GNU_SOURCE
#include "letter_case.h"

#include "../support/ascii.h"
#include "../support/unicode.h"

/* By way of upper case, folding makes one letter of the two forms of sigma, and of others. */
static uint32_t in_case(uint32_t c, CodeRtCase wanted, locale_t unicode) {
    if (c < 0x80)
        return (uint32_t)(wanted == CODE_RT_UPPER ? code_rt_upper((char)c)
                                                  : code_rt_lower((char)c));
    if (wanted != CODE_RT_LOWER) c = towupper_l(c, unicode);
    return wanted == CODE_RT_UPPER ? c : towlower_l(c, unicode);
}

/* Maps the ASCII letters, and says whether there was nothing but ASCII. */
static bool map_ascii(char *restrict to, CodeRtBytes text, CodeRtCase wanted) {
    const uint64_t ones = UINT64_C(0x0101010101010101), tops = ones * 0x80;
    unsigned first = wanted == CODE_RT_UPPER ? 'a' : 'A';
    uint64_t all = 0, word;
    size_t i = 0;
    for (; i + sizeof word <= text.size; i += sizeof word) {
        memcpy(&word, text.data + i, sizeof word);
        all |= word;
        /* The first sum sets a byte's top bit from the first letter on, and the second past the
         * last. */
        word ^=
            (((word + ones * (0x80 - first)) ^ (word + ones * (0x80 - 26 - first))) & tops) >> 2;
        memcpy(to + i, &word, sizeof word);
    }
    for (; i < text.size; i++) {
        all |= (unsigned char)text.data[i];
        to[i] = wanted == CODE_RT_UPPER ? code_rt_upper(text.data[i]) : code_rt_lower(text.data[i]);
    }
    return !(all & tops);
}

CodeRtValue code_rt_ascii_in_case(CodeRtBytes text, CodeRtCase wanted) {
    if (text.size == 1) return CODE_RT_CHAR(in_case((uint32_t)*text.data, wanted, (locale_t)0));
    CodeRtString *mapped = code_rt_string_new(text.size, text.size);
    map_ascii(code_rt_own_bytes(mapped), text, wanted);
    return code_rt_string_finish(mapped);
}

bool code_rt_fold_short_ascii(char to[CODE_RT_SHORT_FOLD], CodeRtBytes text) {
    return text.size <= CODE_RT_SHORT_FOLD && map_ascii(to, text, CODE_RT_FOLDED);
}

bool code_rt_append_in_case(CodeRtBuffer *out, CodeRtBytes text, CodeRtCase wanted) {
    if (map_ascii(code_rt_buffer_reserve(out, text.size), text, wanted)) {
        out->size += text.size;
        return true;
    }
    locale_t unicode = code_rt_unicode();
    if (!unicode) return false;
    for (const char *from = text.data; from < text.data + text.size;) {
        uint32_t c = in_case(code_rt_utf8_read(&from), wanted, unicode);
        code_rt_buffer_commit(out, code_rt_utf8_write(code_rt_buffer_reserve(out, 4), c));
    }
    return true;
}
