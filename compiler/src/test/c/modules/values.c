/* The header's functions, one rule at a time. It exits with 0 if all hold and nothing has leaked.
 */
#include "runtime.c"

#include "code_module.h"
#include "fields.h"

static long long count_of(const void *block) {
    return ((const long long *)block)[-2];
}

static void strings(void) {
    char buffer[] = "text";
    CodeValue borrowed = {0}, owned = {0}, copy = {0};
    code_str(&borrowed, buffer);
    code_str_owned(&owned, buffer);
    buffer[0] = 'n';
    CHECK(!borrowed.heap && is_text(&borrowed, "next") && is_text(&owned, "text"));
    code_copy(&copy, &borrowed);
    CHECK(!copy.heap && copy.str == buffer);

    code_copy(&owned, &owned);
    code_retain(&owned);
    CHECK(count_of(owned.str) == 2);
    code_release(&owned);
    CHECK(owned.heap == 1 && count_of(owned.str) == 1);
    code_str_owned(&owned, owned.str + 4);
    CHECK(owned.heap == 1 && is_text(&owned, ""));

    code_move(&owned, &owned);
    code_move(&copy, &owned);
    CHECK(!owned.heap && owned.tag == CODE_NUMBER && count_of(copy.str) == 1);
    code_bool(&copy, 7);
    CHECK(!copy.heap && copy.boolean);
}

static void containers(void) {
    Slot slots[3] = {{NUMBER(1)}, {NUMBER(0)}, {NUMBER(3)}};
    code_str_owned(&slots[1].value, "shared");
    char key[] = "k";
    CodeValue v = {0};
    code_object(&v, (const char *[]){key, NULL, key}, slots, 3);
    key[0] = 'x';
    CHECK(count_of(slots[1].value.str) == 2 && count_of(v.keys) == 1);
    code_release(&slots[1].value);
    CHECK(v.len == 3 && field(&v, "k")->number == 1 && is_text(field(&v, ""), "shared"));

    code_object(&v, v.keys + 1, code_slot_at(v.items, 1), 2);
    code_array(&v, v.items, 2);
    code_copy(&v, code_slot_at(v.items, 0));
    CHECK(is_text(&v, "shared") && count_of(v.str) == 1);
    code_array(&v, NULL, 0);
    CHECK(v.tag == CODE_ARRAY && !v.heap && !v.items && v.len == 0);
    code_object(&v, NULL, NULL, 0);
    CHECK(v.tag == CODE_OBJECT && !v.heap && !v.items && !v.keys);
}

static void builders(void) {
    CodeValue old = {0}, out = {0}, next = {0};
    code_str_owned(&old, "replaced");
    code_copy(&out, &old);
    CodeArrayBuilder builder = code_array_start(2);
    for (int i = 0; i < 100; i++) code_number(code_array_add(&builder), i);
    const void *block = builder.array.items;
    code_array_finish(&out, &builder);
    CHECK(count_of(old.str) == 1);
    CHECK(out.tag == CODE_ARRAY && out.len == 100 && out.items == block && count_of(block) == 1);

    /* The builder starts afresh, and what it has handed over is out of its reach. */
    code_copy(code_array_add(&builder), &old);
    code_array_finish(&next, &builder);
    CHECK(next.len == 1 && is_text(code_slot_at(next.items, 0), "replaced"));
    for (int i = 0; i < 100; i++) CHECK(code_slot_at(out.items, i)->number == i);

    code_array_finish(&next, &builder);
    CHECK(next.tag == CODE_ARRAY && next.len == 0 && count_of(old.str) == 1);
    /* Room that was never used goes with the Array. */
    builder = code_array_start(5);
    code_array_finish(&out, &builder);
    CHECK(out.tag == CODE_ARRAY && out.len == 0);
    code_release(&out);
    code_release(&old);
}

static int writes(const CodeValue *v, const char *expected) {
    char text[400];
    long long size = (long long)strlen(expected);
    return code_json_write(v, text, size) == -1 && code_json_write(v, text, size + 1) == size &&
           strcmp(text, expected) == 0;
}

