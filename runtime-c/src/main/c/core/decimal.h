/* Reading decimal numbers, whatever the locale. Any thread may call these. */
#ifndef CODE_RT_DECIMAL_H
#define CODE_RT_DECIMAL_H

#include "value.h"

/* Reads the longest start of the text that matches [+-]?(D+\.?D*|\.D+)([eE][+-]?D+)? and returns
 * its size, or 0 if there is none. *number is the nearest double, and infinite on overflow. */
size_t code_rt_scan_number(const char *bytes, size_t size, double *number);

/* Whether all of the text is such a number, and a finite one. */
bool code_rt_parse_number(const char *bytes, size_t size, double *number);

/* The value of a hexadecimal digit of either case, or -1. */
CODE_RT_INLINE int code_rt_hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

#endif
