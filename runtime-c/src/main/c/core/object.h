/* Objects: a shape, which holds the keys in order, and a slot for each key's value.
 *
 * A compiled shape is static data made for the keys that a program spells out. Any other is a
 * counted block, shared by copies and by like objects from one decoder, and extended in place while
 * one object holds it; so input never grows a global table.
 *
 * Inference relies on two rules. Setting or merging keys that an object already has keeps its
 * shape, unless that replaces the `_class` of a shape with a class. And when code_rt_set_take adds
 * a literal key to an object of a compiled shape, or code_rt_merge_take joins two, the result has
 * the compiled shape for its keys if there is one: with the class, if the first key is `_class` and
 * its value came from a shape with a class, and otherwise without. */
#ifndef CODE_RT_OBJECT_H
#define CODE_RT_OBJECT_H

#include "text.h"

#define CODE_RT_NO_HANDLER (-1)
#define CODE_RT_HANDLER_BY_NAME (-2)
#define CODE_RT_CACHE_WAYS 8

typedef struct CodeRtShape {
    /* Names this list of keys, or a longer one that starts with it, and is never reused: a compiled
     * shape's address, or an odd number. */
    union {
        uint64_t serial;
        uintptr_t address;
    };
    uint32_t size;
    /* The index of the class's handler, or CODE_RT_NO_HANDLER; without a class, ..._BY_NAME. */
    int32_t handler;
    /* In the compiled shape of a class, the String that the first slot always holds; else 0. */
    CODE_RT_STATIC_MEMBER(class_name);
    CodeRtValue *keys;
    /* Zero in a compiled shape. */
    uint32_t count;
    uint32_t capacity;
    uint32_t mask;                     /* of `index` */
    bool may_repeat;                   /* false only if no key occurs twice */
    bool repeats;                      /* true only if one does */
    uint8_t tagged;                    /* how many of the keys are in `tags` */
    uint8_t way;                       /* its place in each CodeRtFieldCache */
    uint64_t tags[2];                  /* a byte of the hash of each key of a small shape */
    struct CodeRtIndexEntry *index;    /* NULL until a large shape is searched */
    struct CodeRtDeletions *deletions; /* NULL unless keys were deleted in place */
} CodeRtShape;

#define CODE_RT_COMPILED_SHAPE(self, ordinal, key_count, handler_index, class_value, key_list)     \
    {                                                                                              \
        .address = (uintptr_t)(&(self)), .size = (key_count), .handler = (handler_index),          \
        class_value, .keys = (key_list), .way = (ordinal) % CODE_RT_CACHE_WAYS                     \
    }

/* The slots follow the header. */
typedef struct CodeRtObject {
    _Alignas(CodeRtValue) uint32_t count;
    uint32_t capacity; /* slots in the block */
    CodeRtShape *shape;
} CodeRtObject;

#define code_rt_as_object(v) ((CodeRtObject *)(uintptr_t)((CodeRtValue)(v)-CODE_RT_TAG_OBJECT))
#define code_rt_box_object(o) CODE_RT_BOX(CODE_RT_TAG_OBJECT, o)
#define code_rt_slots(o) ((CodeRtValue *)((o) + 1))

/* An object of a compiled shape of `size` keys. The caller fills every slot. */
CODE_RT_INLINE CodeRtObject *code_rt_record_new(CodeRtShape *shape, uint32_t size) {
    CodeRtObject *o = (CodeRtObject *)code_rt_allocate(sizeof *o + size * sizeof(CodeRtValue));
    o->count = 1;
    o->capacity = size;
    o->shape = shape;
    return o;
}

/* The same out of line. It consumes one value per key. */
CodeRtObject *code_rt_record_of_take(const CodeRtValue *values, CodeRtShape *shape);

/* Frees a dead object whose slots have been released. */
void code_rt_free_object(CodeRtObject *o);

/* Consumes `count` pairs of a String and a value, and keeps repeated keys. */
CodeRtObject *code_rt_object_of_take(const CodeRtValue *pairs, size_t count);

/* The position of the first entry with this key, which is a String, or -1. */
int64_t code_rt_search(const CodeRtShape *shape, CodeRtValue key);

/* Where a String was last found as a key. */
CODE_RT_INLINE uint32_t *code_rt_last_position(CodeRtValue key) {
    return code_rt_is_char(key) ? &code_rt_state.character_positions[code_rt_code_point(key) % 128]
                                : &code_rt_as_string(key)->position;
}

