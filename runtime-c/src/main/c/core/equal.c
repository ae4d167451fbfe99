/* Deep equality, with an explicit stack. Two references to one container are still walked, because
 * a NaN may be inside. */
#include "private.h"

typedef struct EqualFrame {
    CodeRtValue a, b;
    uint32_t next, size;
    /* For objects with repeated keys: b's position for each of a's, or NO_PARTNER. */
    uint32_t *partners;

} EqualFrame;

#define NO_PARTNER UINT32_MAX

enum { RECURSIVE_LEVELS = 16 };

CODE_RT_INLINE bool is_same_kind(CodeRtValue container, CodeRtValue v) {
    return code_rt_has_tag(v, code_rt_tag(container), 7);
}

/* For any a but a container. */
CODE_RT_INLINE bool equal_scalars(CodeRtValue a, CodeRtValue b) {
    /* Every other kind is a NaN, so b need not be tested. */
    if (code_rt_is_number(a)) return code_rt_as_number(a) == code_rt_as_number(b);
    return a == b || (code_rt_is_string(a) && code_rt_is_string(b) && same_string(a, b));
}

CODE_RT_INLINE bool equal_inline_records(const CodeRtPacking *packing, const char *a,
                                         const char *b) {
    for (uint32_t i = 0; i < packing->shape->size - first_field(packing); i++) {
        uint32_t layout = packing->fields[i].layout, at = packing->fields[i].offset;
        if (layout == CODE_RT_LAYOUT_INT32
                ? load_half_word(a + at) != load_half_word(b + at)
                : !equal_scalars(code_rt_plain_borrow(a + at, layout, 0),
                                 code_rt_plain_borrow(b + at, layout, 0)))
            return false;
    }
    return true;
}

/* The arrays have one length and one packing. */
static CODE_RT_OUT_OF_LINE bool equal_packed_arrays(const CodeRtArray *a, const CodeRtArray *b) {
    for (uint32_t i = 0; i < a->length; i++)
        if (!equal_inline_records(packing_of(a->layout), element_address(a, i),
                                  element_address(b, i)))
            return false;
    return true;
}

/* The arrays have one layout, which is not the boxed one. Most that differ do so at once. */
CODE_RT_INLINE bool equal_flat_arrays(const CodeRtArray *a, const CodeRtArray *b) {
    if (a->length != b->length) return false;
    if (code_rt_is_packed(a)) return equal_packed_arrays(a, b);
    if (a->layout == CODE_RT_LAYOUT_NUMBER) {
        for (uint32_t i = 0; i < a->length; i++)
            if (((const double *)a->items)[i] != ((const double *)b->items)[i]) return false;
        return true;
    }
    return !a->length ||
           (*(const char *)a->items == *(const char *)b->items &&
            memcmp(a->items, b->items, (size_t)a->length << element_shift(a->layout)) == 0);
}

/* Pairs the n-th entry for a key in a with the n-th in b, by queueing b's under their first. */
static CODE_RT_COLD uint32_t *pair_repeats(const CodeRtShape *a, const CodeRtShape *b) {
    size_t size = a->size;
    uint32_t *partners = code_rt_realloc(NULL, 3 * size * sizeof *partners);
    uint32_t *heads = partners + size, *links = heads + size;
    for (size_t i = 0; i < size; i++) heads[i] = NO_PARTNER;
    for (uint32_t i = b->size; i--;) {
        int64_t first = code_rt_find(b, b->keys[i]);
        links[i] = heads[first];
        heads[first] = i;
    }
    for (size_t i = 0; i < size; i++) {
        int64_t first = code_rt_find(b, a->keys[i]);
        partners[i] = first < 0 ? NO_PARTNER : heads[first];
        if (partners[i] != NO_PARTNER) heads[first] = links[partners[i]];
    }
    return partners;
}

