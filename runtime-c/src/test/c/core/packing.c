/* Arrays that hold their records inline: against a boxed twin, and what makes them stop. */
#include "check.h"

static CodeRtArray *packed(const char *text, CodeRtLayout layout) {
    return code_rt_array_pack_take(code_rt_as_array(json(text)), layout);
}

static CodeRtArray *edit_take(CodeRtArray *a, uint32_t action, uint32_t start, uint32_t end,
                              CodeRtValue item) {
    if (action == 0) return code_rt_array_slice_take(a, start, end);
    if (action == 1 && a->length < 200) return code_rt_array_extend_take(a, a, start, end);
    if (action == 2 && start < a->length)
        return code_rt_array_set_take(a, start, code_rt_retain(item));
    if (action != 3) return code_rt_array_push_take(a, code_rt_retain(item));
    CodeRtValue middle = code_rt_box_array(code_rt_array_fill(item, 2, a->layout));
    CodeRtValue spliced = code_rt_splice_take(code_rt_box_array(a), code_rt_number((double)start),
                                              code_rt_number((double)end), middle);
    code_rt_release(middle);
    return code_rt_as_array(spliced);
}

static void edit_at_random(CodeRtLayout layout, const char *records) {
    const CodeRtArray *items = code_rt_as_array(lent(records));
    CodeRtArray *a = code_rt_array_new(layout, 0);
    CodeRtArray *twin = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 0);
    for (int step = 0; step < 2000; step++) {
        CodeRtValue held = random_below(6) ? CODE_RT_NULL : code_rt_retain(code_rt_box_array(a));
        CodeRtValue held_twin =
            held == CODE_RT_NULL ? held : code_rt_retain(code_rt_box_array(twin));
        CodeRtValue item = code_rt_element_borrow(items, random_below(items->length));
        uint32_t action = random_below(7), start = random_below(a->length / 2 + 1);
        uint32_t end = start + random_below(a->length - start + 1);
        a = edit_take(a, action, start, end, item);
        twin = edit_take(twin, action, start, end, item);
        CHECK(a->layout == layout && a->room >= a->length);
        CHECK(code_rt_equal(code_rt_box_array(a), code_rt_box_array(twin)));
        CHECK(code_rt_equal(held, held_twin));
        code_rt_release(held);
        code_rt_release(held_twin);
    }
    code_rt_release(code_rt_box_array(a));
    code_rt_release(code_rt_box_array(twin));
}

static void widen_for(const char *misfit) {
    CodeRtArray *a = packed("[{'x':1,'y':true},{'x':2,'y':null}]", XY_PACKING);
    CHECK(a->layout == XY_PACKING);
    a = code_rt_array_set_take(a, 0, json(misfit));
    CHECK(a->layout == CODE_RT_LAYOUT_BOXED);
    CHECK_TEXT(code_rt_retain(code_rt_element_borrow(a, 0)), misfit);
    CHECK_TEXT(code_rt_box_array(code_rt_array_slice_take(a, 1, 2)), "[{'x':2,'y':null}]");
}

static void join_two_packings(void) {
    CodeRtArray *a = packed("[{'x':1,'y':2}]", XY_PACKING);
    CodeRtArray *b = packed("[{'_class':'Ping','x':true}]", PING_PACKING);
    CHECK(b->layout == PING_PACKING);
    CHECK_TEXT(code_rt_add_take(code_rt_box_array(a), lend_take(code_rt_box_array(b))),
               "[{'x':1,'y':2},{'_class':'Ping','x':true}]");
}

/* More elements than one doubling piece holds. */
static void fill(void) {
    CodeRtValue item = lent("{'x':-7,'y':0.5}");
    CodeRtArray *a = code_rt_array_fill(item, 1500, XY_PACKING);
    CHECK(a->layout == XY_PACKING && *code_rt_count(item) == 1);
    for (int i = 0; i < 1500; i++) CHECK(code_rt_equal(code_rt_element_borrow(a, i), item));
    code_rt_release(code_rt_box_array(a));
}

static void borrow_for_a_while(void) {
    CodeRtArray *a = packed("[{'x':1,'y':2},{'x':3,'y':4}]", XY_PACKING);
    CodeRtValue first = code_rt_element_borrow(a, 0);
    for (int i = 1; i < CODE_RT_UNPACKED; i++) code_rt_element_borrow(a, 1);
    code_rt_retain(first);
    code_rt_element_borrow(a, 1);
    CHECK(*code_rt_count(first) == 1);
    CHECK_TEXT(first, "{'x':1,'y':2}");

    CodeRtValue part;
    CodeRtValue opened = code_rt_open_take(code_rt_box_array(a), lent("1"), &part);
    part = code_rt_set_take(part, CODE_RT_CHAR('x'), lent("9"));
    opened = code_rt_set_take(opened, lent("1"), part);
    CHECK(code_rt_as_array(opened)->layout == XY_PACKING);
    CHECK_TEXT(opened, "[{'x':1,'y':2},{'x':9,'y':4}]");
}

void test_packing(void) {
    edit_at_random(XY_PACKING, "[{'x':2147483647,'y':0.5},{'x':-1,'y':null},{'x':0,'y':'a'}]");
    edit_at_random(PING_PACKING, "[{'_class':'Ping','x':true},{'_class':'Ping','x':false}]");
    const char *misfits[] = {"null",
                             "7",
                             "{'x':1}",
                             "{'y':1,'x':1}",
                             "{'x':-0,'y':1}",
                             "{'x':0.5,'y':1}",
                             "{'x':1,'y':[]}",
                             "{'x':2147483648,'y':1}",
                             "{'x':1,'y':'built'}"};
    for (size_t i = 0; i < sizeof misfits / sizeof *misfits; i++) widen_for(misfits[i]);
    join_two_packings();
    fill();
    borrow_for_a_while();
}
