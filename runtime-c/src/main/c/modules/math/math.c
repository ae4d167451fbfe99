/* The `math` module. Its state is that of its random numbers. */
#define _GNU_SOURCE
#define CODE_RT_MODULE math
#define CODE_RT_CONTRACT "../math/math.def"
#include "../framework/contract.h"

#include "../../platform/platform.h"
#include "../support/numbers.h"

#include <errno.h>
#include <stdio.h>

struct Self {
    uint64_t random;
    bool seeded;
};

HANDLE(Floor) {
    return code_rt_finite(floor(in->value));
}

HANDLE(Ceil) {
    return code_rt_finite(ceil(in->value));
}

HANDLE(Trunc) {
    return code_rt_finite(trunc(in->value));
}

HANDLE(Round) {
    return code_rt_finite(round(in->value));
}

HANDLE(Abs) {
    return code_rt_finite(fabs(in->value));
}

HANDLE(Double) {
    return code_rt_finite(2 * in->value);
}

HANDLE(Min) {
    return code_rt_finite(in->other < in->value ? in->other : in->value);
}

HANDLE(Max) {
    return code_rt_finite(in->other > in->value ? in->other : in->value);
}

static CodeRtValue refuse_zero_divisor(void) {
    return code_rt_fail("'by' must not be 0");
}

HANDLE(Div) {
    if (in->by == 0) return refuse_zero_divisor();
    return code_rt_finite(floor(in->value / in->by));
}

static bool is_safe_integer(double n) {
    return fabs(n) <= CODE_RT_SAFE_INTEGER && (double)(int64_t)n == n;
}

HANDLE(Mod) {
    if (in->by == 0) return refuse_zero_divisor();
    /* The two agree on integers, where fmod is many times slower. */
    double rest = is_safe_integer(in->value) && is_safe_integer(in->by)
                      ? (double)((int64_t)in->value % (int64_t)in->by)
                      : fmod(in->value, in->by);
    return code_rt_finite(rest != 0 && (rest < 0) != (in->by < 0) ? rest + in->by : rest);
}

HANDLE(Sqrt) {
    return code_rt_finite(sqrt(in->value));
}

HANDLE(Pow) {
    /* A power of two is how programs make a mask, and is exact. */
    if (in->value == 2 && in->exponent >= 0 && in->exponent < 63 &&
        in->exponent == (int)in->exponent)
        return code_rt_number((double)(INT64_C(1) << (int)in->exponent));
    return code_rt_finite(pow(in->value, in->exponent));
}

HANDLE(Ln) {
    return code_rt_finite(log(in->value));
}

HANDLE(Log10) {
    return code_rt_finite(log10(in->value));
}

HANDLE(Exp) {
    return code_rt_finite(exp(in->value));
}

HANDLE(Sin) {
    return code_rt_finite(sin(in->value));
}

HANDLE(Cos) {
    return code_rt_finite(cos(in->value));
}

HANDLE(Tan) {
    return code_rt_finite(tan(in->value));
}

HANDLE(Atan2) {
    return code_rt_finite(atan2(in->value, in->other));
}

HANDLE(Sum) {
    return code_rt_sum(in->value);
}

HANDLE(Parse) {
    double n;
    if (code_rt_parse_number(in->text.data, in->text.size, &n)) return code_rt_finite(n);
    return code_rt_fail("'%.100s' is not a finite decimal number", in->text.data);
}

/* |n| * 10^decimals, rounded to the nearest and on a tie to even, as printf does; or -1 if that is
 * not worked out here. A double is an integer over a power of two, so 128 bits hold it exactly. */
static int64_t scaled_exactly(double n, size_t decimals) {
    __extension__ typedef unsigned __int128 Wide;
    if (decimals > 6 || fabs(n) >= 1e12) return -1;
    int exponent;
    Wide scaled = (uint64_t)(frexp(fabs(n), &exponent) * 0x1p53);
    for (size_t i = 0; i < decimals; i++) scaled *= 10;
    int shift = 53 - exponent;
    if (shift > 100) return 0;
    Wide odd = scaled >> shift & 1;
    return (int64_t)((scaled + ((Wide)1 << (shift - 1)) - 1 + odd) >> shift);
}

static CodeRtValue fixed_point_text(bool is_negative, int64_t scaled, size_t decimals) {
    char text[32], *end = text + sizeof text, *start = end;
    for (size_t digits = 0; scaled || digits <= decimals; digits++, scaled /= 10) {
        if (digits && digits == decimals) *--start = '.';
        *--start = (char)('0' + scaled % 10);
    }
    if (is_negative) *--start = '-';
    return code_rt_counted_string(start, (size_t)(end - start), (size_t)(end - start));
}

HANDLE(Format) {
    char text[DBL_MAX_10_EXP + 128]; /* a sign, the digits, any decimal mark and 100 decimals */
    size_t decimals = (size_t)in->decimals;
    int64_t scaled = scaled_exactly(in->value, decimals);
    if (scaled >= 0) return fixed_point_text(signbit(in->value), scaled, decimals);
    size_t size = (size_t)snprintf(text, sizeof text, "%.*f", (int)decimals, in->value);
    if (decimals == 0) return code_rt_string(text, size);
    /* The mark is the locale's, which a native module or a host may have changed. */
    size_t mark = strspn(text, "-0123456789");
    text[mark] = '.';
    memmove(text + mark + 1, text + size - decimals, decimals);
    return code_rt_string(text, mark + 1 + decimals);
}

/* A counter scrambled by two rounds of multiplying and shifting, as in SplitMix64. */
HANDLE(Random) {
    if (!self->seeded && code_rt_entropy(&self->random, sizeof self->random) != 0)
        return code_rt_fail("the system gave no random seed: %s", strerror(errno));
    self->seeded = true;
    uint64_t bits = self->random += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return code_rt_number((double)((bits ^ bits >> 31) >> 11) * 0x1p-53);
}

static CodeRtValue low_bits(int64_t bits) {
    return code_rt_number((uint32_t)bits);
}

HANDLE(BitAnd) {
    return low_bits(in->value & in->other);
}

HANDLE(BitOr) {
    return low_bits(in->value | in->other);
}

HANDLE(BitXor) {
    return low_bits(in->value ^ in->other);
}

HANDLE(ShiftLeft) {
    return low_bits(in->value << in->by);
}

HANDLE(ShiftRight) {
    return low_bits(in->value >> in->by);
}

DEFINE_MODULE(.state_size = sizeof(Self));
