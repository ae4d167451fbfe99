/* One shape: finding a key in it, and making and extending the counted kind. */
#include "private.h"

/* Up to this many keys are found by their tags; a larger shape is given an index when first
 * searched, and keeps it at most half full. */
enum { UNINDEXED_KEYS = 16 };

static CODE_RT_DEFINE_LITERAL(class_literal, 6, "_class");
const CodeRtStatic code_rt_static_class_key =
    CODE_RT_STATIC_BOX(CODE_RT_TAG_LITERAL, &class_literal);

CODE_RT_INLINE bool is_class_key(CodeRtValue key) {
    return same_string(key, code_rt_class_key);
}

/* What the index knows of a key. It is the whole of a short key, so that finding one does not visit
 * its String, which is likely to be far from the cache; and a longer key's hash. */
typedef struct Fingerprint {
    uint64_t head;
    uint32_t tail; /* three more bytes and the size, or else one of the marks below */
} Fingerprint;

enum { LONGEST_WHOLE_KEY = 11, CHARACTER_MARK = 1 << 28, LONG_KEY_MARK = 2 << 28 };

typedef struct CodeRtIndexEntry {
    uint64_t head;
    uint32_t tail;
    uint32_t ordinal; /* the key's position + 1 if none has been deleted, or 0 in an empty place */
} IndexEntry;

/* Deleting a key does not renumber the later ones at once. */
typedef struct CodeRtDeletions {
    uint32_t skipped_keys; /* the places in the block before `keys` */
    uint32_t count;
    uint32_t searches; /* since the index was last renumbered */
    size_t capacity;
    uint32_t *ordinals; /* those deleted, in order */
} Deletions;

static CODE_RT_OUT_OF_LINE uint32_t deleted_before(const Deletions *deletions, uint32_t ordinal) {
    const uint32_t *first = deletions->ordinals;
    uint32_t count = deletions->count;
    if (!count || first[count - 1] < ordinal) return count;
    /* It halves without a branch, which would be unpredictable. */
    for (; count > 1; count -= count / 2) first += first[count / 2 - 1] < ordinal ? count / 2 : 0;
    return (uint32_t)(first - deletions->ordinals) + (*first < ordinal);
}

CODE_RT_INLINE uint32_t position_of(const CodeRtShape *shape, uint32_t ordinal) {
    return ordinal - 1 -
           (CODE_RT_UNLIKELY(shape->deletions) ? deleted_before(shape->deletions, ordinal) : 0);
}

/* Makes each ordinal in the index its key's position + 1. An empty place keeps its 0. */
static void renumber_index(CodeRtShape *shape, const Deletions *deletions) {
    size_t ordinals = 1 + (size_t)shape->size + deletions->count;
    size_t bytes = code_rt_whole_words(ordinals * sizeof(uint32_t));
    uint32_t *renumbered = code_rt_allocate(bytes);
    for (uint32_t deleted = 0, ordinal = 0; deleted <= deletions->count; deleted++) {
        size_t end = deleted < deletions->count ? deletions->ordinals[deleted] : ordinals;
        for (; ordinal < end; ordinal++) renumbered[ordinal] = ordinal - deleted;
    }
    IndexEntry *index = shape->index;
    for (size_t i = 0, mask = shape->mask; i <= mask; i++)
        index[i].ordinal = renumbered[index[i].ordinal];
    code_rt_deallocate(renumbered, bytes);
}

/* Makes each ordinal its key's position + 1 again, and `keys` the start of its block. */
static void settle_deletions(CodeRtShape *shape) {
    Deletions *deletions = shape->deletions;
    if (!deletions) return;
    if (shape->index && deletions->count) renumber_index(shape, deletions);
    shape->keys = memmove(shape->keys - deletions->skipped_keys, shape->keys,
                          shape->size * sizeof *shape->keys);
    shape->capacity += deletions->skipped_keys;
    shape->deletions = NULL;
    free(deletions->ordinals);
    free(deletions);
}

CODE_RT_INLINE bool is_long_key(CodeRtValue key) {
    return !code_rt_is_char(key) && code_rt_as_string(key)->size > LONGEST_WHOLE_KEY;
}

