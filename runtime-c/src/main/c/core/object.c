/* Objects: making, copying and setting them, under the rules of object.h. */
#include "private.h"

/* An object that gains more keys than this, one at a time, is taken for a dictionary. */
enum { RECORD_KEYS = 16 };

/* A record that gains one field often gains another. */
enum { SPARE_SLOTS = 2 };

/* Consumes the shape. The caller fills the slots. */
CODE_RT_INLINE CodeRtObject *new_object_take(CodeRtShape *shape, size_t capacity) {
    CodeRtObject *o = code_rt_allocate(object_block_bytes(capacity));
    *o = (CodeRtObject){1, (uint32_t)capacity, shape};
    return o;
}

/* Where the shape has a class, the first slot holds that very String and not an equal one. */
CODE_RT_INLINE void settle_class(CodeRtObject *o) {
    if (!o->shape->class_name) return;
    code_rt_release(code_rt_slots(o)[0]);
    code_rt_slots(o)[0] = o->shape->class_name;
}

CodeRtObject *code_rt_record_of_take(const CodeRtValue *values, CodeRtShape *shape) {
    CodeRtObject *o = new_object_take(shape, shape->size);
    for (uint32_t i = 0; i < shape->size; i++) code_rt_slots(o)[i] = values[i];
    return o;
}

CodeRtObject *code_rt_object_in_shape_take(const CodeRtValue *values, CodeRtShape *shape) {
    CodeRtObject *o = code_rt_record_of_take(values, code_rt_shape_retain(shape));
    settle_class(o);
    return o;
}

CodeRtObject *code_rt_object_of_take(const CodeRtValue *pairs, size_t count) {
    CodeRtShape *shape = shape_for_keys((KeyList){pairs, count, 2}, count ? pairs[1] : 0);
    CodeRtObject *o = new_object_take(shape, count);
    for (size_t i = 0; i < count; i++) {
        code_rt_release(pairs[2 * i]);
        code_rt_slots(o)[i] = pairs[2 * i + 1];
    }
    settle_class(o);
    return o;
}

static inline CodeRtObject *copy_object(const CodeRtObject *o, size_t extra) {
    size_t size = o->shape->size;
    CodeRtObject *copy = new_object_take(code_rt_shape_retain(o->shape), size + extra);
    for (size_t i = 0; i < size; i++) code_rt_slots(copy)[i] = code_rt_retain(code_rt_slots(o)[i]);
    return copy;
}

CODE_RT_INLINE CodeRtObject *copy_shared_object_take(CodeRtObject *o, size_t extra) {
    o->count--;
    return copy_object(o, extra);
}

CodeRtObject *code_rt_object_unshare_take(CodeRtObject *o) {
    drop_shadow(code_rt_box_object(o));
    return o->count == 1 ? o : copy_shared_object_take(o, 0);
}

CodeRtObject *code_rt_unshare_slot_take(CodeRtObject *o, int64_t position) {
    CodeRtValue v = code_rt_box_object(o);
    if (may_have_shadow(v)) return code_rt_as_object(edit_part_take(v, position));
    return o->count == 1 ? o : copy_shared_object_take(o, 0);
}

/* The same entries of an unshared object, in a new block. */
static CodeRtObject *move_object_take(CodeRtObject *o, size_t capacity) {
    CodeRtObject *moved = new_object_take(code_rt_shape_retain(o->shape), capacity);
    code_rt_copy_bytes((char *)code_rt_slots(moved), (const char *)code_rt_slots(o),
                       o->shape->size * sizeof(CodeRtValue));
    free_object(o);
    return moved;
}

