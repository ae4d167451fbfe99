/* Reading an Array that a host has lent. Its `items` are the host's own slots. */

CODE_RT_INLINE bool code_rt_is_lent(const CodeRtArray *a) {
    return a->layout == CODE_RT_LAYOUT_LENT;
}

/* The element at 0 <= index < length. A NaN is left to the decoder, which makes it harmless. */
CODE_RT_INLINE CodeRtValue code_rt_lent_element_borrow(CodeRtArray *a, int64_t index) {
    const CodeValue *slot = code_slot_at(a->items, index);
    if (CODE_RT_UNLIKELY(slot->tag != CODE_NUMBER || slot->number != slot->number))
        return code_rt_lent_part_borrow(a, index);
    return code_rt_surely_number(slot->number);
}

CODE_RT_INLINE CodeRtValue code_rt_lent_index_borrow(CodeRtArray *a, int64_t index) {
    return code_rt_in_bounds(index, a->length) ? code_rt_lent_element_borrow(a, index)
                                               : CODE_RT_NULL;
}
