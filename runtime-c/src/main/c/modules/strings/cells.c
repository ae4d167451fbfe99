/* The widths are wcwidth's, which is what terminals go by. */
#define _GNU_SOURCE
#include "cells.h"

#include "../support/unicode.h"

#include <wchar.h>

static bool is_control(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0);
}

int64_t code_rt_cells(CodeRtBytes text) {
    const char *from = text.data, *end = text.data + text.size;
    int64_t cells = 0;
    for (; from < end && !(*from & 0x80); from++) cells += !is_control((uint32_t)*from);
    if (from == end) return cells;

    locale_t unicode = code_rt_unicode();
    if (!unicode) return -1;
    locale_t before = uselocale(unicode);
    while (from < end) {
        uint32_t c = code_rt_utf8_read(&from);
        int width = is_control(c) ? 0 : wcwidth((wchar_t)c);
        cells += width < 0 ? 1 : width;
    }
    uselocale(before);
    return cells;
}
