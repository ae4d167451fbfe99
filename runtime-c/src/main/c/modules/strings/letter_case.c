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
CODE_RT_INLINE bool map_ascii(char *restrict to, CodeRtBytes text, char (*map)(char)) {
    char all = 0;
    for (size_t i = 0; i < text.size; i++) {
        all |= text.data[i];
        to[i] = map(text.data[i]);
    }
    return !(all & 0x80);
}

bool code_rt_append_in_case(CodeRtBuffer *out, CodeRtBytes text, CodeRtCase wanted) {
    char *to = code_rt_buffer_reserve(out, text.size);
    if (wanted == CODE_RT_UPPER ? map_ascii(to, text, code_rt_upper)
                                : map_ascii(to, text, code_rt_lower)) {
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
