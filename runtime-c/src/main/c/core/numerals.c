/* The text of a whole Number, which is how a table is keyed by Numbers. That of a small one is
 * kept, so the same String goes back to the table, where it is found without hashing. */
#include "private.h"

enum { KEPT_NUMERALS = 4096 };

static CodeRtValue new_numeral(int64_t n) {
    CodeRtString *s = new_string_block(CODE_RT_INTEGER_ROOM);
    char *digits = code_rt_own_bytes(s);
    s->size = s->length = (uint32_t)(code_rt_write_integer(digits, n) - digits);
    return code_rt_string_finish(s);
}

static CODE_RT_COLD CodeRtValue keep_numeral(int64_t n) {
    if (!code_rt_core.numerals)
        code_rt_core.numerals = code_rt_calloc(KEPT_NUMERALS, sizeof(CodeRtValue));
    return code_rt_core.numerals[n] = new_numeral(n);
}

CodeRtValue code_rt_numeral(int64_t n) {
    if (n < 0 || n >= KEPT_NUMERALS) return new_numeral(n);
    CodeRtValue kept = code_rt_core.numerals ? code_rt_core.numerals[n] : 0;
    return code_rt_retain_tagged(kept ? kept : keep_numeral(n));
}

/* Whether v is a Number whose text is kept, as that of -0 is not. */
CODE_RT_INLINE bool has_kept_numeral(CodeRtValue v) {
    double n = code_rt_as_number(v);
    return n >= 0 && n < KEPT_NUMERALS && code_rt_number((int32_t)n) == v;
}

static void free_numerals(void) {
    if (!code_rt_core.numerals) return;
    for (size_t i = 0; i < KEPT_NUMERALS; i++) code_rt_release(code_rt_core.numerals[i]);
    free(code_rt_core.numerals);
    code_rt_core.numerals = NULL;
}
