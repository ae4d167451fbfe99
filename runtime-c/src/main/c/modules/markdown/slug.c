/* A slug holds only letters, digits, their marks and `-`, so it needs no escaping in HTML. */
#define _GNU_SOURCE
#include "slug.h"

#include "../support/ascii.h"
#include "../support/unicode.h"

/* These only change how their neighbours are drawn: the soft hyphen, the joiners, the keycap and
 * the variation selectors. They neither end a word nor belong in a URL. */
static bool is_presentation(uint32_t c) {
    return c == 0xAD || c == 0x200C || c == 0x200D || c == 0x2060 || c == 0x20E3 ||
           (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
}

static bool is_in_word(uint32_t c, bool follows_word, locale_t unicode) {
    if (!unicode) return code_rt_is_alphanumeric((char)c);
    return iswalnum_l(c, unicode) ||
           (follows_word && iswctype_l(c, wctype_l("combining", unicode), unicode));
}

CodeRtValue code_rt_slug(CodeRtBytes text) {
    CodeRtBuffer slug = {0};
    bool after_gap = true;
    for (const char *from = text.data; from < text.data + text.size;) {
        uint32_t c = code_rt_utf8_read(&from);
        if (is_presentation(c)) continue;
        locale_t unicode = c < 0x80 ? (locale_t)0 : code_rt_unicode();
        if (c >= 0x80 && !unicode) {
            code_rt_buffer_discard(&slug);
            return CODE_RT_FAILED;
        }
        bool is_kept = is_in_word(c, !after_gap, unicode);
        if (is_kept && after_gap && slug.size > 0) code_rt_buffer_append_byte(&slug, '-');
        if (is_kept)
            code_rt_buffer_append_char(&slug, unicode ? towlower_l(c, unicode)
                                                      : (uint32_t)code_rt_lower((char)c));
        after_gap = !is_kept;
    }
    if (slug.size == 0) code_rt_buffer_append_c(&slug, "section");
    return code_rt_buffer_finish(&slug);
}

/* Each key's value is the last number that was tried after it, so that no search starts over. */
CodeRtValue code_rt_unique_slug_take(CodeRtValue slug, CodeRtObject **taken) {
    int64_t place = code_rt_find((*taken)->shape, slug);
    CodeRtValue unique = code_rt_retain(slug);
    if (place >= 0) {
        double number = code_rt_as_number(code_rt_slots(*taken)[place]);
        do {
            code_rt_release(unique);
            CodeRtValue suffix[] = {CODE_RT_CHAR('-'), code_rt_number(++number)};
            unique = code_rt_join_take(code_rt_retain(slug), suffix, 2);
        } while (code_rt_find((*taken)->shape, unique) >= 0);
        *taken = code_rt_object_set_take(*taken, slug, code_rt_number(number));
    }
    *taken = code_rt_object_set_take(*taken, unique, code_rt_number(0));
    code_rt_release(slug);
    return unique;
}
