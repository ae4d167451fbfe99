/* Long Arrays and Strings that share storage: many versions at once, each against a model. */
#include "check.h"

#include <string.h>

enum { VERSIONS = 5, LONGEST = 6000, ITEMS = 4 };

/* Each byte of the model names one of the items. */
typedef struct Version {
    CodeRtValue value;
    uint32_t length;
    uint8_t model[2 * LONGEST];
} Version;

static CodeRtValue items[ITEMS], empty;

static void check_version(const Version *v) {
    CHECK(code_rt_length(v->value) == code_rt_number(v->length));
    for (uint32_t i = 0; i < v->length; i += i < 8 || i + 64 > v->length ? 1 : 1 + random_below(50))
        CHECK(code_rt_value_at_borrow(v->value, i) == items[v->model[i]]);
}

static CodeRtValue random_piece(uint8_t *model, uint32_t length) {
    CodeRtValue piece = code_rt_retain(empty);
    for (uint32_t i = 0; i < length; i++) {
        CodeRtValue item = items[model[i] = (uint8_t)random_below(ITEMS)];
        piece = code_rt_is_array(piece) ? code_rt_box_array(code_rt_array_push_take(
                                              code_rt_as_array(piece), code_rt_retain(item)))
                                        : code_rt_add_take(piece, item);
    }
    return piece;
}

/* Replaces start up to end with new items, by whichever operation fits. */
static void edit(Version *v, uint32_t start, uint32_t end, uint32_t count) {
    memmove(v->model + start + count, v->model + end, v->length - end);
    CodeRtValue piece = random_piece(v->model + start, count), old = v->value;
    CodeRtValue from = code_rt_number(start), to = code_rt_number(end);
    if (random_below(6) == 0 || (start > 0 && end < v->length) || (count && start < end)) {
        v->value = code_rt_splice_take(old, from, to, piece);
    } else if (start == v->length) {
        v->value = code_rt_add_take(old, piece);
    } else if (end == 0) {
        v->value = code_rt_add_take(code_rt_retain(piece), old);
        code_rt_release(old);
    } else {
        v->value = start ? code_rt_range_take(old, code_rt_number(0), from)
                         : code_rt_range_take(old, to, code_rt_number(v->length));
    }
    v->length += count - (end - start);
    code_rt_release(piece);
}

static void edit_at_random(Version *v, uint32_t shortest) {
    uint32_t some = random_below(random_below(20) ? 3 : shortest),
             cut = some < v->length ? some : v->length;
    uint32_t action = v->length > LONGEST ? 2 : random_below(v->length < 2 * shortest ? 5 : 7),
             at = random_below(v->length - cut + 1);
    if (action == 0 || (action == 2 && v->length < shortest))
        edit(v, v->length, v->length, some);
    else if (action == 1)
        edit(v, 0, 0, some);
    else if (action == 2 || action == 5)
        edit(v, 0, cut, 0);
    else if (action == 3 || action == 6)
        edit(v, v->length - cut, v->length, 0);
    else if (random_below(4) == 0)
        edit(v, at, at + cut, random_below(3));
    else if (code_rt_is_array(v->value) && at < v->length && random_below(4) == 0)
        v->value =
            code_rt_set_take(v->value, code_rt_number(at), code_rt_retain(items[v->model[at] = 0]));
}

static void edit_versions(uint32_t shortest) {
    static Version versions[VERSIONS];
    for (Version *v = versions; v < versions + VERSIONS; v++)
        v->value = random_piece(v->model, v->length = 2 * shortest);
    CodeRtValue held = CODE_RT_NULL;
    CodeRtBytes text = {"", 0};
    char spare[8];
    for (int step = 0; step < 6000; step++) {
        Version *v = &versions[random_below(VERSIONS)], *other = &versions[random_below(VERSIONS)];
        if (random_below(5) == 0 && other != v) {
            code_rt_release(v->value);
            *v = *other;
            code_rt_retain(v->value);
        }
        CodeRtValue old = random_below(2) ? code_rt_retain(v->value) : CODE_RT_NULL;
        edit_at_random(v, shortest);
        code_rt_release(old);
        for (int i = 0; i < VERSIONS; i++) check_version(&versions[i]);
        /* Text that C was given stays terminated for as long as its String is held. */
        CHECK(strlen(text.data) == text.size);
        if (code_rt_is_string(v->value) && random_below(10) == 0) {
            code_rt_release(held);
            text = code_rt_bytes(held = code_rt_retain(v->value), spare);
        }
    }
    code_rt_release(held);
    for (int i = 0; i < VERSIONS; i++) code_rt_release(versions[i].value);
}

static void edit_versions_of(const char *none, const char *some, uint32_t shortest) {
    empty = lent(none);
    CodeRtValue all = lent(some);
    for (int i = 0; i < ITEMS; i++) items[i] = code_rt_value_at_borrow(all, i);
    edit_versions(shortest);
}

static const char *first_byte(CodeRtValue v) {
    return code_rt_is_array(v) ? code_rt_as_array(v)->items
                               : code_rt_string_bytes(code_rt_as_string(v));
}

/* While each old version outlives the step, the contents are copied only a few times. */
static void grow_while_shared(CodeRtValue item, size_t item_size, bool at_front) {
    CodeRtValue v = code_rt_retain(item);
    int copies = 0;
    for (int step = 0; step < 50000; step++) {
        CodeRtValue longer = at_front ? code_rt_add_take(code_rt_retain(item), v)
                                      : code_rt_add_take(code_rt_retain(v), item);
        copies += step > 1000 && first_byte(longer) + (at_front ? item_size : 0) != first_byte(v);
        code_rt_release(v);
        v = longer;
    }
    CHECK(copies < 16);
    code_rt_release(v);
}

/* Each version is in the next, and all are freed without recursion. */
static void nest_views(void) {
    CodeRtValue v = code_rt_box_array(code_rt_array_fill(CODE_RT_NULL, 100, CODE_RT_LAYOUT_BOXED));
    for (int step = 0; step < 300000; step++)
        v = code_rt_box_array(code_rt_array_push_take(code_rt_as_array(v), code_rt_retain(v)));
    CHECK(code_rt_as_array(v)->length == 300100);
    code_rt_release(v);
}

void test_sharing(void) {
    edit_versions_of("[]", "['one',[2],{'x':3},null]", 40);
    edit_versions_of("[]", "[1,2,3,4]", 40);
    edit_versions_of("[]", "[true,2,3.5,'four']", 40);
    edit_versions_of("''", "'abcd'", 1100);
    edit_versions_of("''", "'aéc€'", 700);
    for (int at_front = 0; at_front < 2; at_front++) {
        grow_while_shared(lent("['ab']"), sizeof(CodeRtValue), at_front);
        grow_while_shared(lent("'ab'"), 2, at_front);
    }
    nest_views();
}