/* The same entries, unshared, with slots for `extra` more. */
static CodeRtObject *prepare_object_take(CodeRtObject *o, size_t extra) {
    size_t size = o->shape->size;
    /* An object that starts as `{}` would soon outgrow a block of just the right size. */
    if (o->count > 1) return copy_shared_object_take(o, larger_size(extra, size ? 0 : 4));
    if (size + extra <= (o->capacity & ~SHORTENED_OBJECT)) return o;
    if (o->capacity & SHORTENED_OBJECT) return move_object_take(o, 2 * size + extra);
    size_t capacity = larger_size(size + extra, larger_size(2 * size, 4));
    o = code_rt_reallocate(o, object_block_bytes(o->capacity), object_block_bytes(capacity));
    o->capacity = (uint32_t)capacity;
    return o;
}

CODE_RT_INLINE void replace_slot(CodeRtObject *o, int64_t position, CodeRtValue value) {
    CodeRtValue old = code_rt_slots(o)[position];
    code_rt_slots(o)[position] = value;
    code_rt_release(old);
}

/* Moves an unshared object out of a shape whose class it has lost. */
static CODE_RT_OUT_OF_LINE void change_class(CodeRtObject *o, CodeRtValue class_name) {
    o->shape = shape_for_keys(keys_of_shape(o->shape), class_name);
}

static CodeRtShape *extend_shape_take(CodeRtShape *shape, CodeRtValue key) {
    shape = unshare_shape_take(shape, 1);
    append_key(shape, key);
    return shape;
}

/* The shape with one more key. Objects that gain a key which the program spells out tend to come
 * in numbers, so they share the result. One that gains a computed key keeps it to extend again,
 * unless another has just gone the same way. */
static CodeRtShape *add_key_take(CodeRtShape *shape, CodeRtValue key) {
    bool is_built = code_rt_is_counted(key), is_small = shape->size < RECORD_KEYS;
    if (shape->count == 1 || (is_built && !is_small)) return extend_shape_take(shape, key);
    uint64_t added = is_built ? CODE_RT_NUMBER_BITS + hash_of(key) : key;
    Transition *known = transition_place(shape, added);
    if (is_transition(known, shape, added) &&
        (!is_built || same_string(known->to->keys[shape->size], key))) {
        *code_rt_last_position(key) = shape->size;
        code_rt_shape_release(shape);
        return code_rt_shape_retain(known->to);
    }
    bool recurs = is_small && (!(is_built || code_rt_is_char(key)) || misses_again(shape, added));
    if (is_built && !recurs) return extend_shape_take(shape, key);
    Transition made = {shape->serial, shape->size, added, NULL};
    CodeRtValue class_name = shape->class_name;
    made.to = prefer_compiled_take(extend_shape_take(shape, key), class_name);
    if (recurs || !made.to->count) remember_transition(known, made);
    return made.to;
}

static CODE_RT_OUT_OF_LINE CodeRtObject *add_any_entry_take(CodeRtObject *o, CodeRtValue key,
                                                            CodeRtValue value) {
    CodeRtValue v = code_rt_box_object(o);
    Pair *pair = begin_edit_take(&v, 1);
    o = prepare_object_take(code_rt_as_object(v), 1);
    code_rt_slots(o)[o->shape->size] = value;
    o->shape = add_key_take(o->shape, key);
    if (pair) finish_part(pair, code_rt_box_object(o), o->shape->size - 1);
    return o;
}

/* A record mostly gains a field that others of its shape have gained before it. */
CODE_RT_OUT_OF_LINE CodeRtObject *code_rt_add_entry_take(CodeRtObject *o, CodeRtValue key,
                                                         CodeRtValue value) {
    const CodeRtShape *from = o->shape;
    if (from->count || !from->size || !code_rt_core.shape_tables)
        return add_any_entry_take(o, key, value);
    const Transition *known = transition_place(from, key);
    if (!is_transition(known, from, key) || known->to->count)
        return add_any_entry_take(o, key, value);
    uint32_t size = from->size;
    if (o->count > 1) {
        o = copy_shared_object_take(o, SPARE_SLOTS);
    } else if (o->capacity == size) {
        o = move_object_take(o, size + SPARE_SLOTS);
    }
    code_rt_slots(o)[size] = value;
    o->shape = known->to;
    return o;
}