/* Sets up the comparison of the container a with b, unless they differ already. */
static CODE_RT_OUT_OF_LINE bool begin_comparison(EqualFrame *frame, CodeRtValue a, CodeRtValue b) {
    if (!is_same_kind(a, b) || container_size(a) != container_size(b)) return false;
    *frame = (EqualFrame){a, b, 0, container_size(a), NULL};
    if (code_rt_is_object(a)) {
        const CodeRtShape *x = code_rt_as_object(a)->shape, *y = code_rt_as_object(b)->shape;
        if (x != y && code_rt_shape_repeats(x)) frame->partners = pair_repeats(x, y);
        return true;
    }
    const CodeRtArray *x = code_rt_as_array(a), *y = code_rt_as_array(b);

    if (x->layout != y->layout || x->layout == CODE_RT_LAYOUT_BOXED) return true;
    frame->size = 0;
    return equal_flat_arrays(x, y);
}

/* The part of b to compare with a's at `position`, or CODE_RT_ABSENT, which equals nothing. */
CODE_RT_INLINE CodeRtValue partner_borrow(const EqualFrame *frame, uint32_t position) {
    if (code_rt_is_object(frame->a)) {
        const CodeRtShape *x = code_rt_as_object(frame->a)->shape;
        const CodeRtShape *y = code_rt_as_object(frame->b)->shape;
        if (x != y)
            position = frame->partners ? frame->partners[position]
                                       : (uint32_t)code_rt_find(y, x->keys[position]);
        if (position == NO_PARTNER) return CODE_RT_ABSENT;
    }
    return container_part_borrow(frame->b, position);
}

static CODE_RT_OUT_OF_LINE bool equal_containers(CodeRtValue a, CodeRtValue b) {
    EqualFrame first[16], *frames = first;
    size_t capacity = CODE_RT_COUNT_OF(first);
    bool equal = begin_comparison(frames, a, b);
    size_t depth = equal;
    while (depth) {
        EqualFrame *top = &frames[depth - 1];

        if (!equal || top->next == top->size) {
            if (top->partners) free(top->partners);
            depth--;
            continue;
        }
        a = container_part_borrow(top->a, top->next);
        b = partner_borrow(top, top->next++);
        if (!code_rt_is_container(a)) {
            equal = equal_scalars(a, b);
            continue;
        }
        if (depth == capacity) frames = code_rt_grow_list(frames, first, &capacity, sizeof *frames);
        equal = begin_comparison(&frames[depth], a, b);
        depth += equal;
    }
    if (frames != first) free(frames);
    return equal;
}

/* Mostly both containers hold their parts as words in the same order. A few levels of those are
 * compared by recursion, which is quicker than setting up frames. */
static bool equal_near_the_top(CodeRtValue a, CodeRtValue b, unsigned levels) {
    if (!is_same_kind(a, b)) return false;
    if (code_rt_is_array(a) && code_rt_as_array(a)->layout == code_rt_as_array(b)->layout &&
        code_rt_as_array(a)->layout != CODE_RT_LAYOUT_BOXED)
        return equal_flat_arrays(code_rt_as_array(a), code_rt_as_array(b));
    bool are_alike = code_rt_is_object(a)
                         ? code_rt_as_object(a)->shape == code_rt_as_object(b)->shape
                         : code_rt_as_array(a)->layout == CODE_RT_LAYOUT_BOXED &&
                               code_rt_as_array(b)->layout == CODE_RT_LAYOUT_BOXED &&
                               container_size(a) == code_rt_as_array(b)->length;
    if (!are_alike || !levels)
        return container_size(a) == container_size(b) && equal_containers(a, b);
    const CodeRtValue *left = boxed_parts(a), *right = boxed_parts(b);
    for (const CodeRtValue *end = left + container_size(a); left < end; left++, right++)
        if (!(code_rt_is_container(*left) ? equal_near_the_top(*left, *right, levels - 1)
                                          : equal_scalars(*left, *right)))
            return false;
    return true;
}

bool code_rt_equal(CodeRtValue a, CodeRtValue b) {
    return code_rt_is_container(a) ? equal_near_the_top(a, b, RECURSIVE_LEVELS)
                                   : equal_scalars(a, b);
}