CODE_RT_INLINE Fingerprint fingerprint_of(CodeRtValue key) {
    if (code_rt_is_char(key)) return (Fingerprint){key, CHARACTER_MARK};
    if (is_long_key(key)) return (Fingerprint){hash_of(key), LONG_KEY_MARK};
    uint32_t size = code_rt_as_string(key)->size;
    const char *bytes = code_rt_own_bytes(code_rt_as_string(key));
    /* Sizes vary unpredictably, so there is no branch on whether the text has a second word. */
    uint64_t last = load_word(bytes + (size & 8)) & ~(UINT64_MAX << (size & 7) * 8);
    uint64_t has_two = -(uint64_t)(size >> 3);
    return (Fingerprint){(load_word(bytes) & has_two) | (last & ~has_two),
                         (uint32_t)(last & has_two) | size << 24};
}

CODE_RT_INLINE uint32_t home_of(Fingerprint print) {
    return finish_hash(print.tail, print.head);
}

/* The place in the index that holds this key, or the empty one where it would go. */
CODE_RT_INLINE IndexEntry *probe_index(const CodeRtShape *shape, CodeRtValue key,
                                       Fingerprint print) {
    bool is_long = is_long_key(key);
    for (uint32_t i = home_of(print);; i++) {
        IndexEntry *place = &shape->index[i & shape->mask];
        if (place->head == print.head && place->tail == print.tail &&
            (!is_long || same_string(shape->keys[position_of(shape, place->ordinal)], key)))
            return place;
        if (!place->ordinal) return place;
    }
}

CODE_RT_INLINE void note_repeat(CodeRtShape *shape) {
    shape->may_repeat = shape->repeats = true;
}

/* A repeated key stays out of the index, so that its first entry is the one found. */
static void index_key(CodeRtShape *shape, uint32_t position) {
    Fingerprint print = fingerprint_of(shape->keys[position]);
    IndexEntry *place = probe_index(shape, shape->keys[position], print);
    if (place->ordinal)
        note_repeat(shape);
    else
        *place = (IndexEntry){print.head, print.tail,
                              position + 1 + (shape->deletions ? shape->deletions->count : 0)};
}

CODE_RT_INLINE size_t index_bytes(const CodeRtShape *shape) {
    return ((size_t)shape->mask + 1) * sizeof *shape->index;
}

static void free_index(CodeRtShape *shape) {
    code_rt_deallocate(shape->index, index_bytes(shape));
    shape->index = NULL;
}

static CODE_RT_OUT_OF_LINE void build_index(CodeRtShape *shape) {
    size_t places = 4 * UNINDEXED_KEYS;
    while (places < 2 * (size_t)shape->size) places *= 2;
    shape->mask = (uint32_t)(places - 1);
    shape->index = code_rt_allocate_zeroed(index_bytes(shape));
    shape->may_repeat = shape->repeats = false;
    for (uint32_t i = 0; i < shape->size; i++) index_key(shape, i);
    if (!shape->count) add_pointer(&code_rt_core.indexed_shapes, shape);
}

/* The index holds the fingerprints, so growing it does not visit the keys. */
static void double_index(CodeRtShape *shape) {
    size_t places = (size_t)shape->mask + 1, mask = 2 * places - 1;
    IndexEntry *index = code_rt_allocate_zeroed(2 * index_bytes(shape));
    for (size_t i = 0; i < places; i++) {
        IndexEntry entry = shape->index[i];
        if (!entry.ordinal) continue;
        size_t place = home_of((Fingerprint){entry.head, entry.tail});
        while (index[place & mask].ordinal) place++;
        index[place & mask] = entry;
    }
    free_index(shape);
    shape->index = index;
    shape->mask = (uint32_t)mask;
}

/* Never 0, which marks a place that has no key. */
CODE_RT_INLINE uint64_t tag_of(CodeRtValue key) {
    return (code_rt_is_char(key) ? code_rt_code_point(key) : hash_of(key)) % 128 + 128;
}

/* Compares eight tags at once, so that it takes no branch for each key. */
CODE_RT_INLINE int64_t find_by_tag(const CodeRtShape *shape, CodeRtValue key) {
    char tag = (char)tag_of(key);
    for (uint32_t first = 0; first < shape->tagged; first += 8) {
        uint64_t matches = bytes_equal_to(shape->tags[first / 8], tag);
        for (; matches; matches &= matches - 1) {
            uint32_t position = first + (uint32_t)__builtin_ctzll(matches) / 8;
            if (same_string(shape->keys[position], key))
                return *code_rt_last_position(key) = position;
        }
    }
    return -1;
}

