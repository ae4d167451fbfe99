/* a + b for Objects, under the rules of object.h. Shapes that have met before go by a plan, which
 * searches for nothing. */
#include "private.h"

/* Gives a's entries the values that b has for their keys, and returns how many of b's are new. */
static size_t overwrite_entries(CodeRtObject *a, CodeRtObject *b) {
    size_t added = 0;
    /* Backwards, so that the first of b's repeats is the one that stays. */
    for (uint32_t i = b->shape->size; i--;) {
        int64_t position = code_rt_find(a->shape, b->shape->keys[i]);
        if (position < 0)
            added++;
        else
            replace_slot(a, position, code_rt_retain(code_rt_slots(b)[i]));
    }
    if (code_rt_shape_repeats(a->shape)) {
        for (uint32_t i = 0; i < a->shape->size; i++) {
            int64_t position = code_rt_find(b->shape, a->shape->keys[i]);
            if (position >= 0) replace_slot(a, i, code_rt_retain(code_rt_slots(b)[position]));
        }
    }
    return added;
}

/* The shape of a + b, where b brings `added` entries. */
static CodeRtShape *add_keys_take(CodeRtShape *shape, const CodeRtShape *from, size_t added,
                                  CodeRtValue class_name) {
    bool shared = shape->count != 1;
    uint32_t size = shape->size;
    shape = unshare_shape_take(shape, added);
    for (uint32_t i = 0; i < from->size; i++) {
        int64_t position = code_rt_find(shape, from->keys[i]);
        if (position >= 0 && position < size) continue;
        append_key(shape, from->keys[i]);
        if (position >= 0) note_repeat(shape);
    }
    return shared ? prefer_compiled_take(shape, class_name) : shape;
}

/* The class that the first slot of a + b comes with, or 0. */
static CodeRtValue merged_class(const CodeRtShape *a, const CodeRtShape *b) {
    if (a->size && !is_class_key(a->keys[0])) return 0;
    if (b->class_name) return b->class_name;
    return code_rt_find(b, code_rt_class_key) < 0 ? a->class_name : 0;
}

static CODE_RT_OUT_OF_LINE CodeRtObject *merge_by_searching_take(CodeRtObject *a, CodeRtObject *b) {
    CodeRtValue v = code_rt_box_object(a);
    bool is_slight = b->shape->size <= a->shape->size / 8 && !code_rt_shape_repeats(b->shape);
    Pair *pair = is_slight ? begin_edit_take(&v, b->shape->size) : NULL;
    a = code_rt_object_unshare_take(code_rt_as_object(v));
    for (uint32_t i = 0; pair && i < b->shape->size; i++)
        forget_key_in_shadow(pair, b->shape->keys[i]);
    size_t size = a->shape->size, added = overwrite_entries(a, b);
    if (added) {
        a = prepare_object_take(a, added);
        for (uint32_t i = 0; i < b->shape->size; i++)
            if (code_rt_find(a->shape, b->shape->keys[i]) < 0)
                code_rt_slots(a)[size++] = code_rt_retain(code_rt_slots(b)[i]);
        a->shape = add_keys_take(a->shape, b->shape, added, merged_class(a->shape, b->shape));
    } else if (a->shape->class_name) {
        CodeRtValue class_name = merged_class(a->shape, b->shape);
        if (class_name != a->shape->class_name) change_class(a, class_name);
    }
    settle_class(a);
    if (pair) finish_merge(pair, a, b->shape);
    return a;
}

CODE_RT_INLINE CodeRtObject *merge_by_plan_take(CodeRtObject *a, CodeRtObject *b,
                                                const MergePlan *plan) {
    a = prepare_object_take(a, plan->to->size - plan->a_size);
    for (uint32_t i = 0; i < plan->b_size; i++) {
        CodeRtValue value = code_rt_retain(code_rt_slots(b)[i]);
        if (plan->positions[i] < plan->a_size)
            replace_slot(a, plan->positions[i], value);
        else
            code_rt_slots(a)[plan->positions[i]] = value;
    }
    code_rt_shape_retain(plan->to);
    code_rt_shape_release(a->shape);
    a->shape = plan->to;
    settle_class(a);
    return a;
}

CodeRtObject *code_rt_merge_take(CodeRtObject *a, CodeRtObject *b) {
    /* b may be a itself, or be held only by an entry that is about to be replaced. */
    b->count++;
    MergePlan *place =
        may_have_shadow(code_rt_box_object(a)) ? NULL : merge_place(a->shape, b->shape);
    if (place && is_plan_for(place, a->shape, b->shape)) {
        a = merge_by_plan_take(a, b, place);
    } else {
        MergePlan plan = unmade_plan(a->shape, b->shape);
        /* A table that grows by merges would have to copy every shape that a plan kept. */
        bool recurs = place && (!b->shape->count || misses_again(a->shape, b->shape->serial));
        a = merge_by_searching_take(a, b);
        if (recurs) remember_merge(place, plan, a->shape, b->shape);
    }
    code_rt_release(code_rt_box_object(b));
    return a;
}
