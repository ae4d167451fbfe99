/* Numbers held as integers, and the particles of `math` that are operations. An integer here is
 * always below 2^53 in magnitude and stands for the same double, never for -0. */

#define CODE_RT_MAX_SAFE INT64_C(9007199254740991)

/* Boxes a Number, and spares whatever uses it a test of its kind. */
CODE_RT_INLINE CodeRtValue code_rt_surely_number(double n) {
    CodeRtValue v = code_rt_number(n);
    if (!code_rt_is_number(v)) __builtin_unreachable();
    return v;
}

CODE_RT_INLINE bool code_rt_in_range(int64_t n, int64_t low, int64_t high) {
    return (uint64_t)n - (uint64_t)low <= (uint64_t)high - (uint64_t)low;
}

CODE_RT_INLINE bool code_rt_is_safe(int64_t n) {
    return code_rt_in_range(n, -CODE_RT_MAX_SAFE, CODE_RT_MAX_SAFE);
}

/* n without its fraction; something beyond 2^62 in magnitude if n is, or if it is a NaN. */
CODE_RT_INLINE int64_t code_rt_truncate(double n) {
#if defined(__x86_64__)
    if (__builtin_constant_p(n)) return __builtin_fabs(n) < 0x1p63 ? (int64_t)n : INT64_MIN;
    __asm__("" : "+x"(n)); /* Or gcc, on learning late that n is a NaN, would make it 0. */
    typedef double Pair __attribute__((vector_size(16)));
    return __builtin_ia32_cvttsd2si64((Pair){n, 0});
#elif defined(__wasm__)
    return n == n ? __builtin_wasm_trunc_saturate_s_i64_f64(n) : INT64_MIN;
#else
    return __builtin_fabs(n) < 0x1p63 ? (int64_t)n : INT64_MIN;
#endif
}

/* Comparing bits turns away -0, and any boxed value that is not a Number. */
CODE_RT_INLINE bool code_rt_is_integer(double n, int64_t low, int64_t high) {
    int64_t whole = code_rt_truncate(n);
    return code_rt_bits((double)whole) == code_rt_bits(n) && code_rt_in_range(whole, low, high);
}

/* The same, but -0 counts as 0. */
CODE_RT_INLINE bool code_rt_is_whole(double n, int64_t low, int64_t high) {
    int64_t whole = code_rt_truncate(n);
    return (double)whole == n && code_rt_in_range(whole, low, high);
}

/* The position that a Number names, or one that nothing has. */
CODE_RT_INLINE int64_t code_rt_position(double n) {
    int64_t whole = code_rt_truncate(n);
    return (double)whole == n ? whole : -1;
}

#define code_rt_in_bounds(index, length) ((uint64_t)(int64_t)(index) < (uint64_t)(length))

CODE_RT_INLINE int64_t code_rt_clamp(int64_t n, int64_t low, int64_t high) {
    return n < low ? low : n > high ? high : n;
}

CODE_RT_INLINE bool code_rt_multiply_exactly(int64_t a, int64_t b, int64_t *product) {
    return !__builtin_mul_overflow(a, b, product) && code_rt_is_safe(*product);
}

/* Whether a product or quotient of a and b that came to `result` would be -0 in doubles. */
CODE_RT_INLINE bool code_rt_loses_sign(int64_t result, int64_t a, int64_t b) {
    return CODE_RT_UNLIKELY(result == 0) && (a | b) < 0;
}

CODE_RT_INLINE int64_t code_rt_int_floor(double n) {
    int64_t whole = code_rt_truncate(n);
    return (int64_t)((uint64_t)whole - ((double)whole > n));
}

CODE_RT_INLINE int64_t code_rt_select(bool truth, int64_t a, int64_t b) {
    int64_t bit = truth;
    __asm__("" : "+r"(bit)); /* Or the C compiler would make a branch of it again. */
    return b + bit * (a - b);
}

/* Doubles must be added in order, so a loop that sums them gains nothing from vectors. gcc would
 * use them all the same, and can make it several times slower. */
