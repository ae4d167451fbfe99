/* What `math` and `arrays` agree on about Numbers. */
#ifndef CODE_RT_NUMBERS_H
#define CODE_RT_NUMBERS_H

#include "../../core/core.h"

#include <math.h>

#pragma GCC visibility push(hidden)

/* A computed Number as an answer: it fails unless finite, and adding zero turns -0 into 0. */
CODE_RT_INLINE CodeRtValue code_rt_finite(double n) {
    return isfinite(n) ? code_rt_number(n + 0.0)
                       : code_rt_fail("the result is not a finite number");
}

CODE_RT_INLINE bool code_rt_is_finite(CodeRtValue v) {
    return isfinite(code_rt_as_number(v)); /* whatever is not a Number reads as a NaN */
}

/* Fails, saying that this element is not what was expected. */
CODE_RT_COLD CodeRtValue code_rt_refuse_number(const CodeRtArray *array, size_t index);

/* The elements added from left to right. It fails unless they and the total are finite Numbers. */
CodeRtValue code_rt_sum(const CodeRtArray *array);

#pragma GCC visibility pop

#endif
