/* Finding the shape for a list of keys: among the program's compiled shapes, and then among the
 * counted ones made lately. The caches have fixed sizes and keep only small shapes, so no input
 * can make them grow. */
#include "private.h"

enum { RECENT_SETS = 256, TRANSITIONS = 512, CACHED_KEYS = 256, CACHED_KEY_BYTES = 128 };

/* The shape that a key makes when added to another. */
typedef struct Transition {
    uint64_t from;  /* a serial */
    uint32_t size;  /* of that shape, which may since have been extended */
    uint64_t added; /* the key, or the hash of one that is counted */
    CodeRtShape *to;
} Transition;

enum { MERGES = 64, PLANNED_KEYS = 16 };

/* What a + b comes to, for Objects of two shapes. Each is known by its serial and its size. */
typedef struct MergePlan {
    uint64_t a, b;
    uint32_t a_size, b_size;
    CodeRtShape *to;
    uint8_t positions[PLANNED_KEYS]; /* in `to`, of each of b's keys */
} MergePlan;

typedef struct CodeRtShapeTables {
    CodeRtShape *recent[RECENT_SETS][2]; /* the newer first */
    Transition transitions[TRANSITIONS];
    MergePlan merges[MERGES];
    uint16_t
        missed[TRANSITIONS]; /* more of the hash of what each place was last asked for in vain */
    size_t largest, mask;
    struct {
        uint64_t hash;
        CodeRtShape *shape;
    } compiled[];
} ShapeTables;

static uint64_t hash_keys(KeyList keys) {
    uint64_t hash = 0;
    for (size_t i = 0; i < keys.count; i++)
        hash = hash * UINT64_C(0x9e3779b97f4a7c15) + hash_of(keys.first[i * keys.stride]);
    return hash ^ hash >> 32;
}

static bool has_keys(const CodeRtShape *shape, KeyList keys) {
    if (shape->size != keys.count) return false;
    for (size_t i = 0; i < keys.count; i++)
        if (!same_string(shape->keys[i], keys.first[i * keys.stride])) return false;
    return true;
}

static CODE_RT_COLD ShapeTables *build_shape_tables(void) {
    size_t places = 2;
    while (places < 2 * (size_t)code_rt_program.shape_count) places *= 2;
    ShapeTables *tables = code_rt_calloc(1, sizeof *tables + places * sizeof *tables->compiled);
    tables->mask = places - 1;
    for (uint32_t i = 0; i < code_rt_program.shape_count; i++) {
        CodeRtShape *shape = code_rt_program.shapes[i];
        uint64_t hash = hash_keys(keys_of_shape(shape));
        if (shape->class_name) hash += hash_of(shape->class_name);
        size_t place = hash & tables->mask;
        while (tables->compiled[place].shape) place = (place + 1) & tables->mask;
        tables->compiled[place].hash = hash;
        tables->compiled[place].shape = shape;
        tables->largest = larger_size(tables->largest, shape->size);
    }
    return code_rt_core.shape_tables = tables;
}

CODE_RT_INLINE ShapeTables *shape_tables(void) {
    return code_rt_core.shape_tables ? code_rt_core.shape_tables : build_shape_tables();
}

/* `class_name` is a String, or 0 for a shape without a class. */
static CodeRtShape *probe_compiled(KeyList keys, uint64_t hash, CodeRtValue class_name) {
    const ShapeTables *tables = shape_tables();
    if (class_name) hash += hash_of(class_name);
    for (size_t place = hash;; place++) {
        CodeRtShape *shape = tables->compiled[place & tables->mask].shape;
        if (!shape) return NULL;
        if (tables->compiled[place & tables->mask].hash != hash) continue;
        bool same_class = class_name && shape->class_name
                              ? same_string(class_name, shape->class_name)
                              : class_name == shape->class_name;
        if (same_class && has_keys(shape, keys)) return shape;
    }
}

static CodeRtShape *find_compiled(KeyList keys, uint64_t hash, CodeRtValue class_name) {
    CodeRtShape *shape = NULL;
    if (code_rt_is_string(class_name) && keys.count && is_class_key(keys.first[0]))
        shape = probe_compiled(keys, hash, class_name);
    return shape ? shape : probe_compiled(keys, hash, 0);
}

static bool is_worth_caching(const CodeRtShape *shape) {
    if (shape->size > CACHED_KEYS) return false;
    for (uint32_t i = 0; i < shape->size; i++)
        if (string_size(shape->keys[i]) > CACHED_KEY_BYTES) return false;
    return true;
}