CodeRtObject *code_rt_object_set_take(CodeRtObject *o, CodeRtValue key, CodeRtValue value) {
    int64_t position = code_rt_find(o->shape, key);
    if (position < 0) return code_rt_add_entry_take(o, key, value);
    o = code_rt_unshare_slot_take(o, position);
    if (CODE_RT_UNLIKELY(position == 0 && o->shape->class_name)) change_class(o, 0);
    replace_slot(o, position, value);
    return o;
}

CodeRtObject *code_rt_set_slot_take(CodeRtObject *o, int64_t position, CodeRtValue value) {
    o = code_rt_unshare_slot_take(o, position);
    replace_slot(o, position, value);
    return o;
}

CodeRtObject *code_rt_set_repeats_take(CodeRtObject *o, const CodeRtValue *keys, size_t count) {
    if (!code_rt_shape_repeats(o->shape)) return o;
    o = code_rt_object_unshare_take(o);
    for (size_t k = 0; k < count; k++) {
        int64_t first = code_rt_find(o->shape, keys[k]);
        for (int64_t i = first + 1; i < o->shape->size; i++)
            if (same_string(o->shape->keys[i], keys[k]))
                replace_slot(o, i, code_rt_retain(code_rt_slots(o)[first]));
    }
    return o;
}

CodeRtArray *code_rt_keys(const CodeRtObject *o) {
    for (uint32_t i = 0; i < o->shape->size; i++) code_rt_retain(o->shape->keys[i]);
    return code_rt_array_of_take(o->shape->keys, o->shape->size, CODE_RT_LAYOUT_BOXED);
}

static CodeRtValue entry_borrow(CodeRtValue v, CodeRtValue key) {
    if (!code_rt_is_object(v)) return CODE_RT_ABSENT;
    int64_t position = code_rt_find(code_rt_as_object(v)->shape, key);
    return position < 0 ? CODE_RT_ABSENT : code_rt_slots(code_rt_as_object(v))[position];
}

CodeRtValue code_rt_cached_field_borrow(CodeRtObject *o, CodeRtValue key, CodeRtFieldCache *cache) {
    int64_t position = code_rt_cached_find(o->shape, key, cache);
    return position < 0 ? CODE_RT_NULL : code_rt_slots(o)[position];
}

CodeRtValue code_rt_get_borrow(CodeRtValue v, const char *name) {
    CodeRtValue key = code_rt_string(name, strlen(name)), value = entry_borrow(v, key);
    code_rt_release(key);
    return value;
}

CodeRtValue code_rt_class_borrow(CodeRtValue v) {
    if (code_rt_is_object(v) && code_rt_as_object(v)->shape->class_name)
        return code_rt_as_object(v)->shape->class_name;
    return entry_borrow(v, code_rt_class_key);
}

bool code_rt_is_of_class(CodeRtValue v, CodeRtValue class_name) {
    return code_rt_is_text(code_rt_class_borrow(v), class_name);
}

int32_t code_rt_handler_of(CodeRtValue v) {
    if (!code_rt_is_object(v)) return CODE_RT_NO_HANDLER;
    int32_t handler = code_rt_as_object(v)->shape->handler;
    if (handler != CODE_RT_HANDLER_BY_NAME) return handler;
    return code_rt_handler_named(entry_borrow(v, code_rt_class_key));
}

int32_t code_rt_handler_named(CodeRtValue name) {
    if (!code_rt_is_string(name)) return CODE_RT_NO_HANDLER;
    code_rt_core.handlers.keys = (CodeRtValue *)code_rt_program.handlers;
    code_rt_core.handlers.size = code_rt_program.handler_count;
    return (int32_t)code_rt_find(&code_rt_core.handlers, name);
}
