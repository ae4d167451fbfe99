/* Arithmetic, ordering and the many meanings of `+`, on values of any kind. */
#include "private.h"

static CODE_RT_COLD CodeRtValue fail_operands(const char *symbol, CodeRtValue a, CodeRtValue b) {
    return code_rt_fail("cannot apply '%s' to %s and %s", symbol, code_rt_describe_kind(a),
                        code_rt_describe_kind(b));
}

CODE_RT_INLINE bool is_join(CodeRtValue a, CodeRtValue b) {
    return (code_rt_is_string(a) || code_rt_is_string(b)) && !code_rt_is_container(a) &&
           !code_rt_is_container(b);
}

/* What an operand of `+` brings to an Array. */
CODE_RT_INLINE size_t elements_added(CodeRtValue v) {
    return code_rt_is_array(v) ? code_rt_as_array(v)->length : 1;
}

static size_t merged_size(const CodeRtShape *a, const CodeRtShape *b) {
    size_t size = a->size;
    for (uint32_t i = 0; i < b->size; i++) size += code_rt_find(a, b->keys[i]) < 0;
    return size;
}

CODE_RT_INLINE size_t text_size_at_most(CodeRtValue v) {
    return code_rt_is_string(v) ? string_size(v) : CODE_RT_NUMBER_ROOM;
}

/* Each limit is first tested on an estimate, because the exact size costs more. */
bool code_rt_check_add(CodeRtValue a, CodeRtValue b) {
    if (code_rt_are_numbers(a, b)) return true;
    if (code_rt_is_array(a) || code_rt_is_array(b)) {
        if (elements_added(a) + elements_added(b) <= CODE_RT_MAX_ELEMENTS) return true;
        code_rt_fail_too_many();
    } else if (is_join(a, b)) {
        if (text_size_at_most(a) + text_size_at_most(b) <= CODE_RT_MAX_STRING ||
            text_size(a) + text_size(b) <= CODE_RT_MAX_STRING)
            return true;
        code_rt_fail_too_long();
    } else if (code_rt_is_object(a) && code_rt_is_object(b)) {
        const CodeRtShape *x = code_rt_as_object(a)->shape, *y = code_rt_as_object(b)->shape;
        if (x->size + y->size <= CODE_RT_MAX_ELEMENTS || merged_size(x, y) <= CODE_RT_MAX_ELEMENTS)
            return true;
        code_rt_fail_too_many();
    } else {
        fail_operands("+", a, b);
    }
    return false;
}

static CodeRtArray *add_to_array_take(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_is_array(b))
        return code_rt_array_push_take(code_rt_as_array(a), code_rt_retain(b));
    CodeRtArray *rest = code_rt_as_array(b);
    if (code_rt_is_array(a)) return code_rt_array_concatenate_take(code_rt_as_array(a), rest);
    CodeRtArray *start = new_array(layout_with(rest->layout, a),
                                   rest->length < SHORTEST_VIEW ? rest->length + 1 : 1);
    return code_rt_array_concatenate_take(code_rt_array_push_take(start, a), rest);
}

CodeRtValue code_rt_add_take(CodeRtValue a, CodeRtValue b) {
    if (code_rt_are_numbers(a, b))
        return code_rt_number(code_rt_as_number(a) + code_rt_as_number(b));
    if (is_join(a, b)) {
        if (code_rt_is_string(a)) return code_rt_join_take(a, &b, 1);
        return code_rt_join_take(EMPTY_STRING, (CodeRtValue[]){a, b}, 2);
    }
    if (!code_rt_check_add(a, b)) return CODE_RT_FAILED;
    if (code_rt_is_array(a) || code_rt_is_array(b))
        return code_rt_box_array(add_to_array_take(a, b));
    return code_rt_box_object(code_rt_merge_take(code_rt_as_object(a), code_rt_as_object(b)));
}

CodeRtValue code_rt_subtract(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("-", a, b);
    return code_rt_number(code_rt_as_number(a) - code_rt_as_number(b));
}

CodeRtValue code_rt_multiply(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("*", a, b);
    return code_rt_number(code_rt_as_number(a) * code_rt_as_number(b));
}

CodeRtValue code_rt_divide(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("/", a, b);
    if (code_rt_as_number(b) == 0) return code_rt_fail("division by zero");
    return code_rt_number(code_rt_as_number(a) / code_rt_as_number(b));
}

CodeRtValue code_rt_negate(CodeRtValue a) {
    if (!code_rt_is_number(a)) return code_rt_fail("cannot negate %s", code_rt_describe_kind(a));
    return code_rt_number(-code_rt_as_number(a));
}

CodeRtValue code_rt_less(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("<", a, b);
    return code_rt_boolean(code_rt_as_number(a) < code_rt_as_number(b));
}

CodeRtValue code_rt_greater(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands(">", a, b);
    return code_rt_boolean(code_rt_as_number(a) > code_rt_as_number(b));
}

CodeRtValue code_rt_at_most(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("≤", a, b);
    return code_rt_boolean(code_rt_as_number(a) <= code_rt_as_number(b));
}

CodeRtValue code_rt_at_least(CodeRtValue a, CodeRtValue b) {
    if (!code_rt_are_numbers(a, b)) return fail_operands("≥", a, b);
    return code_rt_boolean(code_rt_as_number(a) >= code_rt_as_number(b));
}
