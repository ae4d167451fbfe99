/* The leading 128 bits of the powers of ten, which turn doubles into digits and back. Each is
 * worked out when first needed: a table would put ten kilobytes in every executable. */
#include "private.h"

enum { LARGEST_POWER = 324, LARGEST_EXACT_POWER = 55, POWER_LIMBS = 32 };

/* The same for every thread and instance. `high` is stored last, and is never 0 once known. */
static struct { uint64_t high, low; } known_powers[2 * LARGEST_POWER + 1];

/* The exponent of the leading bit of 10^n. */
CODE_RT_INLINE int binary_exponent_of_power(int n) {
    return n * 1741647 >> 19;
}

/* Powers of five have the same leading bits, and fit in 1,024 with 128 to spare. */
static CODE_RT_COLD CodeRtWide compute_power(int n) {
    uint32_t limbs[POWER_LIMBS] = {0};
    limbs[n < 0 ? POWER_LIMBS - 1 : 4] = 1;
    for (int step = 0; step < abs(n); step++) {
        uint64_t carry = 0;
        for (int i = 0; i < POWER_LIMBS; i++) {
            if (n > 0) {
                carry += (uint64_t)limbs[i] * 5;
                limbs[i] = (uint32_t)carry;
                carry >>= 32;
            } else {
                carry = carry << 32 | limbs[POWER_LIMBS - 1 - i];
                limbs[POWER_LIMBS - 1 - i] = (uint32_t)(carry / 5);
                carry %= 5;
            }
        }
    }
    CodeRtWide leading = 0;
    for (int bit = 32 * POWER_LIMBS - 1; !(leading >> 127); bit--)
        leading = leading << 1 | (limbs[bit / 32] >> bit % 32 & 1);
    return leading + (n < 0 || n > LARGEST_EXACT_POWER);
}

/* 10^n scaled into [2^127, 2^128) and rounded up, where |n| <= LARGEST_POWER. */
CODE_RT_INLINE CodeRtWide power_of_ten(int n) {
    uint64_t *high = &known_powers[n + LARGEST_POWER].high;
    uint64_t *low = &known_powers[n + LARGEST_POWER].low;
    uint64_t known = __atomic_load_n(high, __ATOMIC_ACQUIRE);
    if (CODE_RT_LIKELY(known))
        return (CodeRtWide)known << 64 | __atomic_load_n(low, __ATOMIC_RELAXED);
    CodeRtWide power = compute_power(n);
    __atomic_store_n(low, (uint64_t)power, __ATOMIC_RELAXED);
    __atomic_store_n(high, (uint64_t)(power >> 64), __ATOMIC_RELEASE);
    return power;
}

/* The upper 128 bits of a 192-bit product. */
CODE_RT_INLINE CodeRtWide scale_by_power(CodeRtWide power, uint64_t n) {
    return (power >> 64) * n + ((CodeRtWide)(uint64_t)power * n >> 64);
}