CODE_RT_INLINE double code_rt_running_sum(double sum) {
#if defined(__x86_64__)
    __asm__("" : "+x"(sum));
#endif
    return sum;
}

CODE_RT_INLINE int64_t code_rt_int_abs(int64_t n) {
    return n < 0 ? -n : n;
}

CODE_RT_INLINE int64_t code_rt_int_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

CODE_RT_INLINE int64_t code_rt_int_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

CODE_RT_INLINE int64_t code_rt_int_mod(int64_t a, int64_t b) {
    if (CODE_RT_LIKELY((a | b) >= 0)) return (int64_t)((uint64_t)a % (uint64_t)b);
    int64_t rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

/* Below 2^53 a quotient cannot round up to the next whole number, so this is floor(a / b). */
CODE_RT_INLINE int64_t code_rt_int_div(int64_t a, int64_t b) {
    if (CODE_RT_LIKELY((a | b) >= 0)) return (int64_t)((uint64_t)a / (uint64_t)b);
    return a / b - (a % b != 0 && (a ^ b) < 0);
}

/* The operands below are finite. Adding 0 turns -0 into 0, as `math` answers. */

CODE_RT_INLINE double code_rt_real_floor(double n) {
    return __builtin_fabs(n) < 0x1p52 ? (double)code_rt_int_floor(n) : n;
}

CODE_RT_INLINE double code_rt_real_ceil(double n) {
    return 0.0 - code_rt_real_floor(-n);
}

CODE_RT_INLINE double code_rt_real_trunc(double n) {
    return __builtin_fabs(n) < 0x1p52 ? (double)(int64_t)n : n;
}

CODE_RT_INLINE double code_rt_real_round(double n) {
    double whole = code_rt_real_trunc(n);
    return __builtin_fabs(n - whole) >= 0.5 ? whole + __builtin_copysign(1, n) : whole;
}

CODE_RT_INLINE double code_rt_real_abs(double n) {
    return __builtin_fabs(n);
}

CODE_RT_INLINE double code_rt_real_min(double a, double b) {
    return (a < b ? a : b) + 0.0;
}

CODE_RT_INLINE double code_rt_real_max(double a, double b) {
    return (a > b ? a : b) + 0.0;
}

CODE_RT_INLINE double code_rt_real_sqrt(double n) {
    return __builtin_fabs(__builtin_sqrt(n));
}

CODE_RT_INLINE double code_rt_real_div(double a, double b) {
    return code_rt_real_floor(a / b);
}

CODE_RT_INLINE double code_rt_real_mod(double a, double b) {
    if (code_rt_is_whole(a, -CODE_RT_MAX_SAFE, CODE_RT_MAX_SAFE) &&
        code_rt_is_whole(b, -CODE_RT_MAX_SAFE, CODE_RT_MAX_SAFE))
        return (double)code_rt_int_mod((int64_t)a, (int64_t)b);
    double rest = __builtin_fmod(a, b);
    return (rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest) + 0.0;
}

CODE_RT_INLINE bool code_rt_is_finite(double n) {
    return __builtin_fabs(n) <= __DBL_MAX__;
}

CODE_RT_INLINE bool code_rt_has_root(double n) {
    return n >= 0 && n <= __DBL_MAX__;
}

/* A bound of a range: within low..high, without its fraction, and low for a NaN. */
CODE_RT_INLINE int64_t code_rt_clamp_real(double n, int64_t low, int64_t high) {
    return n > (double)high ? high : n > (double)low ? (int64_t)n : low;
}

/* Where an index into a slice falls in the whole; -1 if it is out of the slice. */
CODE_RT_INLINE int64_t code_rt_offset(int64_t index, int64_t start, int64_t size) {
    return code_rt_in_bounds(index, size) ? start + index : -1;
}

/* Whether each of start up to end, plus the offset, is within the length. */
CODE_RT_INLINE bool code_rt_spans(int64_t start, int64_t end, int64_t length, int64_t offset) {
    return start >= end || (start + offset >= 0 && end + offset <= length);
}
