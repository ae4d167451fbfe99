/* Strings, mostly against a model that is a plain list of code points. */
#include "check.h"

enum { MODEL_LENGTH = 600 };

typedef struct Model {
    uint32_t code_points[2 * MODEL_LENGTH + 400];
    uint32_t length;
} Model;

static CodeRtValue string_of(const uint32_t *code_points, size_t length) {
    CodeRtBuffer text = {0};
    for (size_t i = 0; i < length; i++) code_rt_buffer_append_char(&text, code_points[i]);
    return code_rt_buffer_finish(&text);
}

static void check_string(CodeRtValue string, const uint32_t *code_points, size_t length) {
    CodeRtValue expected = string_of(code_points, length);
    CHECK(code_rt_string_length(string) == (int64_t)length);
    CHECK(code_rt_is_char(string) == (length == 1));
    CHECK(code_rt_strings_equal(string, expected));
    CHECK(code_rt_string_hash(string) == code_rt_string_hash(expected));
    code_rt_release(expected);
}

static CodeRtValue append_random_take(CodeRtValue string, Model *model, uint32_t alphabet) {
    static const uint32_t characters[] = {'a', 0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10ffff};
    uint32_t count = random_below(random_below(4) ? 4 : 300);
    uint32_t *added = model->code_points + model->length;
    for (uint32_t i = 0; i < count; i++) added[i] = characters[random_below(alphabet)];
    model->length += count;
    CodeRtValue part = string_of(added, count);
    string = code_rt_add_take(string, part);
    code_rt_release(part);
    return string;
}

static void edit_at_random(uint32_t alphabet) {
    Model model = {{0}, 0};
    CodeRtValue string = json("''");
    for (int step = 0; step < 6000; step++) {
        Model before = model;
        CodeRtValue held = random_below(8) ? CODE_RT_NULL : code_rt_retain(string);
        uint32_t start = random_below(2) ? random_below(model.length + 1) : 0;
        uint32_t length = random_below(model.length - start + 1), action = random_below(12);
        if (action < 2 || model.length > MODEL_LENGTH) {
            string = code_rt_string_slice_take(string, start, start + length);
            memmove(model.code_points, model.code_points + start, length * sizeof(uint32_t));
            model.length = length;
        } else if (action == 2) {
            string = code_rt_add_take(string, string);
            memcpy(model.code_points + model.length, before.code_points, 4 * before.length);
            model.length *= 2;
        } else if (action < 7) {
            string = append_random_take(string, &model, alphabet);
        } else if (action < 10) {
            if (action == 7) length %= 20;
            CodeRtValue slice = code_rt_string_slice(string, start, start + length);
            check_string(slice, model.code_points + start, length);
            code_rt_release(slice);
        } else if (start < model.length) {
            CHECK(code_rt_string_at(string, start) == CODE_RT_CHAR(model.code_points[start]));
        }
        check_string(string, model.code_points, model.length);
        if (held != CODE_RT_NULL) check_string(held, before.code_points, before.length);
        code_rt_release(held);
    }
    code_rt_release(string);
}

static void differ_in_any_byte(void) {
    char text[40];
    for (size_t size = 1; size <= sizeof text; size++) {
        memset(text, 'a', size);
        CodeRtValue plain = lend_take(code_rt_key(text, size));
        for (size_t i = 0; i < size; text[i++] = 'a') {
            text[i] = 'b';
            CHECK(!code_rt_strings_equal(plain, lend_take(code_rt_key(text, size))));
        }
    }
}

