/* The widths are wcwidth's, which is what terminals go by. */
#define _GNU_SOURCE
#include "cells.h"

#include "../support/ascii.h"
#include "../support/letters.h"
#include "../support/unicode.h"

#include <wchar.h>

int64_t code_rt_cells(CodeRtBytes text) {
    const char *from = text.data, *end = text.data + text.size;
    int64_t cells = 0;
    for (; end - from >= 8 && code_rt_are_eight_printable(from); from += 8) cells += 8;
    for (; from < end && !(*from & 0x80); from++) cells += !code_rt_is_control((uint32_t)*from);
    if (from == end) return cells;

    locale_t unicode = code_rt_unicode();
    if (!unicode) return -1;
    locale_t before = uselocale(unicode);
    while (from < end) {
        uint32_t c = code_rt_utf8_read(&from);
        int width = code_rt_is_control(c) ? 0 : wcwidth((wchar_t)c);
        cells += width < 0 ? 1 : width;
    }
    uselocale(before);
    return cells;
}
