/* The JSON reader on bytes that no String could hold, and the writer's refusals. The json module's
 * tests cover the rest. */
#include "check.h"

#include <math.h>

/* Reads from a block of the exact size, so that a sanitizer sees any step past the end. */
static CodeRtValue read_exactly(const char *text, size_t size, CodeRtJsonError *error) {
    char *copy = memcpy(code_rt_realloc(NULL, size), text, size);
    CodeRtValue value = code_rt_json_read(copy, size, error);
    free(copy);
    return value;
}

static void refuse_every_truncation(void) {
    const char *text = "{\"long key é\":[-1.5e+3,true,false,null,\"\\ud83d\\udc1f\\n🐟\"],\"b\":{}}";
    CodeRtJsonError error;
    for (size_t size = 0; size < strlen(text); size++)
        CHECK(read_exactly(text, size, &error) == CODE_RT_FAILED && error.line == 1);
    CHECK_TEXT(read_exactly(text, strlen(text), &error),
               "{'long key é':[-1500,true,false,null,'🐟\\n🐟'],'b':{}}");
}

static void name_the_encoding(void) {
    CodeRtJsonError error;
    CHECK(read_exactly("[\r\n\"é\", \"\xe9\"]", 13, &error) == CODE_RT_FAILED);
    CHECK(!strcmp(error.reason, "the text is not UTF-8") && error.line == 2 && error.column == 7);
    CHECK(read_exactly("\xff\xfe[\0]\0", 6, &error) == CODE_RT_FAILED);
    CHECK(strstr(error.reason, "UTF-16"));
}

static const char *obstacle_take(CodeRtValue value) {
    CodeRtBuffer text = {0};
    const char *problem = code_rt_json_write(&text, value, CODE_RT_JSON_ROUND_TRIP);
    CodeRtJsonError error;
    if (!problem)
        CHECK(code_rt_equal(lend_take(read_exactly(text.data, text.size, &error)), value));
    code_rt_buffer_discard(&text);
    code_rt_release(value);
    return problem ? problem : "";
}

static void refuse_what_would_not_come_back(void) {
    CHECK(strstr(obstacle_take(code_rt_add_take(json("[]"), code_rt_number(INFINITY))), "finite"));
    CodeRtValue pairs[] = {label_key, CODE_RT_NULL, label_key, CODE_RT_NULL};
    CHECK(strstr(obstacle_take(code_rt_box_object(code_rt_object_of_take(pairs, 2))), "repeated"));
    CodeRtValue nested = CODE_RT_NULL;
    for (int depth = 1; depth <= CODE_RT_JSON_MAX_DEPTH + 1; depth++) {
        if (depth > CODE_RT_JSON_MAX_DEPTH) CHECK(!*obstacle_take(code_rt_retain(nested)));
        nested = code_rt_box_array(code_rt_array_of_take(&nested, 1, CODE_RT_LAYOUT_NONE));
    }
    CHECK(strstr(obstacle_take(nested), "nested"));
}

static void escape_at_every_offset(void) {
    char text[300];
    for (size_t size = 1; size < sizeof text; size += size < 20 ? 1 : 69) {
        for (size_t at = 0; at < size; at++) {
            memset(text, ' ', size);
            text[at] = "\"\\\n\x1f"[at % 4];
            CHECK(!*obstacle_take(code_rt_add_take(code_rt_string(text, size), lent("[]"))));
        }
    }
}

void test_json(void) {
    refuse_every_truncation();
    name_the_encoding();
    refuse_what_would_not_come_back();
    escape_at_every_offset();
}
