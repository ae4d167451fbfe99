/* ASCII is answered here, and the rest by the C library. */
#define _GNU_SOURCE
#include "letters.h"

#include "unicode.h"

static locale_t classes;

void code_rt_load_letters(void) {
    if (!classes && !(classes = code_rt_unicode())) code_rt_drop(code_rt_take_pending());
}

static bool needs_locale(uint32_t c) {
    return c >= 0x80 && classes;
}

bool code_rt_is_letter(uint32_t c) {
    return needs_locale(c) ? iswalpha_l(c, classes) : (c | 0x20) - 'a' < 26;
}

bool code_rt_is_capital(uint32_t c) {
    return needs_locale(c) ? iswupper_l(c, classes) : c - 'A' < 26;
}

uint32_t code_rt_to_small(uint32_t c) {
    return needs_locale(c) ? towlower_l(c, classes) : c - 'A' < 26 ? c | 0x20 : c;
}

uint32_t code_rt_to_capital(uint32_t c) {
    return needs_locale(c) ? towupper_l(c, classes) : c - 'a' < 26 ? c & ~0x20u : c;
}
