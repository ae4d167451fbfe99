/* The operators on values of any kind, their messages, and values too deep for recursion. */
#include "check.h"

#include <math.h>

#define LABEL(kind, ...) (&(CodeRtLabel){CODE_RT_LABEL_##kind, __VA_ARGS__})
#define PLAIN(kind) LABEL(kind, 0, 0, NULL, NULL)
#define PARTS(...) ((const CodeRtLabel *[]){__VA_ARGS__})

static void add_every_kind(void) {
    static const char *const cases[][3] = {{"1", "2", "3"},
                                           {"1", "'x'", "1x"},
                                           {"'x'", "null", "xnull"},
                                           {"true", "''", "true"},
                                           {"null", "[4]", "[null,4]"},
                                           {"'ab'", "[]", "['ab']"},
                                           {"{}", "[true]", "[{},true]"},
                                           {"[1]", "{}", "[1,{}]"},
                                           {"[1]", "[true]", "[1,true]"},
                                           {"[]", "'ab'", "['ab']"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHECK_TEXT(code_rt_add_take(json(cases[i][0]), lent(cases[i][1])), cases[i][2]);
}

static void refuse_operands(void) {
    CodeRtValue one = lent("1"), text = lent("'ab'"), list = lent("[1]"), object = lent("{}");
    CHECK_FAILS(code_rt_add_take(text, object), "cannot apply '+' to a string and an object");
    CHECK_FAILS(code_rt_subtract(one, list), "cannot apply '-' to a number and an array");
    CHECK_FAILS(code_rt_at_most(CODE_RT_TRUE, CODE_RT_NULL),
                "cannot apply '≤' to a boolean and a null");
    CHECK_FAILS(code_rt_divide(one, lent("-0")), "division by zero");
    CHECK_FAILS(code_rt_negate(text), "cannot negate a string");
    CHECK_FAILS(code_rt_field_borrow(list, lent("'100%s'")),
                "cannot read field '100%s' of an array — '.' requires an object");
    CHECK_FAILS(code_rt_set_take(list, one, one),
                "cannot set that element — an index to set is a whole number below the array's "
                "length, 1");
    CHECK_FAILS(code_rt_set_take(object, one, one),
                "cannot set an object field by a number — a field is named by a string");
    CHECK_FAILS(code_rt_reach_borrow(object, text),
                "cannot set inside field 'ab' — the object has no such field");
    code_rt_fail_check(CODE_RT_CHECK_ASSIGNED, lent("'a\\u0000b'"));
    CHECK(code_rt_equal(lend_take(pending_message()),
                        lent("'undefined variable \\u0027a\\u0000b\\u0027'")));
}

static void read_parts(void) {
    CodeRtValue list = lent("[5,6,7]"), nan = code_rt_number(NAN);
    CHECK(code_rt_index_borrow(list, lent("-0")) == lent("5"));
    CodeRtValue misses[] = {lent("3"), lent("-1"), lent("0.5"), lent("1e300"), lent("'0'"), nan};
    for (size_t i = 0; i < sizeof misses / sizeof *misses; i++)
        CHECK(code_rt_index_borrow(list, misses[i]) == CODE_RT_NULL);
    CHECK_TEXT(code_rt_range(list, nan, lent("2.9")), "[5,6]");
    CHECK_TEXT(code_rt_range(list, lent("1.9"), code_rt_number(INFINITY)), "[6,7]");
    CHECK_TEXT(code_rt_range(lent("'planet'"), lent("2"), lent("-1")), "");
}

static void splice(void) {
    CHECK_TEXT(code_rt_splice_take(json("'planet'"), lent("1"), lent("5"), lent("'é and more'")),
               "pé and moret");
    CHECK(code_rt_splice_take(json("'ab'"), lent("0"), lent("1"), lent("''")) == CODE_RT_CHAR('b'));
    CHECK_TEXT(code_rt_splice_take(json("[1,2,3]"), lent("2"), lent("1"), lent("[true]")),
               "[1,2,true,2,3]");
    CodeRtValue text = json("'abcdefg'"), list = json("[1,2]"), nested = json("[0,['ab','cd'],1]");
    CHECK_TEXT(code_rt_splice_take(text, lent("1"), lent("6"), text), "aabcdefgg");
    CHECK_TEXT(code_rt_splice_take(list, lent("1"), lent("1"), list), "[1,1,2,2]");
    CHECK_TEXT(
        code_rt_splice_take(nested, lent("1"), lent("2"), code_rt_value_at_borrow(nested, 1)),
        "[0,'ab','cd',1]");
}

static void open_and_forget(void) {
    CodeRtValue key = lent("'x'"), shared = lent("{'x':[1]}"), part;
    CodeRtValue opened = code_rt_open_take(code_rt_retain(shared), key, &part);
    CHECK_TEXT(code_rt_retain(opened), "{'x':null}");
    CHECK_TEXT(code_rt_set_take(opened, key, code_rt_add_take(part, key)), "{'x':[1,'x']}");
    CHECK_TEXT(code_rt_forget_take(code_rt_retain(shared), key), "{'x':[1]}");
    CHECK_TEXT(code_rt_forget_take(json("[1,'ab']"), lent("1")), "[1,'']");
    CHECK_TEXT(code_rt_forget_take(json("[1,2]"), lent("1")), "[1,2]");
    CHECK_TEXT(code_rt_open_take(json("{}"), key, &part), "{}");
    CHECK(part == CODE_RT_NULL);
}

/* An object of one-letter keys and one-digit values, which may repeat: "a1b2". */
static CodeRtValue entries(const char *text) {
    CodeRtValue pairs[16];
    for (size_t i = 0; text[i]; i++)
        pairs[i] = i % 2 ? code_rt_number(text[i] - '0') : CODE_RT_CHAR(text[i]);
    return lend_take(code_rt_box_object(code_rt_object_of_take(pairs, strlen(text) / 2)));
}

static void compare(void) {
    CHECK(code_rt_equal(lent("[0,1]"), lent("[-0,1]")));
    CHECK(!code_rt_equal(lent("[0,1]"), lent("[0,2]")));
    CHECK(!code_rt_equal(lent("[false]"), lent("[0]")));
    CHECK(!code_rt_equal(lent("[]"), lent("{}")));
    CHECK(!code_rt_equal(lent("{'a':null}"), lent("{'b':null}")));
    CHECK(code_rt_equal(entries("a1b2a3"), entries("b2a1a3")));
    CHECK(!code_rt_equal(entries("a1b2a3"), entries("a3b2a1")));
    CHECK(!code_rt_equal(entries("a1a1b1"), entries("a1b1b1")));
    CHECK(!code_rt_equal(entries("a1b1"), entries("a1a1")));
    CodeRtValue holder = lend_take(code_rt_add_take(json("[]"), code_rt_number(NAN)));
    CHECK(!code_rt_equal(holder, holder));
}

static void test_labels(void) {
    CodeRtValue keys[] = {CODE_RT_CHAR('x'), code_rt_class_key};
    const CodeRtLabel *const *parts = PARTS(PLAIN(NUMBER), PLAIN(STRING));
    const CodeRtLabel *closed = LABEL(CLOSED_FIELDS, 1, 0, parts, keys);
    const CodeRtLabel *particle = LABEL(OPEN_FIELDS, 2, 0, parts, keys);
    const CodeRtLabel *numbers = LABEL(ARRAY_OF, 1, 0, parts, NULL);
    CHECK(code_rt_is_in(lent("{'_class':1,'x':null}"), closed));
    CHECK(!code_rt_is_in(lent("{'x':1,'y':null}"), closed));
    CHECK(!code_rt_is_in(lent("{'x':[]}"), closed));
    CHECK(code_rt_is_in(lent("{'_class':'A','y':[]}"), particle));
    CHECK(!code_rt_is_in(lent("{'_class':null}"), particle) &&
          !code_rt_is_in(lent("{}"), particle));
    CHECK(code_rt_is_in(lent("[1,null]"), numbers) && !code_rt_is_in(lent("[true]"), numbers));
    CHECK(!code_rt_is_in(CODE_RT_NULL, LABEL(UNION, 2, 0, parts, NULL)));
    CHECK(code_rt_is_in(lent("{'y':1,'_class':'A'}"), LABEL(CLASS, 0, lent("'A'"), NULL, NULL)));
}

/* type Tree = { x ∈ Tree, y ∈ 1 } ∪ { x ∈ Tree, y ∈ 2 }. With the tag last, trying the fields in
 * order would take time exponential in the depth. */
static void go_deep(void) {
    enum { DEPTH = 200000 };
    CodeRtLabel tree = {CODE_RT_LABEL_UNION, 2, 0, NULL, NULL};
    tree.parts = PARTS(LABEL(CLOSED_FIELDS, 2, 0,
                             PARTS(&tree, LABEL(EQUAL, 0, lent("1"), NULL, NULL)), xy_shape.keys),
                       LABEL(CLOSED_FIELDS, 2, 0,
                             PARTS(&tree, LABEL(EQUAL, 0, lent("2"), NULL, NULL)), xy_shape.keys));
    CodeRtValue object = CODE_RT_NULL, list = json("[]");
    for (int i = 0; i < DEPTH; i++) {
        CodeRtValue fields[] = {object, code_rt_number(2)};
        object = code_rt_box_object(code_rt_record_of_take(fields, &xy_shape));
        list = code_rt_box_array(code_rt_array_of_take(&list, 1, CODE_RT_LAYOUT_NONE));
    }
    CHECK(code_rt_is_in(object, &tree));
    CHECK(code_rt_equal(object, object));
    CHECK(!code_rt_equal(list, code_rt_value_at_borrow(list, 0)));
    CHECK(code_rt_string_length(lend_take(code_rt_text(list))) == 2 * DEPTH + 2);
    code_rt_release(object);
    code_rt_release(list);
}

void test_operators(void) {
    add_every_kind();
    refuse_operands();
    read_parts();
    splice();
    open_and_forget();
    compare();
    test_labels();
    go_deep();
}