CODE_RT_INLINE void tag_next_key(CodeRtShape *shape) {
    uint32_t position = shape->tagged++;
    shape->tags[position / 8] |= tag_of(shape->keys[position]) << position % 8 * 8;
}

/* For a shape that has just lost the key at this position. */
static void remove_tag(CodeRtShape *shape, size_t position) {
    if (position >= shape->tagged) return;
    uint8_t *tags = (uint8_t *)shape->tags;
    memmove(tags + position, tags + position + 1, --shape->tagged - position);
    tags[shape->tagged] = 0;
}

/* Gives a shape what its searches rely on, and so settles whether it repeats a key. */
static CODE_RT_OUT_OF_LINE void prepare_for_search(CodeRtShape *shape) {
    if (shape->size > UNINDEXED_KEYS) {
        build_index(shape);
        return;
    }
    shape->tagged = shape->tags[0] = shape->tags[1] = 0;
    shape->may_repeat = shape->repeats = false;
    while (shape->tagged < shape->size) {
        if (find_by_tag(shape, shape->keys[shape->tagged]) >= 0) note_repeat(shape);
        tag_next_key(shape);
    }
}

bool code_rt_shape_repeats(const CodeRtShape *shape) {
    if (shape->may_repeat != shape->repeats) prepare_for_search((CodeRtShape *)shape);
    return shape->repeats;
}

static CODE_RT_OUT_OF_LINE int64_t prepare_and_search(const CodeRtShape *shape, CodeRtValue key) {
    prepare_for_search((CodeRtShape *)shape);
    return code_rt_search(shape, key);
}

/* Enough searches pay for renumbering the index, which spares the later ones the detour. */
static CODE_RT_OUT_OF_LINE int64_t note_found_after_deletions(const CodeRtShape *shape,
                                                              CodeRtValue key, uint32_t ordinal) {
    Deletions *deletions = shape->deletions;
    uint32_t position = position_of(shape, ordinal);
    if (deletions->count && ++deletions->searches > shape->mask / 8) {
        renumber_index((CodeRtShape *)shape, deletions);
        deletions->count = deletions->searches = 0;
    }
    return *code_rt_last_position(key) = position;
}

CODE_RT_INLINE int64_t find_in_index(const CodeRtShape *shape, CodeRtValue key) {
    uint32_t ordinal = probe_index(shape, key, fingerprint_of(key))->ordinal;
    if (!ordinal) return -1;
    if (CODE_RT_UNLIKELY(shape->deletions)) return note_found_after_deletions(shape, key, ordinal);
    return *code_rt_last_position(key) = ordinal - 1;
}

/* An equal key is often where this one was last found. That of a new String is 0, which is seldom
 * right. */
static CODE_RT_OUT_OF_LINE int64_t find_long_key(const CodeRtShape *shape, CodeRtValue key) {
    uint32_t position = code_rt_as_string(key)->position;
    if (position && position < shape->size && !shape->may_repeat &&
        same_string(shape->keys[position], key))
        return position;
    return find_in_index(shape, key);
}

static CODE_RT_OUT_OF_LINE int64_t search_tags(const CodeRtShape *shape, CodeRtValue key) {
    return shape->tagged == shape->size ? find_by_tag(shape, key) : prepare_and_search(shape, key);
}

/* A name that was read from input, such as a column's, is sought in one like record after another.
 * It has a hash from the first of those searches. */
static CODE_RT_OUT_OF_LINE int64_t find_without_index(const CodeRtShape *shape, CodeRtValue key) {
    if (code_rt_is_char(key)) return search_tags(shape, key);
    const CodeRtString *name = code_rt_as_string(key);
    if (name->hash && name->position < shape->size && name->size < 16 && !shape->may_repeat) {
        CodeRtValue there = shape->keys[name->position];
        if (!code_rt_is_char(there) && code_rt_as_string(there)->size == name->size &&
            same_short_text(code_rt_as_string(there), name, name->size))
            return name->position;
    }
    return search_tags(shape, key);
}

