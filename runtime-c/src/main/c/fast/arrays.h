/* Reading and updating Arrays. Every index here is within the length, unless a name says `index`.
 */

#define CODE_RT_ITEMS(type, array) ((type *)(array)->items)

/* An array of `length` elements of `size` bytes each, which the caller fills. */
CODE_RT_INLINE CodeRtArray *code_rt_array_literal(CodeRtLayout layout, size_t size,
                                                  uint32_t length) {
    size_t bytes = (size * length + 7) / 8 * 8;
    CodeRtArray *a = (CodeRtArray *)code_rt_allocate(sizeof *a + bytes);
    *a = (CodeRtArray){.count = 1,
                       .layout = layout,
                       .length = length,
                       .room = (uint32_t)(bytes / size),
                       .items = a + 1};
    return a;
}

/* code_rt_array_make_room_take for a layout whose elements have `size` bytes. Most arrays that need
 * it are the static `[]`. */
CODE_RT_INLINE CodeRtArray *code_rt_fast_make_room_take(CodeRtArray *a, CodeRtLayout layout,
                                                        size_t size) {
    if (a->length || a->count == 1) return code_rt_array_make_room_take(a);
    a->count--;
    CodeRtArray *first = code_rt_array_literal(layout, size, code_rt_first_room(size));
    first->length = 0;
    return first;
}

/* How many of the elements are words, which may be counted. */
CODE_RT_INLINE uint32_t code_rt_boxed_length(const CodeRtArray *a) {
    return a->layout == CODE_RT_LAYOUT_BOXED ? a->length : 0;
}

/* These two, and those in dynamic.h, are for an array that is neither lent nor packed. */
CODE_RT_INLINE CodeRtValue code_rt_plain_element_borrow(const CodeRtArray *a, int64_t index) {
    if (a->layout == CODE_RT_LAYOUT_BOXED) return CODE_RT_ITEMS(CodeRtValue, a)[index];
    if (a->layout == CODE_RT_LAYOUT_NUMBER)
        return code_rt_surely_number(CODE_RT_ITEMS(double, a)[index]);
    if (a->layout == CODE_RT_LAYOUT_INT32)
        return code_rt_surely_number(CODE_RT_ITEMS(int32_t, a)[index]);
    if (a->layout == CODE_RT_LAYOUT_BYTE)
        return code_rt_surely_number(CODE_RT_ITEMS(uint8_t, a)[index]);
    return code_rt_boolean(CODE_RT_ITEMS(bool, a)[index]);
}

CODE_RT_INLINE CodeRtValue code_rt_index_array_borrow(const CodeRtArray *a, int64_t index) {
    return code_rt_in_bounds(index, a->length) ? code_rt_plain_element_borrow(a, index)
                                               : CODE_RT_NULL;
}

CODE_RT_INLINE CodeRtValue code_rt_packed_index_borrow(const CodeRtArray *a, int64_t index) {
    return code_rt_in_bounds(index, a->length) ? code_rt_unpack_borrow(a, index) : CODE_RT_NULL;
}

CODE_RT_INLINE CodeRtArray *code_rt_own_array_take(CodeRtArray *a) {
    return CODE_RT_LIKELY(code_rt_is_own_array(a)) ? a : code_rt_array_unshare_take(a);
}

CODE_RT_INLINE CodeRtArray *code_rt_own_element_take(CodeRtArray *a, int64_t index) {
    return CODE_RT_LIKELY(code_rt_is_own_array(a)) ? a : code_rt_unshare_element_take(a, index);
}

CODE_RT_INLINE CodeRtArray *code_rt_own_flat_element_take(CodeRtArray *a, int64_t index) {
    return CODE_RT_LIKELY(code_rt_is_own_array(a)) ? a
                                                   : code_rt_unshare_flat_element_take(a, index);
}

/* Whether an element can be appended without copying or growing. */
CODE_RT_INLINE bool code_rt_has_room(const CodeRtArray *a) {
    return a->count == 1 && a->length < a->room;
}

