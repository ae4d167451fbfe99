/* Slicing, ordering and building of values, as several modules need them. */
#ifndef CODE_RT_SEQUENCES_H
#define CODE_RT_SEQUENCES_H

#include "../../core/core.h"

typedef struct CodeRtSpan {
    int64_t start, end;
} CodeRtSpan;

CODE_RT_INLINE int64_t code_rt_slice_bound(int64_t bound, int64_t length) {
    if (bound < 0) bound += length;
    return bound < 0 ? 0 : bound > length ? length : bound;
}

/* The positions that a `Slice` selects: 0 <= start <= end <= length. */
CODE_RT_INLINE CodeRtSpan code_rt_slice_span(int64_t start, bool has_end, int64_t end,
                                             int64_t length) {
    start = code_rt_slice_bound(start, length);
    end = has_end ? code_rt_slice_bound(end, length) : length;
    return (CodeRtSpan){start, end < start ? start : end};
}

/* The String of a key, or of another word that recurs. */
static inline CodeRtValue code_rt_name(const char *word) {
    return code_rt_key(word, strlen(word));
}

static inline void code_rt_push_name(CodeRtBuilder *builder, const char *word) {
    code_rt_builder_push(builder, code_rt_name(word));
}

/* Replaces the values above the mark, one for each key of `shape`, by an Object of that shape. */
static inline void code_rt_builder_end_shaped(CodeRtBuilder *builder, size_t mark,
                                              CodeRtShape *shape) {
    CodeRtObject *object = code_rt_object_in_shape_take(builder->items + mark, shape);
    builder->size = mark;
    code_rt_builder_push(builder, code_rt_box_object(object));
}

/* Pushes the key and the value of each field that is not named `key`. */
static inline void code_rt_push_fields_except(CodeRtBuilder *builder, CodeRtObject *object,
                                              CodeRtValue key) {
    for (uint32_t i = 0; i < object->shape->size; i++) {
        if (code_rt_strings_equal(object->shape->keys[i], key)) continue;
        code_rt_builder_push(builder, code_rt_retain(object->shape->keys[i]));
        code_rt_builder_push(builder, code_rt_retain(code_rt_slots(object)[i]));
    }
}

#endif
