/* Large containers that are updated while an older version lives, each version against a model. */
#include "check.h"

enum { LINEAGES = 11, SHORTEST = 40, LONGEST = 700, ITEMS = 6, KEYS = 2 * LONGEST };

/* The model gives each part as one of the items, and each key as one of the keys. */
typedef struct Version {
    CodeRtValue value;
    uint32_t size;
    uint8_t items[LONGEST + 8];
    uint16_t keys[LONGEST + 8];
} Version;

static CodeRtValue items[ITEMS], keys[KEYS];

static CodeRtValue key_at(const Version *v, uint32_t at) {
    return code_rt_is_array(v->value) ? code_rt_number(at) : keys[v->keys[at]];
}

static void check_version(const Version *v) {
    CHECK(code_rt_length(v->value) == code_rt_number(v->size));
    for (uint32_t i = 0; i < v->size; i++) {
        CHECK(code_rt_key_at_borrow(v->value, i) == key_at(v, i));
        CHECK(code_rt_equal(code_rt_index_borrow(v->value, key_at(v, i)), items[v->items[i]]));
    }
}

/* Makes room in the model for `count` parts in place of those from start up to end. */
static void resize_model(Version *v, uint32_t start, uint32_t end, uint32_t count) {
    memmove(v->items + start + count, v->items + end, v->size - end);
    memmove(v->keys + start + count, v->keys + end, (v->size - end) * sizeof *v->keys);
    v->size += count - (end - start);
}

static CodeRtValue random_item(Version *v, uint32_t at) {
    return code_rt_retain(items[v->items[at] = (uint8_t)random_below(ITEMS)]);
}

static void add_part(Version *v) {
    uint32_t at = v->size++;
    if (code_rt_is_array(v->value)) {
        v->value = code_rt_box_array(
            code_rt_array_push_take(code_rt_as_array(v->value), random_item(v, at)));
        return;
    }
    do v->keys[at] = (uint16_t)random_below(KEYS);
    while (code_rt_find(code_rt_as_object(v->value)->shape, key_at(v, at)) >= 0);
    v->value = code_rt_set_take(v->value, key_at(v, at), random_item(v, at));
}

static void remove_part(Version *v, uint32_t at) {
    if (code_rt_is_object(v->value)) {
        v->value =
            code_rt_box_object(code_rt_delete_take(code_rt_as_object(v->value), key_at(v, at)));
    } else {
        at = random_below(8) ? v->size - 1 : 0;
        v->value = code_rt_range_take(v->value, code_rt_number(at == 0),
                                      code_rt_number(v->size - (at != 0)));
    }
    resize_model(v, at, at + 1, 0);
}

/* A splice of an Array, or a merge that sets one key of an Object. */
static void combine(Version *v, uint32_t at) {
    bool is_array = code_rt_is_array(v->value);
    CodeRtValue piece = json(is_array ? "[]" : "{}");
    if (is_array) {
        uint32_t end = at + random_below(2), count = random_below(3);
        resize_model(v, at, end, count);
        for (uint32_t i = 0; i < count; i++)
            piece = code_rt_box_array(
                code_rt_array_push_take(code_rt_as_array(piece), random_item(v, at + i)));
        v->value = code_rt_splice_take(v->value, code_rt_number(at), code_rt_number(end), piece);
    } else {
        piece = code_rt_set_take(piece, key_at(v, at), random_item(v, at));
        v->value = code_rt_add_take(v->value, piece);
    }
    code_rt_release(piece);
}

static void edit_at_random(Version *v) {
    uint32_t at = random_below(v->size), action = random_below(8);
    CodeRtValue part;
    if (v->size < SHORTEST / 2 || (action == 0 && v->size < LONGEST)) {
        add_part(v);
    } else if (action <= 1 || v->size >= LONGEST) {
        remove_part(v, at);
    } else if (action == 2) {
        combine(v, at);
    } else {
        if (action == 3) v->value = code_rt_forget_take(v->value, key_at(v, at));
        if (action == 4) {
            v->value = code_rt_open_take(v->value, key_at(v, at), &part);
            CHECK(code_rt_equal(part, items[v->items[at]]));
            code_rt_release(part);
        }
        v->value = code_rt_set_take(v->value, key_at(v, at), random_item(v, at));
    }
}

static void start_version(Version *v, const char *empty, uint32_t size) {
    *v = (Version){.value = json(empty)};
    while (v->size < size) add_part(v);
}

static void copy_version(Version *to, const Version *from) {
    code_rt_retain(from->value);
    code_rt_release(to->value);
    *to = *from;
}

/* Each step edits in place, or keeps the old version until it accepts or refuses the new. */
static void edit_lineages(const char *empty, const char *some, uint32_t size) {
    static Version current[LINEAGES], old, kept;
    CodeRtValue all = lent(some);
    for (int i = 0; i < ITEMS; i++)
        items[i] = lend_take(code_rt_retain(code_rt_value_at_borrow(all, i)));
    for (int i = 0; i < LINEAGES; i++) start_version(&current[i], empty, size);
    start_version(&kept, empty, 0);
    for (int step = 0; step < 3000; step++) {
        Version *v = &current[random_below(step % 1000 < 800 ? 2 : LINEAGES)];
        uint32_t outcome = random_below(4);
        if (outcome) copy_version(&old, v);
        for (uint32_t edits = 1 + random_below(random_below(30) ? 3 : 40); edits; edits--)
            edit_at_random(v);
        check_version(v);
        if (random_below(20) == 0) {
            check_version(&kept);
            copy_version(&kept, v);
        }
        if (outcome) check_version(&old);
        if (outcome == 1) copy_version(v, &old);
        code_rt_release(old.value);
        old.value = CODE_RT_NULL;
    }
    for (int i = 0; i < LINEAGES; i++) code_rt_release(current[i].value);
    code_rt_release(kept.value);
}

