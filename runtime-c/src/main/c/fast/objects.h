/* Reading and updating Objects. */

/* Frees the block of a dead object of a compiled shape, whose `size` slots have been released.
 * The list that it goes on is thus known before the block has been read. */
CODE_RT_INLINE void code_rt_free_record(CodeRtObject *o, uint32_t size) {
    if (CODE_RT_LIKELY(o->capacity == size))
        code_rt_deallocate(o, sizeof *o + size * sizeof(CodeRtValue));
    else
        code_rt_free_object(o);
}

CODE_RT_INLINE CodeRtObject *code_rt_own_slot_take(CodeRtObject *o, int64_t position) {
    return CODE_RT_LIKELY(o->count == 1) ? o : code_rt_unshare_slot_take(o, position);
}

/* code_rt_forget_take for an Object that has this position. */
CODE_RT_INLINE void code_rt_forget_slot(CodeRtObject *o, int64_t position) {
    if (CODE_RT_LIKELY(o->count == 1))
        code_rt_forget(&code_rt_slots(o)[position]);
    else if (o->shape->count)
        code_rt_forget_shared(code_rt_box_object(o), position);
}

CODE_RT_INLINE CodeRtValue code_rt_slot_or_null(CodeRtObject *o, int64_t position) {
    return position < 0 ? CODE_RT_NULL : code_rt_slots(o)[position];
}

/* code_rt_index_borrow, where an Object and a String are expected. */
CODE_RT_INLINE CodeRtValue code_rt_fast_entry_borrow(CodeRtValue v, CodeRtValue key) {
    if (CODE_RT_UNLIKELY(!code_rt_is_object(v) || !code_rt_is_string(key)))
        return code_rt_index_borrow(v, key);
    return code_rt_slot_or_null(code_rt_as_object(v),
                                code_rt_find(code_rt_as_object(v)->shape, key));
}

CODE_RT_INLINE bool code_rt_is_particle(CodeRtValue v) {
    return code_rt_is_object(v) &&
           (code_rt_as_object(v)->shape->class_name || code_rt_class_borrow(v) != CODE_RT_ABSENT);
}

CODE_RT_INLINE CodeRtValue code_rt_fast_class_borrow(CodeRtValue v) {
    if (!code_rt_is_object(v)) return CODE_RT_ABSENT;
    CodeRtValue name = code_rt_as_object(v)->shape->class_name;
    return name ? name : code_rt_class_borrow(v);
}

CODE_RT_INLINE int32_t code_rt_fast_handler_of(CodeRtValue v) {
    if (!code_rt_is_object(v)) return CODE_RT_NO_HANDLER;
    int32_t handler = code_rt_as_object(v)->shape->handler;
    return handler == CODE_RT_HANDLER_BY_NAME ? code_rt_handler_of(v) : handler;
}

/* code_rt_set_take for an Object in which the key was found at `position`, or not. The first entry
 * may be a class, whose shape would have to change. */
CODE_RT_INLINE CodeRtValue code_rt_set_found_take(CodeRtObject *o, CodeRtValue key, CodeRtValue v,
                                                  int64_t position) {
    if (position < 0 && o->shape->size < CODE_RT_MAX_ELEMENTS)
        return code_rt_box_object(code_rt_add_entry_take(o, key, v));
    if (position < 0 || (position == 0 && o->shape->class_name))
        return code_rt_set_take(code_rt_box_object(o), key, v);
    o = code_rt_own_slot_take(o, position);
    code_rt_replace(&code_rt_slots(o)[position], v);
    return code_rt_box_object(o);
}

/* code_rt_open_take likewise. */
CODE_RT_INLINE CodeRtValue code_rt_open_found_take(CodeRtObject *o, CodeRtValue key,
                                                   int64_t position, CodeRtValue *part) {
    if (position < 0 || (position == 0 && o->shape->class_name))
        return code_rt_open_take(code_rt_box_object(o), key, part);
    o = code_rt_own_slot_take(o, position);
    *part = code_rt_move_out(&code_rt_slots(o)[position]);
    return code_rt_box_object(o);
}