static void mend_bad_bytes(void) {
    static const char *const cases[][2] = {{"a\xff"
                                            "z",
                                            "a�z"},
                                           {"\xc0\xaf", "��"},
                                           {"\xe0\x9f\xbf", "���"},
                                           {"\xed\xa0\x80", "���"},
                                           {"\xf4\x90\x80\x80", "����"},
                                           {"\xf0\x9f\x90", "�"},
                                           {"\xe2\x82z", "�z"},
                                           {"12345678\x80", "12345678�"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK(!code_rt_is_utf8(cases[i][0], strlen(cases[i][0])));
        CHECK_TEXT(code_rt_string_lossy(cases[i][0], strlen(cases[i][0])), cases[i][1]);
    }
}

static void join_any_parts(void) {
    CodeRtValue parts[] = {lent("-1.5"), CODE_RT_FALSE, CODE_RT_NULL, lent("'é'"), lent("[1,{}]")};
    CHECK_TEXT(code_rt_join_take(json("'=>'"), parts, 4), "=>-1.5falsenullé");
    CHECK_TEXT(code_rt_join_take(json("''"), parts, 5), "-1.5falsenullé[1,{}]");
    CHECK(code_rt_text(code_rt_number(7)) == CODE_RT_CHAR('7'));
    CodeRtValue huge = code_rt_number(1e300), long_numbers[] = {huge, huge, huge, huge};
    CHECK(code_rt_string_length(lend_take(code_rt_join_take(json("''"), long_numbers, 4))) == 1204);
}

/* Each version is still held when the next is made, so none is appended to in place. */
static void append_characters_while_shared(uint32_t first) {
    uint32_t code_points[40] = {first};
    CodeRtValue string = CODE_RT_CHAR(first);
    for (size_t length = 1; length < 40; length++) {
        code_points[length] = 'a' + random_below(26);
        string = lend_take(
            code_rt_join_two_take(code_rt_retain(string), CODE_RT_CHAR(code_points[length])));
        check_string(string, code_points, length + 1);
    }
}

static void refuse_past_the_limit(void) {
    const char *message = "string too long — the limit is 2147418112 bytes";
    CodeRtValue string = lent("'ab'");
    CHECK(!code_rt_string_reserve_take(string, CODE_RT_MAX_STRING - 1));
    CHECK_TEXT(pending_message(), message);
    CHECK_TEXT(code_rt_retain(string), "ab");
    CodeRtBuffer buffer = {0};
    code_rt_buffer_append_c(&buffer, "ab");
    code_rt_buffer_append(&buffer, "", CODE_RT_MAX_STRING - 1);
    code_rt_buffer_append_c(&buffer, "cd");
    CHECK_FAILS(code_rt_buffer_finish(&buffer), message);

    /* The check reads only the header, so a header alone can stand for the longest String. */
    CodeRtString header = {.count = 2, .size = CODE_RT_MAX_STRING - 2};
    CodeRtValue longest = CODE_RT_BOX(CODE_RT_TAG_STRING, &header);
    CHECK(code_rt_check_add(longest, string) && code_rt_check_add(lent("10"), longest));
    CHECK(!code_rt_check_add(longest, lent("100")));
    CHECK_TEXT(pending_message(), message);
    CHECK_FAILS(code_rt_add_take(longest, CODE_RT_TRUE), message);
}

static void read_by_position(void) {
    CHECK(code_rt_value_at_borrow(lent("'abc'"), 2) == CODE_RT_CHAR('c'));
    CHECK(code_rt_value_at_borrow(CODE_RT_CHAR('a'), 0) == CODE_RT_CHAR('a'));
    CHECK_TEXT(code_rt_value_at_borrow(lent("'aж🐟b'"), 2), "🐟");
}

void test_strings(void) {
    read_by_position();
    edit_at_random(3);
    edit_at_random(8);
    differ_in_any_byte();
    mend_bad_bytes();
    join_any_parts();
    append_characters_while_shared('x');
    append_characters_while_shared(0x20ac);
    refuse_past_the_limit();
    CHECK_TEXT(code_rt_string_at(greek_literal, 50), "γ");
    CHECK(code_rt_as_string(greek_literal)->view);
    code_rt_stop();
    CHECK_TEXT(code_rt_string_slice(greek_literal, 47, 50), "ωαβ");
}
