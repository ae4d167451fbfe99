/* Text as numbers. Up to 19 digits are scaled by a 128-bit power of ten, which settles the rounding
 * unless the result is all but halfway between two doubles; the rest is left to strtod. */
#include "private.h"

enum {
    QUICK_DIGITS = 19,
    /* No point halfway between two doubles has more digits than this. */
    DECISIVE_DIGITS = 770
};

CODE_RT_INLINE bool is_decimal_digit(char c) {
    return (unsigned)(c - '0') < 10;
}

/* digits * 10^exponent, where digits > 0. It declines what it cannot be sure of. */
CODE_RT_INLINE bool convert_quickly(uint64_t digits, int64_t exponent, double *number) {
    if (exponent == 0 && digits <= INT64_MAX) {
        *number = (double)(int64_t)digits;
        return true;
    }
    if (exponent < -LARGEST_POWER || exponent > LARGEST_POWER) return false;
    int zeros = __builtin_clzll(digits);
    CodeRtWide product = scale_by_power(power_of_ten((int)exponent), digits << zeros);
    int carry = (int)(product >> 127);
    uint64_t upper = (uint64_t)(product >> 64), lower = (uint64_t)product;
    /* The product is within one of the truth. These are its 53 leading bits and the next. */
    int spare = 9 + carry;
    uint64_t leading = upper >> spare;
    uint64_t from_half = (upper + (lower >> 63) - (UINT64_C(1) << spare)) << (63 - spare);
    if (from_half == 0 && lower + 2 <= 4) return false;
    int biased = binary_exponent_of_power((int)exponent) + 63 - zeros + carry + 1023;
    if (biased < 1 || biased > 2046) return false;
    /* The significand's own leading bit, and any carry from rounding, add to the exponent. */
    *number = code_rt_from_bits(((uint64_t)(biased - 1) << 52) + ((leading + 1) >> 1));
    return true;
}

/* The digits, less any point, times 10^exponent. With no point strtod ignores the locale. */
static CODE_RT_COLD double convert_exactly(const char *p, const char *end, int64_t exponent) {
    char text[DECISIVE_DIGITS + 2 + CODE_RT_INTEGER_ROOM], *out = text;
    bool more = false;
    for (; p < end; p++) {
        if (*p == '.' || (*p == '0' && out == text)) continue;
        if (out < text + DECISIVE_DIGITS) {
            *out++ = *p;
        } else {
            more |= *p != '0';
            exponent++;
        }
    }
    *out++ = more ? '1' : '0';
    *out++ = 'e';
    *code_rt_write_integer(out, exponent - 1) = '\0';
    return strtod(text, NULL);
}

CODE_RT_INLINE const char *gather_digits(const char *p, const char *end, uint64_t *digits) {
    for (; p < end && is_decimal_digit(*p); p++) *digits = *digits * 10 + (uint64_t)(*p - '0');
    return p;
}

/* Adds the exponent that starts at p, if there is a whole one, and returns its end. */
static const char *scan_exponent(const char *p, const char *end, int64_t *exponent) {
    const char *digit = p + 1;
    bool negative = digit < end && *digit == '-';
    if (negative || (digit < end && *digit == '+')) digit++;
    if (digit == end || !is_decimal_digit(*digit)) return p;
    int64_t size = 0;
    for (; digit < end && is_decimal_digit(*digit); digit++)
        if (size < INT64_C(1) << 48) size = size * 10 + (*digit - '0');
    *exponent += negative ? -size : size;
    return digit;
}

size_t code_rt_scan_number(const char *bytes, size_t size, double *number) {
    if (!size) return 0;
    const char *end = bytes + size, *first = bytes + (*bytes == '-' || *bytes == '+');
    uint64_t digits = 0;
    int64_t exponent = 0;
    const char *last = gather_digits(first, end, &digits);
    int64_t count = last - first;
    if (last < end && *last == '.') {
        const char *fraction = last + 1;
        last = gather_digits(fraction, end, &digits);
        exponent = fraction - last;
        count -= exponent;
    }
    if (!count) return 0;
    const char *after = last;
    if (last < end && (*last == 'e' || *last == 'E')) after = scan_exponent(last, end, &exponent);
    for (const char *p = first; count > QUICK_DIGITS && (*p == '0' || *p == '.'); p++)
        count -= *p == '0';

    double magnitude = 0;
    if (count > QUICK_DIGITS || (digits && !convert_quickly(digits, exponent, &magnitude)))
        magnitude = convert_exactly(first, last, exponent);
    *number = *bytes == '-' ? -magnitude : magnitude;
    return (size_t)(after - bytes);
}

bool code_rt_parse_number(const char *bytes, size_t size, double *number) {
    uint64_t digits = 0;
    if (size - 1 < QUICK_DIGITS - 1 &&
        gather_digits(bytes, bytes + size, &digits) == bytes + size) {
        *number = (double)(int64_t)digits;
        return true;
    }
    return size && code_rt_scan_number(bytes, size, number) == size && __builtin_isfinite(*number);
}
