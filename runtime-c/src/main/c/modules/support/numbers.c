/* Sums of Arrays. */
#include "numbers.h"

CodeRtValue code_rt_refuse_number(const CodeRtArray *array, size_t index) {
    CodeRtValue found = code_rt_element_borrow(array, (int64_t)index);
    if (code_rt_is_number(found)) return code_rt_fail("element %zu is not finite", index);
    return code_rt_fail("element %zu must be a number, but is %s", index,
                        code_rt_describe_kind(found));
}

CodeRtValue code_rt_sum(const CodeRtArray *array) {
    /* So few 32-bit integers cannot add up to more than a double holds exactly. */
    if (array->layout == CODE_RT_LAYOUT_INT32 && array->length <= 1 << 22) {
        int64_t whole = 0;
        for (uint32_t i = 0; i < array->length; i++) whole += ((const int32_t *)array->items)[i];
        return code_rt_number((double)whole);
    }
    double total = 0;
    for (uint32_t i = 0; i < array->length; i++) {
        CodeRtValue element = code_rt_element_borrow(array, i);
        if (!code_rt_is_finite(element)) return code_rt_refuse_number(array, i);
        total += code_rt_as_number(element);
    }
    return code_rt_finite(total);
}
