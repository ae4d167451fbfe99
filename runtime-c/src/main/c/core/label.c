/* Membership of a label, with an explicit stack. A union stops at the first part that holds, and a
 * container at the first part that does not. */
#include "private.h"

typedef struct LabelFrame {
    CodeRtValue value;
    const CodeRtLabel *label;
    uint32_t next;
} LabelFrame;

typedef enum Verdict { VERDICT_OUT, VERDICT_IN, VERDICT_OPEN } Verdict;

static const CodeRtLabel *label_of_field(const CodeRtLabel *label, CodeRtValue key) {
    for (uint32_t i = 0; i < label->size; i++)
        if (same_string(label->keys[i], key)) return label->parts[i];
    return NULL;
}

static bool has_allowed_keys(CodeRtValue v, const CodeRtLabel *label) {
    if (label_of_field(label, code_rt_class_key) &&
        code_rt_kind(code_rt_class_borrow(v)) == CODE_RT_KIND_NULL)
        return false;
    if (label->kind == CODE_RT_LABEL_OPEN_FIELDS) return true;
    const CodeRtShape *shape = code_rt_as_object(v)->shape;
    for (uint32_t i = 0; i < shape->size; i++)
        if (!label_of_field(label, shape->keys[i]) && !is_class_key(shape->keys[i])) return false;
    return true;
}

static Verdict verdict_of(bool in) {
    return in ? VERDICT_IN : VERDICT_OUT;
}

static bool is_stored_as(const CodeRtArray *a, CodeRtLabelKind kind) {
    if (a->layout >= CODE_RT_LAYOUT_BOXED) return false;
    return kind ==
           (a->layout == CODE_RT_LAYOUT_BOOLEAN ? CODE_RT_LABEL_BOOLEAN : CODE_RT_LABEL_NUMBER);
}

/* What can be said without looking at any part of the label's. */
static Verdict judge_surface(CodeRtValue v, const CodeRtLabel *label) {
    switch (label->kind) {
    case CODE_RT_LABEL_ANY:
        return VERDICT_IN;
    case CODE_RT_LABEL_NUMBER:
        return verdict_of(code_rt_is_number(v));
    case CODE_RT_LABEL_STRING:
        return verdict_of(code_rt_is_string(v));
    case CODE_RT_LABEL_BOOLEAN:
        return verdict_of(code_rt_is_boolean(v));
    case CODE_RT_LABEL_NULL:
        return verdict_of(v == CODE_RT_NULL);
    case CODE_RT_LABEL_ARRAY:
        return verdict_of(code_rt_is_array(v));
    case CODE_RT_LABEL_OBJECT:
        return verdict_of(code_rt_is_object(v));
    case CODE_RT_LABEL_CLASS:
        return verdict_of(equal_scalars(label->value, code_rt_class_borrow(v)));
    case CODE_RT_LABEL_EQUAL:
        return verdict_of(code_rt_equal(label->value, v));
    case CODE_RT_LABEL_UNION:
        return VERDICT_OPEN;
    case CODE_RT_LABEL_ARRAY_OF:
        if (!code_rt_is_array(v)) return VERDICT_OUT;
        return is_stored_as(code_rt_as_array(v), label->parts[0]->kind) ? VERDICT_IN : VERDICT_OPEN;
    case CODE_RT_LABEL_OBJECT_OF:
        return code_rt_is_object(v) ? VERDICT_OPEN : VERDICT_OUT;
    default:
        return code_rt_is_object(v) && has_allowed_keys(v, label) ? VERDICT_OPEN : VERDICT_OUT;
    }
}

/* The frame's next question, if it has one. Fields are gone through twice, for the containers only
 * the second time: a tag then rules out the wrong side of a union before anything deep is walked,
 * which could otherwise happen once for each side at every level. */
static bool next_question(LabelFrame *frame, CodeRtValue *v, const CodeRtLabel **label) {
    const CodeRtLabel *own = frame->label;
    if (own->kind == CODE_RT_LABEL_UNION) {
        if (frame->next == own->size) return false;
        *v = frame->value;
        *label = own->parts[frame->next++];
        return true;
    }
    bool fields = own->kind >= CODE_RT_LABEL_CLOSED_FIELDS;
    uint32_t size = container_size(frame->value);
    while (frame->next < (fields ? 2 * size : size)) {
        bool again = frame->next >= size;
        uint32_t position = frame->next++ - (again ? size : 0);
        *v = container_part_borrow(frame->value, position);
        if (*v == CODE_RT_NULL || (fields && code_rt_is_container(*v) != again)) continue;
        *label = fields
                     ? label_of_field(own, code_rt_as_object(frame->value)->shape->keys[position])
                     : own->parts[0];
        if (*label) return true;
    }
    return false;
}

static CODE_RT_OUT_OF_LINE bool walk_label(CodeRtValue v, const CodeRtLabel *label) {
    LabelFrame first[16], *frames = first;
    size_t depth = 0, capacity = CODE_RT_COUNT_OF(first);
    Verdict verdict;
    do {
        verdict = judge_surface(v, label);
        if (verdict == VERDICT_OPEN) {
            if (depth == capacity)
                frames = code_rt_grow_list(frames, first, &capacity, sizeof *frames);
            frames[depth++] = (LabelFrame){v, label, 0};
        }
        for (; depth; depth--) {
            bool is_union = frames[depth - 1].label->kind == CODE_RT_LABEL_UNION;
            if (verdict == verdict_of(is_union)) continue;
            if (next_question(&frames[depth - 1], &v, &label)) break;
            verdict = verdict_of(!is_union);
        }
    } while (depth);
    if (frames != first) free(frames);
    return verdict == VERDICT_IN;
}

/* Most unions are of classes or kinds, and are settled without a stack. */
bool code_rt_is_in(CodeRtValue v, const CodeRtLabel *label) {
    if (label->kind != CODE_RT_LABEL_UNION) return walk_label(v, label);
    for (uint32_t i = 0; i < label->size; i++) {
        Verdict verdict = judge_surface(v, label->parts[i]);
        if (verdict == VERDICT_OPEN ? walk_label(v, label->parts[i]) : verdict == VERDICT_IN)
            return true;
    }
    return false;
}