static CodeRtShape *shape_for_keys(KeyList keys, CodeRtValue class_name) {
    uint64_t hash = hash_keys(keys);
    CodeRtShape *shape = find_compiled(keys, hash, class_name);
    if (shape) return shape;
    CodeRtShape **recent = shape_tables()->recent[hash % RECENT_SETS];
    for (int way = 0; way < 2; way++)
        if (recent[way] && has_keys(recent[way], keys)) return code_rt_shape_retain(recent[way]);
    shape = new_shape(keys, 0);
    if (is_worth_caching(shape)) {
        if (recent[1]) code_rt_shape_release(recent[1]);
        recent[1] = recent[0];
        recent[0] = code_rt_shape_retain(shape);
    }
    return shape;
}

CodeRtShape *code_rt_shape_for(const CodeRtValue *keys, size_t count, CodeRtValue class_name) {
    return shape_for_keys((KeyList){keys, count, 1}, class_name);
}

/* Exchanges a counted shape for the compiled one with its keys, if there is one. */
static CodeRtShape *prefer_compiled_take(CodeRtShape *shape, CodeRtValue class_name) {
    if (shape->size > shape_tables()->largest) return shape;
    KeyList keys = keys_of_shape(shape);
    CodeRtShape *compiled = find_compiled(keys, hash_keys(keys), class_name);
    if (!compiled) return shape;
    code_rt_shape_release(shape);
    return compiled;
}

CODE_RT_INLINE uint64_t hash_transition(const CodeRtShape *from, uint64_t added) {
    return (from->serial * 31 + added) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

CODE_RT_INLINE Transition *transition_place(const CodeRtShape *from, uint64_t added) {
    return &shape_tables()->transitions[hash_transition(from, added) % TRANSITIONS];
}

/* Notes that a transition was not found, and says whether it was also the last to miss there. */
static bool misses_again(const CodeRtShape *from, uint64_t added) {
    uint64_t hash = hash_transition(from, added);
    uint16_t *last = &shape_tables()->missed[hash % TRANSITIONS], before = *last;
    *last = (uint16_t)(hash >> 16);
    return *last == before;
}

CODE_RT_INLINE bool is_transition(const Transition *t, const CodeRtShape *from, uint64_t added) {
    return t->from == from->serial && t->added == added && t->size == from->size;
}

static void remember_transition(Transition *place, Transition made) {
    if (!is_worth_caching(made.to)) return;
    code_rt_shape_retain(made.to);
    if (place->to) code_rt_shape_release(place->to);
    *place = made;
}

/* Where the plan for these shapes belongs; NULL if they are unlikely to meet again. */
CODE_RT_INLINE MergePlan *merge_place(const CodeRtShape *a, const CodeRtShape *b) {
    if (a->count == 1 || b->count == 1 || b->size > PLANNED_KEYS) return NULL;
    return &shape_tables()->merges[hash_transition(a, b->serial) % MERGES];
}

CODE_RT_INLINE MergePlan unmade_plan(const CodeRtShape *a, const CodeRtShape *b) {
    return (MergePlan){.a = a->serial, .b = b->serial, .a_size = a->size, .b_size = b->size};
}

CODE_RT_INLINE bool is_plan_for(const MergePlan *plan, const CodeRtShape *a, const CodeRtShape *b) {
    return plan->a == a->serial && plan->b == b->serial && plan->a_size == a->size &&
           plan->b_size == b->size;
}

static void remember_merge(MergePlan *place, MergePlan plan, CodeRtShape *to,
                           const CodeRtShape *b) {
    if (!is_worth_caching(to) || code_rt_shape_repeats(to) || code_rt_shape_repeats(b)) return;
    for (uint32_t i = 0; i < b->size; i++)
        plan.positions[i] = (uint8_t)code_rt_find(to, b->keys[i]);
    plan.to = code_rt_shape_retain(to);
    if (place->to) code_rt_shape_release(place->to);
    *place = plan;
}

static void free_shape_tables(void) {
    ShapeTables *tables = code_rt_core.shape_tables;
    if (!tables) return;
    for (size_t i = 0; i < RECENT_SETS; i++)
        for (int way = 0; way < 2; way++)
            if (tables->recent[i][way]) code_rt_shape_release(tables->recent[i][way]);
    for (size_t i = 0; i < TRANSITIONS; i++)
        if (tables->transitions[i].to) code_rt_shape_release(tables->transitions[i].to);
    for (size_t i = 0; i < MERGES; i++)
        if (tables->merges[i].to) code_rt_shape_release(tables->merges[i].to);
    free(tables);
    code_rt_core.shape_tables = NULL;
}