/* The same, at once for a String that is the very key at the position where it was last found. A
 * name or an id mostly is: it goes back to one table, or to like records. */
CODE_RT_INLINE int64_t code_rt_find(const CodeRtShape *shape, CodeRtValue key) {
    uint32_t position = *code_rt_last_position(key);
    if (position < shape->size && shape->keys[position] == key && !shape->may_repeat)
        return position;
    return code_rt_search(shape, key);
}

/* Where a key was found in a shape, or that it was not. */
typedef struct CodeRtFieldPlace {
    uint64_t serial;
    int32_t position;
    uint32_t most_keys; /* A shape that has grown past these may have gained the key. */
} CodeRtFieldPlace;

/* What one place in a program remembers of its key: a polymorphic inline cache. Shapes that were
 * defined or made one after another, as the variants of a record are, get different places. */
typedef struct CodeRtFieldCache {
    CodeRtFieldPlace last, places[CODE_RT_CACHE_WAYS];
} CodeRtFieldCache;

CODE_RT_INLINE bool code_rt_is_place_for(const CodeRtFieldPlace *place, const CodeRtShape *shape) {
    return shape->serial == place->serial && shape->size <= place->most_keys;
}

/* code_rt_find for the one key that the cache is for; inline and out of line. */
int64_t code_rt_find_and_cache(const CodeRtShape *shape, CodeRtValue key, CodeRtFieldCache *cache);

CODE_RT_INLINE int64_t code_rt_cached_find(const CodeRtShape *shape, CodeRtValue key,
                                           CodeRtFieldCache *cache) {
    const CodeRtFieldPlace *place = &cache->places[shape->way];
    if (CODE_RT_LIKELY(code_rt_is_place_for(place, shape))) return place->position;
    return code_rt_find_and_cache(shape, key, cache);
}

/* The same where the shape seldom changes. It need not wait to learn the shape's way. */
CODE_RT_INLINE int64_t code_rt_find_as_last(const CodeRtShape *shape, CodeRtValue key,
                                            CodeRtFieldCache *cache) {
    if (CODE_RT_LIKELY(code_rt_is_place_for(&cache->last, shape))) return cache->last.position;
    return code_rt_find_and_cache(shape, key, cache);
}

/* The value of that key, or null. */
CodeRtValue code_rt_cached_field_borrow(CodeRtObject *o, CodeRtValue key, CodeRtFieldCache *cache);

/* The same entries, in the same shape, in a block that nothing else holds. */
CodeRtObject *code_rt_object_unshare_take(CodeRtObject *o);

/* The same entries, in an Object whose slot at this position may be changed, and no other: a large
 * one whose shape is not compiled may be left shared with its shadow. */
CodeRtObject *code_rt_unshare_slot_take(CodeRtObject *o, int64_t position);

/* Replaces the first entry with this key or adds one. Consumes value too. */
CodeRtObject *code_rt_object_set_take(CodeRtObject *o, CodeRtValue key, CodeRtValue value);

/* The same for a key that it lacks. The caller has checked the size. */
CodeRtObject *code_rt_add_entry_take(CodeRtObject *o, CodeRtValue key, CodeRtValue value);

/* The same for the entry at a position, which is not the class. */
CodeRtObject *code_rt_set_slot_take(CodeRtObject *o, int64_t position, CodeRtValue value);

/* Gives the later entries of each key the value of its first. */
CodeRtObject *code_rt_set_repeats_take(CodeRtObject *o, const CodeRtValue *keys, size_t count);

/* Removes every entry with this key. In an unshared object it moves only the entries between that
 * one and the nearer end. */
CodeRtObject *code_rt_delete_take(CodeRtObject *o, CodeRtValue key);

/* a + b, in time proportional to b when a is unshared and repeats no key. */
CodeRtObject *code_rt_merge_take(CodeRtObject *a, CodeRtObject *b);

/* An Array of the keys, in order. */
struct CodeRtArray *code_rt_keys(const CodeRtObject *o);

/* The value of `_class`, or CODE_RT_ABSENT when v is not a particle. */
CodeRtValue code_rt_class_borrow(CodeRtValue v);

bool code_rt_is_of_class(CodeRtValue v, CodeRtValue class_name);

/* The index in code_rt_program.handlers for v's class, or CODE_RT_NO_HANDLER. v is any value. */
int32_t code_rt_handler_of(CodeRtValue v);
int32_t code_rt_handler_named(CodeRtValue class_name);

#endif
