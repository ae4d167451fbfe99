/* Runs the suite that the argument names, and then checks that it left no block behind. */
#include "check.h"

static CodeRtBuilder loans;

void check(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    _Exit(2);
}

void check_text_take(CodeRtValue value, const char *expected, const char *file, int line) {
    check(value != CODE_RT_FAILED, "it succeeds", file, line);
    CodeRtBuffer text = {0};
    code_rt_buffer_append_text(&text, value);
    for (size_t i = 0; i < text.size && !code_rt_is_string(value); i++)
        if (text.data[i] == '"') text.data[i] = '\'';
    bool same = strcmp(code_rt_buffer_c(&text), expected) == 0;
    if (!same) fprintf(stderr, "found %s\n", text.data);
    check(same, expected, file, line);
    code_rt_buffer_discard(&text);
    code_rt_release(value);
}

CodeRtValue pending_message(void) {
    return code_rt_retain(code_rt_get_borrow(lend_take(code_rt_take_pending()), "message"));
}

CodeRtValue json(const char *text) {
    CodeRtBuffer quoted = {0};
    for (; *text; text++) code_rt_buffer_append_byte(&quoted, *text == '\'' ? '"' : *text);
    CodeRtJsonError error;
    CodeRtValue value = code_rt_json_read(quoted.data, quoted.size, &error);
    CHECK(value != CODE_RT_FAILED);
    code_rt_buffer_discard(&quoted);
    return value;
}

CodeRtValue lend_take(CodeRtValue value) {
    code_rt_builder_push(&loans, value);
    return value;
}

CodeRtValue lent(const char *text) {
    return lend_take(json(text));
}

uint32_t random_below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (uint32_t)((state >> 32) * bound >> 32);
}

static const struct {
    const char *name;
    void (*run)(void);
} suites[] = {{"strings", test_strings},   {"arrays", test_arrays},   {"sharing", test_sharing},
              {"deleting", test_deleting}, {"objects", test_objects}, {"operators", test_operators},
              {"json", test_json},         {"reports", test_reports}, {"numbers", convert_numbers},
              {"packing", test_packing},   {"shadows", test_shadows}};

int main(int count, char **arguments) {
    for (size_t i = 0; count == 2 && i < sizeof suites / sizeof *suites; i++) {
        if (strcmp(arguments[1], suites[i].name) != 0) continue;
        code_rt_start();
        code_rt_builder_start(&loans);
        suites[i].run();
        code_rt_builder_discard(&loans);
        CodeRtValue held = json("[[]]");
        code_rt_stop();
        CHECK(code_rt_live_blocks() == 2);
        code_rt_release(held);
        CHECK(code_rt_live_blocks() == 0);
        code_rt_free_chunks();
        return 0;
    }
    return 2;
}
