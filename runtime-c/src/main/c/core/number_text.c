/* Numbers as text. The shortest digits are found by Giulietti's Schubfach method: scale by the
 * power of ten at which the interval that reads back as the double holds at least one integer and
 * at most one multiple of ten, and then only four candidates need testing. */
#include "private.h"

/* The eight digits of n < 10^8, one to a byte in writing order, by halving all groups at once. */
CODE_RT_INLINE uint64_t spread_digits(uint64_t n) {
    uint64_t fours = n / 10000 | n % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

CODE_RT_INLINE char *write_eight_digits(char *out, uint64_t n) {
    uint64_t text = spread_digits(n) + CODE_RT_BYTES('0');
    memcpy(out, &text, 8);
    return out + 8;
}

/* The digits are counted apart from making them, so that what is written next need not wait. */
CODE_RT_INLINE char *write_leading_digits(char *out, uint64_t n) {
    static const uint32_t least_longer[] = {0,      10,      100,      1000,     10000,
                                            100000, 1000000, 10000000, 100000000};
    unsigned count = (unsigned)(64 - __builtin_clzll(n | 1)) * 1233 >> 12;
    count += n >= least_longer[count];
    uint64_t text = (spread_digits(n) + CODE_RT_BYTES('0')) >> (64 - 8 * count);
    memcpy(out, &text, 8);
    return out + count;
}

static CODE_RT_OUT_OF_LINE char *write_many_digits(char *out, uint64_t n) {
    const uint64_t group = 100000000;
    uint64_t upper = n / group;
    out = upper < group
              ? write_leading_digits(out, upper)
              : write_eight_digits(write_leading_digits(out, upper / group), upper % group);
    return write_eight_digits(out, n % group);
}

/* Most numbers in text are small, and need only half the steps. */
CODE_RT_INLINE char *write_few_digits(char *out, uint32_t n) {
    unsigned count = 1 + (n >= 10) + (n >= 100) + (n >= 1000);
    uint32_t hundreds = n * 5243 >> 19, twos = hundreds | (n - hundreds * 100) << 16;
    uint32_t tens = twos * 103 >> 10 & 0x000f000f;
    uint32_t text = ((tens | (twos - tens * 10) << 8) + 0x30303030) >> (32 - 8 * count);
    memcpy(out, &text, 4);
    return out + count;
}

CODE_RT_INLINE char *write_digits(char *out, uint64_t n) {
    if (n < 10000) return write_few_digits(out, (uint32_t)n);
    return n < 100000000 ? write_leading_digits(out, (uint32_t)n) : write_many_digits(out, n);
}

char *code_rt_write_integer(char *out, int64_t n) {
    *out = '-';
    return write_digits(out + (n < 0), n < 0 ? -(uint64_t)n : (uint64_t)n);
}

/* digits * 10^exponent */
typedef struct ShortDecimal {
    uint64_t digits;
    int exponent;
} ShortDecimal;

/* The product's whole part, made odd if it has a fraction, which keeps comparisons with even
 * numbers exact. A fraction of one unit is only the power's own rounding. */
CODE_RT_INLINE uint64_t scale_to_odd(CodeRtWide power, uint64_t n) {
    CodeRtWide product = scale_by_power(power, n);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* `bits` are those of a finite double above zero. Everything is counted in quarters. */
static ShortDecimal shortest_decimal(uint64_t bits) {
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    int biased = (int)(bits >> 52);
    uint64_t significand = biased ? fraction | UINT64_C(1) << 52 : fraction;
    int binary = biased ? biased - 1075 : -1074;
    /* Below a power of two the doubles are twice as close together. */
    bool narrow = !fraction && biased > 1;
    /* floor(log10(the interval's width)) */
    int exponent = (binary * 1262611 - (narrow ? 524031 : 0)) >> 22;
    int shift = binary + binary_exponent_of_power(-exponent) + 1;
    CodeRtWide power = power_of_ten(-exponent);
    /* Reading rounds ties to even, so an odd significand does not own its interval's ends. */
    uint64_t open = significand & 1;
    uint64_t low = scale_to_odd(power, (4 * significand - 2 + narrow) << shift) + open;
    uint64_t exact = scale_to_odd(power, 4 * significand << shift);
    uint64_t high = scale_to_odd(power, (4 * significand + 2) << shift) - open;

    uint64_t below = exact / 4, tens = below / 10;
    bool down = low <= 40 * tens, up = 40 * tens + 40 <= high;
    if (tens && down != up) return (ShortDecimal){tens + up, exponent + 1};
    down = low <= 4 * below;
    up = 4 * below + 4 <= high;
    /* When both neighbours read back, the nearer wins, and on a tie the larger. */
    if (down == up) up = exact >= 4 * below + 2;
    return (ShortDecimal){below + up, exponent};
}

static char *write_positional(char *out, ShortDecimal decimal) {
    char digits[2 * CODE_RT_INTEGER_ROOM] = {0};
    int count = (int)(write_digits(digits, decimal.digits) - digits);
    int point = count + decimal.exponent; /* how many digits come before it */
    while (digits[count - 1] == '0') count--;
    if (point <= 0) {
        memset(out, '0', (size_t)(2 - point));
        out[1] = '.';
        out += 2 - point;
        memcpy(out, digits, CODE_RT_INTEGER_ROOM);
        return out + count;
    }
    memcpy(out, digits, CODE_RT_INTEGER_ROOM);
    if (point >= count) {
        memset(out + count, '0', (size_t)(point - count));
        return out + point;
    }
    out[point] = '.';
    memcpy(out + point + 1, digits + point, CODE_RT_INTEGER_ROOM);
    return out + count + 1;
}

static CODE_RT_OUT_OF_LINE char *write_magnitude(char *out, double n) {
    if (__builtin_isinf(n)) return (char *)memcpy(out, "inf", 3) + 3;
    return write_positional(out, shortest_decimal(code_rt_bits(n)));
}

char *code_rt_write_number(char *out, double n) {
    if (n != n) return (char *)memcpy(out, "NaN", 3) + 3;
    *out = '-';
    out += code_rt_bits(n) >> 63;
    n = __builtin_fabs(n);
    if (n < 0x1p53 && n == (double)(int64_t)n) return write_digits(out, (uint64_t)(int64_t)n);
    return write_magnitude(out, n);
}
