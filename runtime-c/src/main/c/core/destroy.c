/* Freeing values. A dead container is its own stack frame: while one of its parts is being freed,
 * that part's slot holds the way further up, and the container's count says which slot it is. */
#include "private.h"

CODE_RT_INLINE void free_string(CodeRtString *s) {
    if (CODE_RT_UNLIKELY(s->view)) drop_view(s);
    code_rt_deallocate(s, sizeof *s + s->capacity);
}

CODE_RT_INLINE void free_container(CodeRtValue v) {
    if (code_rt_is_object(v)) {
        CodeRtObject *o = code_rt_as_object(v);
        CodeRtShape *shape = o->shape;
        code_rt_deallocate(o, object_block_bytes(o->capacity));
        code_rt_shape_release(shape);
    } else {
        code_rt_deallocate(code_rt_as_array(v), array_block_bytes(code_rt_as_array(v)));
    }
}

CODE_RT_INLINE CodeRtValue *boxed_parts(CodeRtValue v) {
    return code_rt_is_object(v) ? code_rt_slots(code_rt_as_object(v)) : code_rt_as_array(v)->items;
}

CODE_RT_INLINE size_t boxed_part_count(CodeRtValue v) {
    if (code_rt_is_object(v)) return code_rt_as_object(v)->shape->size;
    return code_rt_as_array(v)->layout == CODE_RT_LAYOUT_BOXED ? code_rt_as_array(v)->length : 0;
}

static CODE_RT_OUT_OF_LINE void destroy_container(CodeRtValue v) {
    CodeRtValue parent = 0;
    CodeRtValue *parts = boxed_parts(v);
    size_t left = boxed_part_count(v);
    for (;;) {
        while (left) {
            CodeRtValue part = parts[--left];
            if (!code_rt_is_counted(part) || --*code_rt_count(part)) continue;
            if (!code_rt_is_container(part)) {
                free_string(code_rt_as_string(part));
                continue;
            }
            *code_rt_count(v) = (uint32_t)left;
            parts[left] = parent;
            parent = v;
            v = part;
            parts = boxed_parts(v);
            left = boxed_part_count(v);
        }
        free_container(v);
        if (!parent) return;
        v = parent;
        parts = boxed_parts(v);
        left = *code_rt_count(v);
        parent = parts[left];
    }
}

CODE_RT_OUT_OF_LINE void code_rt_destroy(CodeRtValue v) {
    if (code_rt_is_container(v))
        destroy_container(v);
    else
        free_string(code_rt_as_string(v));
}

CODE_RT_OUT_OF_LINE void code_rt_drop(CodeRtValue v) {
    code_rt_release(v);
}
