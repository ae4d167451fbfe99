/* The builder for decoders, and the cache that lets like objects share their keys. */
#include "private.h"

enum { KEY_CACHE_PLACES = 1024 };

void code_rt_builder_grow(CodeRtBuilder *builder) {
    builder->items =
        code_rt_grow_list(builder->items, builder->first, &builder->capacity, sizeof(CodeRtValue));
}

CODE_RT_INLINE bool holds_bytes(CodeRtString *s, const char *bytes, size_t size) {
    const char *own = code_rt_string_bytes(s);
    if (s->size != size) return false;
    if (size > 16 || size < 4) return memcmp(own, bytes, size) == 0;
    if (size >= 8)
        return load_word(own) == load_word(bytes) &&
               load_word(own + size - 8) == load_word(bytes + size - 8);
    return load_half_word(own) == load_half_word(bytes) &&
           load_half_word(own + size - 4) == load_half_word(bytes + size - 4);
}

static CODE_RT_OUT_OF_LINE CodeRtValue cache_key(CodeRtValue *place, const char *bytes,
                                                 size_t size) {
    CodeRtValue key = code_rt_string_lossy(bytes, size);
    if (code_rt_is_counted(key)) {
        code_rt_release(*place);
        *place = code_rt_retain(key);
    }
    return key;
}

/* The cache starts out holding the program's own keys, which then compare as words. */
static CODE_RT_COLD void start_key_cache(void) {
    code_rt_core.key_cache = code_rt_calloc(KEY_CACHE_PLACES, sizeof(CodeRtValue));
    for (uint32_t i = 0; i < code_rt_program.shape_count; i++) {
        const CodeRtShape *shape = code_rt_program.shapes[i];
        for (uint32_t k = 0; k <= shape->size; k++) {
            CodeRtValue key = k < shape->size ? shape->keys[k] : shape->class_name;
            if (key && !code_rt_is_char(key) && !code_rt_is_counted(key))
                code_rt_core.key_cache[hash_of(key) % KEY_CACHE_PLACES] = key;
        }
    }
}

CodeRtValue code_rt_key(const char *bytes, size_t size) {
    if (size == 1 && !(*bytes & 0x80)) return CODE_RT_CHAR((unsigned char)*bytes);
    if (!size || size > CACHED_KEY_BYTES) return code_rt_string_lossy(bytes, size);
    if (!code_rt_core.key_cache) start_key_cache();
    CodeRtValue *place = &code_rt_core.key_cache[hash_bytes(bytes, size) % KEY_CACHE_PLACES];
    if (*place && holds_bytes(code_rt_as_string(*place), bytes, size))
        return code_rt_retain(*place);
    return cache_key(place, bytes, size);
}

static void free_key_cache(void) {
    if (!code_rt_core.key_cache) return;
    for (size_t i = 0; i < KEY_CACHE_PLACES; i++) code_rt_release(code_rt_core.key_cache[i]);
    free(code_rt_core.key_cache);
    code_rt_core.key_cache = NULL;
}

bool code_rt_builder_end_array(CodeRtBuilder *builder, size_t mark) {
    size_t count = builder->size - mark;
    if (count > CODE_RT_MAX_ELEMENTS) {
        code_rt_fail_too_many();
        return false;
    }
    CodeRtArray *a = code_rt_array_of_take(builder->items + mark, count, CODE_RT_LAYOUT_NONE);
    builder->size = mark;
    code_rt_builder_push(builder, code_rt_box_array(a));
    return true;
}

/* `pairs` has room for the object's entries. */
static CODE_RT_COLD CodeRtObject *merge_repeats_take(CodeRtObject *o, CodeRtValue *pairs) {
    const CodeRtShape *shape = o->shape;
    size_t count = 0;
    for (uint32_t i = 0; i < shape->size; i++)
        replace_slot(o, code_rt_find(shape, shape->keys[i]), code_rt_retain(code_rt_slots(o)[i]));
    for (uint32_t i = 0; i < shape->size; i++) {
        if (code_rt_find(shape, shape->keys[i]) != i) continue;
        pairs[2 * count] = code_rt_retain(shape->keys[i]);
        pairs[2 * count++ + 1] = code_rt_retain(code_rt_slots(o)[i]);
    }
    code_rt_release(code_rt_box_object(o));
    return code_rt_object_of_take(pairs, count);
}

bool code_rt_builder_end_object(CodeRtBuilder *builder, size_t mark, CodeRtRepeats repeats) {
    size_t count = (builder->size - mark) / 2;
    if (count > CODE_RT_MAX_ELEMENTS) {
        code_rt_fail_too_many();
        return false;
    }
    CodeRtObject *o = code_rt_object_of_take(builder->items + mark, count);
    if (repeats == CODE_RT_REPEATS_MERGED && code_rt_shape_repeats(o->shape))
        o = merge_repeats_take(o, builder->items + mark);
    builder->size = mark;
    code_rt_builder_push(builder, code_rt_box_object(o));
    return true;
}

CodeRtValue code_rt_builder_finish(CodeRtBuilder *builder) {
    CodeRtValue v = builder->items[--builder->size];
    code_rt_builder_discard(builder);
    return v;
}

void code_rt_builder_discard(CodeRtBuilder *builder) {
    while (builder->size) code_rt_release(builder->items[--builder->size]);
    if (builder->items != builder->first) free(builder->items);
    code_rt_builder_start(builder);
}
