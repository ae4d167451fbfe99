/* Deleting entries from Objects. The entries stay in order and without gaps, so those on the nearer
 * side move up. When that is the front, the object's header moves along with them. */
#include "private.h"

/* A smaller object moves its later entries instead. */
enum { SMALLEST_SHORTENED = 64 };

/* Where an object whose header has moved keeps the number of slots that it has passed. */
CODE_RT_INLINE CodeRtValue *skipped_slots(CodeRtObject *o) {
    return (CodeRtValue *)o - 1;
}

static void free_shortened_object(CodeRtObject *o) {
    size_t skipped = (size_t)*skipped_slots(o);
    code_rt_deallocate((CodeRtValue *)o - skipped,
                       object_block_bytes(skipped + (o->capacity & ~SHORTENED_OBJECT)));
}

/* Takes a key out of the index, and closes the gap in its run of places. Returns its ordinal. */
static uint32_t unindex_key(CodeRtShape *shape, CodeRtValue key) {
    IndexEntry *index = shape->index;
    uint32_t gap = (uint32_t)(probe_index(shape, key, fingerprint_of(key)) - index),
             ordinal = index[gap].ordinal;
    for (uint32_t next = (gap + 1) & shape->mask; index[next].ordinal;
         next = (next + 1) & shape->mask) {
        uint32_t home = home_of((Fingerprint){index[next].head, index[next].tail});
        if (((next - home) & shape->mask) < ((next - gap) & shape->mask)) continue;
        index[gap] = index[next];
        gap = next;
    }
    index[gap] = (IndexEntry){0};
    return ordinal;
}

static void note_deletion(CodeRtShape *shape, uint32_t ordinal, bool was_last) {
    if (!shape->deletions) shape->deletions = code_rt_calloc(1, sizeof *shape->deletions);
    Deletions *deletions = shape->deletions;
    uint32_t before = deleted_before(deletions, ordinal);
    if (was_last) {
        deletions->count = before; /* The next key to be added can have its ordinal. */
        return;
    }
    if (deletions->count == deletions->capacity)
        deletions->ordinals =
            code_rt_grow_list(deletions->ordinals, NULL, &deletions->capacity, sizeof ordinal);
    memmove(deletions->ordinals + before + 1, deletions->ordinals + before,
            (deletions->count++ - before) * sizeof ordinal);
    deletions->ordinals[before] = ordinal;
}

/* The object and its shape are unshared, and no key occurs twice. */
static CodeRtObject *remove_entry_take(CodeRtObject *o, size_t position) {
    CodeRtShape *shape = o->shape;
    CodeRtValue key = shape->keys[position], value = code_rt_slots(o)[position];
    size_t after = shape->size - 1 - position;
    /* Generated code frees an object of a compiled shape itself, so one must never come to that. */
    size_t smallest = larger_size(SMALLEST_SHORTENED, shape_tables()->largest + 1);
    if (shape->index) note_deletion(shape, unindex_key(shape, key), after == 0);
    if (position < after && shape->deletions && shape->size > smallest) {
        CodeRtValue skipped = o->capacity & SHORTENED_OBJECT ? *skipped_slots(o) : 0;
        memmove(shape->keys + 1, shape->keys, position * sizeof key);
        shape->keys++;
        shape->capacity--;
        shape->deletions->skipped_keys++;
        o = memmove((CodeRtValue *)o + 1, o, object_block_bytes(position));
        o->capacity = (o->capacity - 1) | SHORTENED_OBJECT;
        *skipped_slots(o) = skipped + 1;
    } else {
        memmove(shape->keys + position, shape->keys + position + 1, after * sizeof key);
        memmove(code_rt_slots(o) + position, code_rt_slots(o) + position + 1, after * sizeof value);
    }
    shape->size--;
    remove_tag(shape, position);
    shape->serial = new_serial();

    if (shape->deletions && shape->deletions->count > shape->mask / 8) settle_deletions(shape);
    if (o->capacity & SHORTENED_OBJECT && shape->size < smallest)
        o = move_object_take(o, shape->size);
    code_rt_release(key);
    code_rt_release(value);
    return o;
}

/* It borrows o, in which some key occurs twice. */
static CodeRtObject *without_repeated_key(CodeRtObject *o, CodeRtValue key) {
    CodeRtObject *kept = new_object_take(new_shape((KeyList){0}, o->shape->size), o->shape->size);
    for (uint32_t i = 0; i < o->shape->size; i++) {
        if (same_string(o->shape->keys[i], key)) continue;
        code_rt_slots(kept)[kept->shape->size] = code_rt_retain(code_rt_slots(o)[i]);
        append_key(kept->shape, o->shape->keys[i]);
    }
    kept->shape->may_repeat = true;
    return kept;
}

CodeRtObject *code_rt_delete_take(CodeRtObject *o, CodeRtValue key) {
    int64_t position = code_rt_find(o->shape, key);
    if (position < 0) return o;
    if (code_rt_shape_repeats(o->shape)) {
        CodeRtObject *kept = without_repeated_key(o, key);
        code_rt_release(code_rt_box_object(o));
        return kept;
    }
    CodeRtValue v = code_rt_box_object(o);
    Pair *pair = begin_edit_take(&v, 0);
    if (pair) {
        forget_in_shadow(pair, v, (size_t)position, (size_t)position + 1);
        log_edit(pair, key, DELETED); /* The key may be held only by its entry. */
    }
    o = code_rt_object_unshare_take(code_rt_as_object(v));
    o->shape = unshare_shape_take(o->shape, 0);
    o = remove_entry_take(o, (size_t)position);
    if (pair) finish_edit(pair, code_rt_box_object(o));
    return o;
}
