/* Deleting entries from Objects, against a model that is a list of key numbers. */
#include "check.h"

#include <string.h>

enum { KEYS = 600 };

/* Some are too long for the index to hold whole. */
static CodeRtValue key_of(uint32_t number) {
    char text[40];
    return code_rt_string(
        text, (size_t)sprintf(text, number % 3 ? "k%u" : "a much longer key %u", number));
}

static void check_entries(CodeRtObject *o, const uint32_t *model, uint32_t size) {
    CHECK(o->shape->size == size);
    for (uint32_t i = 0; i < size; i += 1 + random_below(20)) {
        CodeRtValue key = key_of(model[i]);
        CHECK(code_rt_find(o->shape, key) == i && code_rt_strings_equal(code_rt_slots(o)[i], key));
        code_rt_release(key);
    }
}

/* One in `order` deletions is at random, and the rest are of the oldest or the newest entry. */
static void add_and_delete(uint32_t order) {
    static uint32_t model[KEYS];
    uint32_t size = 0;
    CodeRtObject *o = code_rt_as_object(json("{}"));
    for (int step = 0; step < 12000; step++) {
        bool adds = !size || random_below(10) < (step / 2000 % 2 ? 3 : 9);
        uint32_t at = adds                   ? 0
                      : !random_below(order) ? random_below(size)
                      : random_below(4)      ? 0
                                             : size - 1;
        uint32_t number = adds ? random_below(KEYS) : model[at];
        CodeRtValue key = key_of(number),
                    held = random_below(500) ? CODE_RT_NULL : code_rt_retain(code_rt_box_object(o));
        if (!adds) {
            o = code_rt_delete_take(o, key);
            memmove(model + at, model + at + 1, (--size - at) * sizeof *model);
            CHECK(code_rt_find(o->shape, key) < 0);
            CHECK(held == CODE_RT_NULL || code_rt_find(code_rt_as_object(held)->shape, key) == at);
        } else if (code_rt_find(o->shape, key) < 0) {
            o = code_rt_object_set_take(o, key, code_rt_retain(key));
            model[size++] = number;
        }
        check_entries(o, model, size);
        code_rt_release(key);
        code_rt_release(held);
    }
    code_rt_release(code_rt_box_object(o));
}

static CodeRtValue without(const char *object, const char *key) {
    return code_rt_box_object(code_rt_delete_take(code_rt_as_object(json(object)), lent(key)));
}

void test_deleting(void) {
    add_and_delete(1);
    add_and_delete(3);
    add_and_delete(1000);
    CHECK_TEXT(without("{'x':1,'y':2}", "'x'"), "{'y':2}");
    CHECK_TEXT(without("{'x':1,'y':2}", "'z'"), "{'x':1,'y':2}");
    CHECK(code_rt_class_borrow(lend_take(without("{'_class':'Ping','x':1}", "'_class'"))) ==
          CODE_RT_ABSENT);

    CodeRtValue pairs[] = {json("'a'"), json("1"), json("'b'"), json("2"), json("'a'"), json("3")};
    CHECK_TEXT(
        code_rt_box_object(code_rt_delete_take(code_rt_object_of_take(pairs, 3), lent("'a'"))),
        "{'b':2}");
}