/* Writes v, which it consumes, over nothing counted, if the layout is wide enough. */
CODE_RT_INLINE bool code_rt_try_store(CodeRtArray *a, int64_t at, CodeRtValue v) {
    if (a->layout == CODE_RT_LAYOUT_BOXED)
        CODE_RT_ITEMS(CodeRtValue, a)[at] = v;
    else if (a->layout == CODE_RT_LAYOUT_NUMBER && code_rt_is_number(v))
        CODE_RT_ITEMS(double, a)[at] = code_rt_as_number(v);
    else if (a->layout == CODE_RT_LAYOUT_INT32 &&
             code_rt_is_integer(code_rt_as_number(v), INT32_MIN, INT32_MAX))
        CODE_RT_ITEMS(int32_t, a)[at] = (int32_t)code_rt_as_number(v);
    else if (a->layout == CODE_RT_LAYOUT_BOOLEAN && code_rt_is_boolean(v))
        CODE_RT_ITEMS(bool, a)[at] = code_rt_as_boolean(v);
    else if (a->layout == CODE_RT_LAYOUT_BYTE && code_rt_is_byte(v))
        CODE_RT_ITEMS(uint8_t, a)[at] = (uint8_t)code_rt_as_number(v);
    else
        return false;
    return true;
}

/* These two consume v too, and take an array of any layout. */
CODE_RT_INLINE CodeRtArray *code_rt_store_take(CodeRtArray *a, int64_t at, CodeRtValue v) {
    CodeRtValue old = a->layout == CODE_RT_LAYOUT_BOXED ? CODE_RT_ITEMS(CodeRtValue, a)[at] : 0;
    if (CODE_RT_UNLIKELY(!code_rt_is_own_array(a) || !code_rt_try_store(a, at, v)))
        return code_rt_array_set_take(a, at, v);
    code_rt_release(old);
    return a;
}

CODE_RT_INLINE CodeRtArray *code_rt_push_take(CodeRtArray *a, CodeRtValue v) {
    if (CODE_RT_UNLIKELY(!code_rt_has_room(a) || !code_rt_try_store(a, a->length, v)))
        return code_rt_array_push_take(a, v);
    a->length++;
    return a;
}

/* code_rt_splice_element_take, which mostly replaces one element. */
CODE_RT_INLINE CodeRtValue code_rt_fast_splice_take(CodeRtArray *a, int64_t start, int64_t end,
                                                    CodeRtValue element) {
    if (end == start + 1) return code_rt_box_array(code_rt_store_take(a, start, element));
    return code_rt_splice_element_take(a, start, end, element);
}

/* Replaces what a slot or a boxed element holds with v, which it consumes. */
CODE_RT_INLINE void code_rt_replace(CodeRtValue *place, CodeRtValue v) {
    CodeRtValue old = *place;
    *place = v;
    code_rt_release(old);
}

/* Moves the value out of a slot or a boxed element, leaving a null. */
CODE_RT_INLINE CodeRtValue code_rt_move_out(CodeRtValue *place) {
    CodeRtValue part = *place;
    *place = CODE_RT_NULL;
    return part;
}

CODE_RT_INLINE CodeRtArray *code_rt_widened_take(CodeRtArray *a, CodeRtLayout layout) {
    return a->layout == layout ? a : code_rt_array_widen_take(a, layout);
}

/* code_rt_array_slice_take, which is quick where a stack or a queue loses one element. Now and then
 * it leaves one to the runtime, which may move the rest to a smaller block. */
CODE_RT_INLINE CodeRtArray *code_rt_cut_take(CodeRtArray *a, int64_t start, int64_t end,
                                             CodeRtLayout layout, size_t size) {
    if (CODE_RT_UNLIKELY(!code_rt_is_own_array(a) || end - start != a->length - (int64_t)1 ||
                         a->length % 64 == 0))
        return code_rt_array_slice_take(a, start, end);
    if (layout == CODE_RT_LAYOUT_BOXED)
        code_rt_release(CODE_RT_ITEMS(CodeRtValue, a)[start ? 0 : end]);
    if (--a->length > 0 && start) {
        a->items = (char *)a->items + size;
        a->room--;
    }
    return a;
}

/* code_rt_forget_take for an index that may be out of range. */
CODE_RT_INLINE void code_rt_forget_element(CodeRtArray *a, int64_t index) {
    if (a->layout != CODE_RT_LAYOUT_BOXED || !code_rt_in_bounds(index, a->length)) return;
    if (CODE_RT_LIKELY(code_rt_is_own_array(a)))
        code_rt_forget(&CODE_RT_ITEMS(CodeRtValue, a)[index]);
    else
        code_rt_forget_shared(code_rt_box_array(a), index);
}
