/* Operators in hot code whose operands' kinds are not known. */

CODE_RT_INLINE CodeRtValue code_rt_fast_add_take(CodeRtValue a, CodeRtValue b) {
    if (code_rt_are_numbers(a, b))
        return code_rt_number(code_rt_as_number(a) + code_rt_as_number(b));
    return code_rt_add_take(a, b);
}

CODE_RT_INLINE bool code_rt_fast_check_add(CodeRtValue a, CodeRtValue b) {
    bool appends =
        code_rt_is_array(a) &&
        code_rt_as_array(a)->length + (code_rt_is_array(b) ? code_rt_as_array(b)->length : 1) <=
            CODE_RT_MAX_ELEMENTS;
    bool merges = code_rt_is_object(a) && code_rt_is_object(b) &&
                  code_rt_as_object(a)->shape->size + code_rt_as_object(b)->shape->size <=
                      CODE_RT_MAX_ELEMENTS;
    return code_rt_are_numbers(a, b) || appends || merges || code_rt_check_add(a, b);
}

CODE_RT_INLINE bool code_rt_fast_equal(CodeRtValue a, CodeRtValue b) {
    if (code_rt_is_number(a)) return code_rt_as_number(a) == code_rt_as_number(b);
    if (!code_rt_is_container(a)) return code_rt_equals_string(a, b);
    if (!code_rt_is_container(b)) return false;
    if (code_rt_is_object(a) && code_rt_is_object(b)) {
        CodeRtValue left = code_rt_as_object(a)->shape->class_name;
        CodeRtValue right = code_rt_as_object(b)->shape->class_name;
        /* All the shapes of one class name it by the same literal. */
        if (left && right && left != right) return false;
    }
    return code_rt_equal(a, b);
}

/* v[index], where the index is a whole Number. */
CODE_RT_INLINE CodeRtValue code_rt_fast_index_borrow(CodeRtValue v, int64_t index) {
    if (code_rt_is_array(v)) return code_rt_index_array_borrow(code_rt_as_array(v), index);
    if (code_rt_is_string(v)) return code_rt_index_string(v, index);
    return code_rt_index_borrow(v, code_rt_number(0));
}

/* The size of an Array, a String or an Object. */
CODE_RT_INLINE int64_t code_rt_size(CodeRtValue v) {
    if (code_rt_is_array(v)) return code_rt_as_array(v)->length;
    return code_rt_is_object(v) ? code_rt_as_object(v)->shape->size : code_rt_string_length(v);
}

CODE_RT_INLINE CodeRtValue code_rt_fast_value_at_borrow(CodeRtValue container, int64_t position) {
    if (code_rt_is_array(container))
        return code_rt_plain_element_borrow(code_rt_as_array(container), position);
    if (code_rt_is_string(container)) return code_rt_char_at(container, position);
    return code_rt_slots(code_rt_as_object(container))[position];
}
