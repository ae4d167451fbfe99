/* A hash set of values under the language's `=`. A value's hash is the sum of a term for each part,
 * made from the part and the path to it. A sum ignores the order of an Object's fields, as `=`
 * does, and lets the parts be visited from a work list instead of by recursion. */
#include "unique.h"

#include <stdlib.h>

typedef struct Part {
    CodeRtValue value;
    uint64_t path;
} Part;

typedef struct Hasher {
    uint64_t seed;
    Part *containers; /* still to be opened */
    size_t size, capacity;
    uint64_t sum;
    bool met_nan;
} Hasher;

typedef struct Slot {
    uint32_t hash;
    uint32_t position; /* plus one, so that zero is a free slot */
} Slot;

static uint64_t mix(uint64_t path, uint64_t step) {
    uint64_t h = (path ^ step) * UINT64_C(0x9e3779b97f4a7c15);
    h = (h ^ h >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return h ^ h >> 32;
}

static void add_part(Hasher *hasher, CodeRtValue value, uint64_t path) {
    uint64_t word = value;
    if (code_rt_is_number(value)) {
        double n = code_rt_as_number(value);
        hasher->met_nan |= n != n;
        word = code_rt_number(n + 0.0);
    } else if (code_rt_is_string(value)) {
        word = code_rt_string_hash(value);
    } else if (code_rt_is_container(value)) {
        if (hasher->size == hasher->capacity)
            hasher->containers =
                code_rt_grow_list(hasher->containers, NULL, &hasher->capacity, sizeof(Part));
        hasher->containers[hasher->size++] = (Part){code_rt_retain(value), path};
        word = code_rt_is_array(value) ? CODE_RT_TAG_ARRAY : CODE_RT_TAG_OBJECT;
    }
    hasher->sum += mix(path, word);
}

static void open_container(Hasher *hasher, Part container) {
    if (code_rt_is_array(container.value)) {
        const CodeRtArray *array = code_rt_as_array(container.value);
        for (uint32_t i = 0; i < array->length; i++)
            add_part(hasher, code_rt_element_borrow(array, i), mix(container.path, i));
        return;
    }
    CodeRtObject *object = code_rt_as_object(container.value);
    for (uint32_t i = 0; i < object->shape->size; i++) {
        uint64_t path = mix(container.path, code_rt_string_hash(object->shape->keys[i]));
        add_part(hasher, code_rt_slots(object)[i], path);
    }
}

static uint32_t hash_value(Hasher *hasher, CodeRtValue value) {
    hasher->sum = 0;
    hasher->met_nan = false;
    add_part(hasher, value, hasher->seed);
    while (hasher->size > 0) {
        Part container = hasher->containers[--hasher->size];
        open_container(hasher, container);
        code_rt_release(container.value);
    }
    return (uint32_t)hasher->sum;
}

/* Adds the element to the set unless an equal one is there, and says whether it did. */
static bool add_if_new(Slot *slots, size_t mask, const CodeRtArray *array, uint32_t position,
                       uint32_t hash) {
    size_t at = hash & mask;
    for (; slots[at].position; at = (at + 1) & mask) {
        if (slots[at].hash != hash) continue;
        if (code_rt_equal(code_rt_element_borrow(array, slots[at].position - 1),
                          code_rt_element_borrow(array, position)))
            return false;
    }
    slots[at] = (Slot){hash, position + 1};
    return true;
}

size_t code_rt_unique_positions(const CodeRtArray *array, uint32_t *positions) {
    size_t slot_count = 8, kept = 0;
    while (slot_count < (size_t)array->length * 3 / 2) slot_count *= 2;
    Slot *slots = code_rt_calloc(slot_count, sizeof *slots);
    /* The hash of any String depends on the runtime's random seed. */
    Hasher hasher = {.seed = mix(1, code_rt_string_hash(code_rt_class_key))};

    for (uint32_t i = 0; i < array->length; i++) {
        uint32_t hash = hash_value(&hasher, code_rt_element_borrow(array, i));
        /* What holds a NaN equals nothing, and in the set would only lengthen searches. */
        if (hasher.met_nan || add_if_new(slots, slot_count - 1, array, i, hash))
            positions[kept++] = i;
    }
    free(hasher.containers);
    free(slots);
    return kept;
}