/* Whatever needs a call is in a function apart, so that the usual searches save no registers. */
CODE_RT_OUT_OF_LINE int64_t code_rt_search(const CodeRtShape *shape, CodeRtValue key) {
    if (!shape->index) return find_without_index(shape, key);
    return is_long_key(key) ? find_long_key(shape, key) : find_in_index(shape, key);
}

int64_t code_rt_find_and_cache(const CodeRtShape *shape, CodeRtValue key, CodeRtFieldCache *cache) {
    CodeRtFieldPlace *place = &cache->places[shape->way];
    if (!code_rt_is_place_for(place, shape)) {
        int64_t position = code_rt_find(shape, key);
        cache->last = *place = (CodeRtFieldPlace){shape->serial, (int32_t)position,
                                                  position < 0 ? shape->size : UINT32_MAX};
    }
    return place->position;
}

/* Keys that lie `stride` values apart, as they do when each is followed by its value. */
typedef struct KeyList {
    const CodeRtValue *first;
    size_t count, stride;
} KeyList;

static KeyList keys_of_shape(const CodeRtShape *shape) {
    return (KeyList){shape->keys, shape->size, 1};
}

CODE_RT_INLINE uint64_t new_serial(void) {
    return 2 * code_rt_core.shapes_made++ + 1;
}

/* A counted shape that nothing else holds, with room for `extra` more keys. */
static CodeRtShape *new_shape(KeyList keys, size_t extra) {
    size_t capacity = larger_size(keys.count + extra, extra ? 4 : 1);
    CodeRtShape *shape = code_rt_allocate(sizeof *shape);
    uint64_t serial = new_serial();
    *shape = (CodeRtShape){.serial = serial,
                           .size = (uint32_t)keys.count,
                           .handler = CODE_RT_HANDLER_BY_NAME,
                           .keys = code_rt_allocate(capacity * sizeof(CodeRtValue)),
                           .count = 1,
                           .capacity = (uint32_t)capacity,
                           .way = code_rt_core.shapes_made % CODE_RT_CACHE_WAYS,
                           .may_repeat = keys.count > 1};
    for (size_t i = 0; i < keys.count; i++)
        shape->keys[i] = code_rt_retain(keys.first[i * keys.stride]);
    return shape;
}

/* The same keys, without a class, in a counted shape that nothing else holds. */
static CodeRtShape *unshare_shape_take(CodeRtShape *shape, size_t extra) {
    if (shape->count == 1) return shape;
    settle_deletions(shape);
    CodeRtShape *copy = new_shape(keys_of_shape(shape), extra);
    copy->may_repeat = shape->may_repeat;
    copy->repeats = shape->repeats;
    copy->tagged = shape->tagged;
    memcpy(copy->tags, shape->tags, sizeof copy->tags);
    if (shape->index) {
        copy->index =
            memcpy(code_rt_allocate(index_bytes(shape)), shape->index, index_bytes(shape));
        copy->mask = shape->mask;
    }
    code_rt_shape_release(shape);
    return copy;
}

/* Extends an unshared counted shape. The caller sees to `repeats` if the key may be there. */
static void append_key(CodeRtShape *shape, CodeRtValue key) {
    if (shape->size == shape->capacity && shape->deletions &&
        shape->deletions->skipped_keys > shape->size / 2)
        settle_deletions(shape);
    if (shape->size == shape->capacity) {
        settle_deletions(shape);
        size_t bytes = shape->capacity * sizeof key;
        shape->keys = code_rt_reallocate(shape->keys, bytes, 2 * bytes);
        shape->capacity *= 2;
    }
    *code_rt_last_position(key) = shape->size;
    shape->keys[shape->size++] = code_rt_retain(key);
    if (!shape->index) {
        if (shape->size <= UNINDEXED_KEYS && shape->tagged == shape->size - 1) tag_next_key(shape);
        return;
    }
    if (shape->size - 1 > shape->mask / 2) double_index(shape);
    index_key(shape, shape->size - 1);
}

CODE_RT_OUT_OF_LINE void code_rt_shape_destroy(CodeRtShape *shape) {
    if (shape->index) free_index(shape);
    if (shape->deletions) settle_deletions(shape);
    for (uint32_t i = 0; i < shape->size; i++) code_rt_release(shape->keys[i]);
    code_rt_deallocate(shape->keys, shape->capacity * sizeof(CodeRtValue));
    code_rt_deallocate(shape, sizeof *shape);
}
