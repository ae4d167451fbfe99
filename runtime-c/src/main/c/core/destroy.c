/* Freeing values. A dead container is its own stack frame: while one of its parts is being freed,
 * that part's slot holds the way further up, and the container's count says which slot it is. */
#include "private.h"

static CODE_RT_OUT_OF_LINE void free_unusual_string(CodeRtString *s) {
    if (s->view) drop_wide_view(s);
    if (s->capacity)
        code_rt_deallocate(s, sizeof *s + s->capacity);
    else
        destroy_substring(s);
}

CODE_RT_INLINE void free_string(CodeRtString *s) {
    if (CODE_RT_UNLIKELY(s->view || !s->capacity))
        free_unusual_string(s);
    else
        code_rt_deallocate(s, sizeof *s + s->capacity);
}

void code_rt_free_string(CodeRtString *s) {
    free_string(s);
}

/* Each of these frees the block alone, its parts having been released. */

CODE_RT_INLINE void free_array(CodeRtArray *a) {
    if (CODE_RT_UNLIKELY(a->borrows))
        destroy_view(a);
    else if (array_block_bytes(a) == FIRST_ARRAY_BYTES) /* Its list is then known the sooner. */
        code_rt_deallocate(a, FIRST_ARRAY_BYTES);
    else
        code_rt_deallocate(a, array_block_bytes(a));
}

void code_rt_free_array(CodeRtArray *a) {
    free_array(a);
}

CODE_RT_INLINE void free_object(CodeRtObject *o) {
    CodeRtShape *shape = o->shape;
    if (CODE_RT_UNLIKELY(o->capacity & SHORTENED_OBJECT))
        free_shortened_object(o);
    else
        code_rt_deallocate(o, object_block_bytes(o->capacity));
    if (CODE_RT_UNLIKELY(shape->count)) code_rt_shape_release(shape);
}

void code_rt_free_object(CodeRtObject *o) {
    free_object(o);
}

CODE_RT_INLINE bool has_own_boxes(const CodeRtArray *a) {
    return a->layout == CODE_RT_LAYOUT_BOXED && !a->borrows;
}

CODE_RT_INLINE CodeRtValue *boxed_parts(CodeRtValue v) {
    return code_rt_is_object(v) ? code_rt_slots(code_rt_as_object(v)) : code_rt_as_array(v)->items;
}

/* Releases parts, from *left downwards, up to one that dies and has boxed parts of its own. It
 * returns that one, whose position *left then is, or 0. */
CODE_RT_INLINE CodeRtValue release_parts(const CodeRtValue *parts, size_t *left) {
    while (*left) {
        CodeRtValue part = parts[--*left];
        if (!code_rt_is_counted(part) || CODE_RT_LIKELY(--*code_rt_count(part))) continue;
        if (code_rt_is_object(part)) return part;
        if (!code_rt_is_array(part))
            free_string(code_rt_as_string(part));
        else if (!has_own_boxes(code_rt_as_array(part)))
            free_array(code_rt_as_array(part));
        else
            return part;
    }
    return 0;
}

/* v is an Object or a boxed Array. The two kinds have a loop each, which a processor predicts far
 * better than a shared one. */
static CODE_RT_OUT_OF_LINE void destroy_container(CodeRtValue v) {
    CodeRtValue parent = 0;
    size_t left = container_size(v);
    for (;;) {
        CodeRtValue *parts, dead;
        if (code_rt_is_object(v)) {
            dead = release_parts(parts = code_rt_slots(code_rt_as_object(v)), &left);
            if (!dead) free_object(code_rt_as_object(v));
        } else {
            dead = release_parts(parts = code_rt_as_array(v)->items, &left);
            if (!dead) free_array(code_rt_as_array(v));
        }
        if (dead) {
            *code_rt_count(v) = (uint32_t)left;
            parts[left] = parent;
            parent = v;
            v = dead;
            left = container_size(v);
        } else {
            if (!parent) return;
            v = parent;
            left = *code_rt_count(v);
            parent = boxed_parts(v)[left];
        }
    }
}

CODE_RT_OUT_OF_LINE void code_rt_destroy(CodeRtValue v) {
    if (!code_rt_is_container(v))
        free_string(code_rt_as_string(v));
    else if (code_rt_is_array(v) && !has_own_boxes(code_rt_as_array(v)))
        free_array(code_rt_as_array(v));
    else
        destroy_container(v);
}

CODE_RT_OUT_OF_LINE void code_rt_drop(CodeRtValue v) {
    code_rt_release(v);
}

CODE_RT_OUT_OF_LINE void code_rt_keep(CodeRtValue v) {
    code_rt_retain(v);
}