static void exceptions(void) {
    CodeValue v = {0};
    code_make_exception(&v, "a", "first", NULL);
    code_make_exception(&v, "b", field(&v, "message")->str, &v);
    CHECK(code_is_particle(&v, "Exception") && !code_is_particle(&v, "Except"));
    CHECK(writes(&v, "{\"_class\":\"Exception\",\"source\":\"b\",\"message\":\"first\","
                     "\"innerException\":{\"_class\":\"Exception\",\"source\":\"a\","
                     "\"message\":\"first\",\"innerException\":null}}"));
    code_null(&v);
    CHECK(!code_is_particle(&v, "Exception"));
}

static int reads(const char *json, CodeValue *out) {
    return code_json_read(json, (long long)strlen(json), out);
}

static int equal(const char *left, const char *right) {
    CodeValue a = {0}, b = {0};
    CHECK(reads(left, &a) && reads(right, &b));
    int result = code_values_equal(&a, &b);
    CHECK(result == code_values_equal(&b, &a));
    code_release(&a);
    code_release(&b);
    return result;
}

static void equality(void) {
    CHECK(equal("0", "-0") && !equal("0", "null") && !equal("[]", "{}") && !equal("[1]", "[1,1]"));
    CHECK(equal("{\"a\":1,\"b\":[2],\"a\":3}", "{\"b\":[2],\"a\":1,\"a\":3}"));
    CHECK(!equal("{\"a\":1,\"b\":[2],\"a\":3}", "{\"b\":[2],\"a\":3,\"a\":1}"));
    CHECK(!equal("{\"a\":null}", "{\"b\":null}"));
    CodeValue list = {0};
    code_array(&list, (Slot[]){{NUMBER(NAN)}}, 1);
    CHECK(!code_values_equal(&list, &list));
    code_release(&list);
}

static void json(void) {
    CodeValue v = {0};
    CHECK(reads(
        "\xef\xbb\xbf [1.50e1, -25E-9, \"\\u00e9\\ud83d\\udc1f\\/\\u0001\\n\", {}, true]\r\n", &v));
    CHECK(writes(&v, "[15,-0.000000025,\"\xc3\xa9\xf0\x9f\x90\x9f/\\u0001\\n\",{},true]"));
    const char *bad[] = {"",      " ",   "[1,]",      "[,1]",   "{\"a\"}",     "{\"a\":[\"b\"",
                         "01",    "1.",  "1e",        "1e999",  "\"\\ud83d\"", "\"\\u0000\"",
                         "[1 2]", "1 1", "{\"a\":1]", "\"\t\"", "{1:2}",       "nul"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) CHECK(!reads(bad[i], &v) && v.len == 5);
    CHECK(code_json_read("123", 2, &v) && v.number == 12);
    CHECK(writes(&TEXT("as \"it\" is"), "as \"it\" is"));
    CHECK(writes(&NUMBER(0.1 + 0.7), "0.7999999999999999") && writes(&NUMBER(-0.0), "-0"));
    CHECK(writes(&NUMBER(0x1p64), "18446744073709552000") && writes(&NUMBER(-INFINITY), "-inf"));
    CHECK(writes(&NUMBER(0x1p50 + 0.25), "1125899906842624.3") && writes(&NUMBER(NAN), "NaN"));
}

static void depth(void) {
    enum { DEPTH = 200000 };
    static char text[2 * DEPTH + 8];
    CodeValue a = {0}, b = {0};
    for (int i = 0; i < DEPTH; i++) code_array(&a, &a, 1);
    CHECK(code_json_write(&a, text, sizeof text) == 2 * DEPTH + 1 && reads(text, &b));
    CHECK(code_values_equal(&a, &b));
    code_release(&a);
    code_release(&b);
}

int main(void) {
    strings();
    containers();
    builders();
    exceptions();
    equality();
    json();
    depth();
    code_check_leaks();
    return 0;
}
