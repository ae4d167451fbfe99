/* Builds values from outside data, bottom up, in the forms that compiled code expects: arrays in
 * their narrowest layout, and objects in a compiled shape where the program has one. Like objects
 * share one shape and its keys, from one builder to the next too, through caches of a fixed size.
 *
 * A builder is a stack. To make a container, note the mark, push its parts (for an object, a key
 * before each value) and end it, which replaces the parts by the container. */
#ifndef CODE_RT_BUILDER_H
#define CODE_RT_BUILDER_H

#include "array.h"
#include "object.h"

/* It points into itself, so it is not to be copied. */
typedef struct CodeRtBuilder {
    CodeRtValue *items;
    size_t size, capacity;
    CodeRtValue first[64];
} CodeRtBuilder;

typedef enum CodeRtRepeats {
    CODE_RT_REPEATS_KEPT,
    CODE_RT_REPEATS_MERGED /* a repeated key keeps its first place and its last value */
} CodeRtRepeats;

CODE_RT_INLINE void code_rt_builder_start(CodeRtBuilder *builder) {
    builder->items = builder->first;
    builder->size = 0;
    builder->capacity = sizeof builder->first / sizeof *builder->first;
}

CODE_RT_INLINE size_t code_rt_builder_mark(const CodeRtBuilder *builder) {
    return builder->size;
}

void code_rt_builder_grow(CodeRtBuilder *builder);

/* Consumes v. */
CODE_RT_INLINE void code_rt_builder_push(CodeRtBuilder *builder, CodeRtValue v) {
    if (CODE_RT_UNLIKELY(builder->size == builder->capacity)) code_rt_builder_grow(builder);
    builder->items[builder->size++] = v;
}

/* code_rt_string_lossy for text that is likely to come again: a key, or a class's name. */
CodeRtValue code_rt_key(const char *bytes, size_t size);

/* Both fail if there are too many parts, which stay on the stack. */
bool code_rt_builder_end_array(CodeRtBuilder *builder, size_t mark);
bool code_rt_builder_end_object(CodeRtBuilder *builder, size_t mark, CodeRtRepeats repeats);

/* Each ends the builder: the first gives the one value left on it, the second drops them all. */
CodeRtValue code_rt_builder_finish(CodeRtBuilder *builder);
void code_rt_builder_discard(CodeRtBuilder *builder);

#endif
