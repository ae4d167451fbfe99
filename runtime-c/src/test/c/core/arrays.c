/* Arrays: against a model that is a plain list of values, and the layouts that they choose. */
#include "check.h"

enum { MODEL_LENGTH = 1500 };

typedef struct Model {
    CodeRtValue items[2 * MODEL_LENGTH];
    uint32_t length;
} Model;

static void check_array(const CodeRtArray *a, const Model *model) {
    CHECK(a->length == model->length && a->room >= a->length);
    for (uint32_t i = 0; i < a->length; i++) CHECK(code_rt_element_borrow(a, i) == model->items[i]);
}

/* The first of `values` is the usual element, so that each layout lasts a while. */
static void edit_at_random(const CodeRtValue *values, uint32_t count) {
    static Model model, before;
    model.length = 0;
    CodeRtArray *a = code_rt_array_new(CODE_RT_LAYOUT_NONE, random_below(3));
    for (int step = 0; step < 120; step++) {
        CodeRtArray *held = random_below(8) ? NULL : a;
        if (held) {
            held->count++;
            before = model;
        }
        CodeRtValue item = values[random_below(12) ? 0 : random_below(count)];
        uint32_t start = random_below(model.length / 4 + 1), action = random_below(8);
        uint32_t length = model.length - start - random_below((model.length - start) / 2 + 1);
        if (action == 0 || model.length > MODEL_LENGTH) {
            if (!random_below(4)) length /= 50;
            a = code_rt_array_slice_take(a, start, start + length);
            memmove(model.items, model.items + start, length * sizeof item);
            model.length = length;
        } else if (action < 3) {
            a = code_rt_array_extend_take(a, a, start, start + length);
            memcpy(model.items + model.length, model.items + start, length * sizeof item);
            model.length += length;
        } else if (action == 3) {
            CodeRtArray *filled = code_rt_array_fill(item, random_below(20), CODE_RT_LAYOUT_NONE);
            a = code_rt_array_extend_take(a, filled, 0, filled->length);
            for (uint32_t i = 0; i < filled->length; i++) model.items[model.length++] = item;
            code_rt_release(code_rt_box_array(filled));
        } else if (action == 4 && start < model.length) {
            a = code_rt_array_set_take(a, start, code_rt_retain(model.items[start] = item));
        } else {
            a = code_rt_array_push_take(a, code_rt_retain(model.items[model.length++] = item));
        }
        check_array(a, &model);
        if (!held) continue;
        check_array(held, &before);
        code_rt_release(code_rt_box_array(held));
    }
    code_rt_release(code_rt_box_array(a));
}

static uint32_t layout_of(CodeRtValue array) {
    return code_rt_as_array(array)->layout;
}

static void choose_layouts(void) {
    CHECK(layout_of(lent("[]")) == CODE_RT_LAYOUT_NONE);
    CHECK(layout_of(lent("[true,false]")) == CODE_RT_LAYOUT_BOOLEAN);
    CHECK(layout_of(lent("[2147483647,-2147483648]")) == CODE_RT_LAYOUT_INT32);
    CHECK(layout_of(lent("[1,2147483648]")) == CODE_RT_LAYOUT_NUMBER);
    CHECK(layout_of(lent("[-0]")) == CODE_RT_LAYOUT_NUMBER);
    CHECK(layout_of(lent("[1,true]")) == CODE_RT_LAYOUT_BOXED);
    CodeRtValue emptied = code_rt_range_take(json("[0.5]"), lent("1"), lent("1"));
    CHECK(layout_of(lend_take(code_rt_add_take(emptied, lent("1")))) == CODE_RT_LAYOUT_NUMBER);
    CodeRtArray *widened =
        code_rt_array_widen_take(code_rt_as_array(json("[true]")), CODE_RT_LAYOUT_NUMBER);
    CHECK(widened->layout == CODE_RT_LAYOUT_BOXED);
    CHECK_TEXT(code_rt_box_array(widened), "[true]");
}

/* A queue's block stays near its length, and each element is moved a bounded number of times. */
static void run_a_queue(void) {
    enum { LENGTH = 1024, STEPS = 100000 };
    CodeRtArray *queue = code_rt_array_fill(code_rt_number(1), LENGTH, CODE_RT_LAYOUT_NUMBER);
    size_t moved = 0;
    for (int step = 0; step < STEPS; step++) {
        uintptr_t expected = (uintptr_t)queue->items + sizeof(CodeRtValue);
        queue = code_rt_array_slice_take(code_rt_array_push_take(queue, 0), 1, LENGTH + 1);
        if ((uintptr_t)queue->items != expected) moved += LENGTH;
        CHECK((CodeRtValue *)queue->items + queue->room <= (CodeRtValue *)queue + 3 * LENGTH);
    }
    CHECK(moved <= 3 * STEPS);
    queue = code_rt_array_slice_take(queue, 0, 2);
    CHECK((CodeRtValue *)queue->items + queue->room <= (CodeRtValue *)queue + 16);
    code_rt_release(code_rt_box_array(queue));
}

/* The check reads only the header, so a header alone can stand for the longest Array. */
static void refuse_past_the_limit(void) {
    CodeRtArray header =
        CODE_RT_STATIC_ARRAY(2, CODE_RT_LAYOUT_BOOLEAN, CODE_RT_MAX_ELEMENTS - 1, NULL);
    CHECK(code_rt_check_add(code_rt_box_array(&header), CODE_RT_TRUE));
    CHECK_FAILS(code_rt_add_take(lent("[1,2]"), code_rt_box_array(&header)),
                "array or object too large — the limit is 2147418112 items");
}

void test_arrays(void) {
    CodeRtValue values[] = {CODE_RT_FALSE, CODE_RT_TRUE, lent("0"),    lent("-7"),  lent("-0"),
                            lent("2.5"),   CODE_RT_NULL, lent("'ab'"), lent("[{}]")};
    uint32_t count = sizeof values / sizeof *values;
    for (int round = 0; round < 300; round++) {
        uint32_t first = random_below(count);
        edit_at_random(values + first, 1 + random_below(count - first));
    }
    choose_layouts();
    run_a_queue();
    refuse_past_the_limit();
}