/* By so many copies a container has a shadow, however useless the earlier ones were. */
enum { SETTLING_STEPS = 64 };

/* The versions of a container take turns in two blocks, whether each step is kept or refused. */
static void alternate(const char *empty) {
    static Version v, old;
    start_version(&v, empty, LONGEST);
    for (int step = 0; step < SETTLING_STEPS + 100; step++) {
        old = v;
        code_rt_retain(old.value);
        long long blocks = code_rt_live_blocks();
        for (uint32_t at = 1; at < LONGEST; at += 300)
            v.value = code_rt_set_take(v.value, key_at(&v, at), random_item(&v, at));
        CHECK(v.value != old.value);
        CHECK(step < SETTLING_STEPS || code_rt_live_blocks() == blocks);
        code_rt_release(step % 3 ? old.value : v.value);
        if (step % 3 == 0) v = old;
        check_version(&v);
    }
    code_rt_release(v.value);
}

enum { PARTS = 64 };

/* An Array or an Object of Arrays, whose last update was kept or refused. It has a shadow. */
static CodeRtValue shadowed(const char *empty, bool is_refused) {
    CodeRtValue table = json(empty);
    for (int i = 0; i < PARTS; i++)
        table = code_rt_is_array(table) ? code_rt_add_take(table, lent("[null]"))
                                        : code_rt_set_take(table, keys[i], CODE_RT_NULL);
    for (int i = 0; i < PARTS; i++)
        table = code_rt_set_take(table, code_rt_key_at_borrow(table, i), json("[1]"));
    for (int step = 0; step < SETTLING_STEPS; step++) {
        CodeRtValue updated = code_rt_set_take(
            code_rt_retain(table), code_rt_key_at_borrow(table, 0), code_rt_number(step));
        code_rt_release(is_refused ? updated : table);
        if (!is_refused) table = updated;
    }
    return table;
}

enum { OPEN, FORGET, REMOVE, REPLACE };

/* However a part leaves its container, the shadow does not make it seem shared. */
static void take_part_out(const char *empty, bool is_refused, int way) {
    CodeRtValue table = shadowed(empty, is_refused), opened = CODE_RT_NULL;
    int at = way == REPLACE ? PARTS / 2 : PARTS - 1;
    CodeRtValue key = code_rt_key_at_borrow(table, at);
    CodeRtValue part = code_rt_retain(code_rt_value_at_borrow(table, at));
    CHECK(*code_rt_count(part) == 3);
    if (way == OPEN)
        table = code_rt_open_take(table, key, &opened);
    else if (way == FORGET)
        table = code_rt_forget_take(table, key);
    else if (way == REPLACE && code_rt_is_object(table))
        table = code_rt_add_take(table, lend_take(code_rt_set_take(json("{}"), key, CODE_RT_NULL)));
    else if (code_rt_is_object(table))
        table = code_rt_box_object(code_rt_delete_take(code_rt_as_object(table), key));
    else if (way == REMOVE)
        table = code_rt_range_take(table, code_rt_number(0), key);
    else
        table = code_rt_splice_take(table, key, code_rt_number(at + 1), lent("[]"));
    code_rt_release(opened);
    CHECK(*code_rt_count(part) == 1);
    CHECK_TEXT(part, "[1]");
    code_rt_release(table);
}

static void free_dropped_pair_when_memory_grows(void) {
    CodeRtValue table = shadowed("[]", false), other = json("[]");
    CodeRtValue part = code_rt_retain(code_rt_value_at_borrow(table, 1));
    code_rt_release(table);
    CHECK(*code_rt_count(part) == 3);
    for (int i = 0; i < 10000; i++) other = code_rt_add_take(other, code_rt_number(i));
    CHECK(*code_rt_count(part) == 1);
    code_rt_release(part);
    code_rt_release(other);
}

void test_shadows(void) {
    for (int i = 0; i < KEYS; i++) {
        char name[32];
        int size = snprintf(name, sizeof name, i % 3 ? "k%d" : "a longer key, %d", i);
        keys[i] = lend_take(code_rt_string(name, (size_t)size));
    }
    const char *mixed = "['first', [2], {'x': 3}, 4, null, 'sixth']";
    edit_lineages("[]", mixed, SHORTEST);
    edit_lineages("{}", mixed, SHORTEST);
    edit_lineages("{}", mixed, 100);
    alternate("[]");
    alternate("{}");
    edit_lineages("[]", "[1, 2, 3, 4, 5, 6]", 600);
    alternate("[]");
    for (int i = 0; i < 16; i++) take_part_out(i & 1 ? "[]" : "{}", i & 2, i / 4);
    free_dropped_pair_when_memory_grows();
}
