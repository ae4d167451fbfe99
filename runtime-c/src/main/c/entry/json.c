/* Particles and answers as JSON text, for hosts that would rather not build a CodeValue. */
#include "library.h"

/* The text of any value, for the caller to free; or NULL, having failed. */
static char *json_text(CodeRtValue value) {
    CodeRtBuffer text = {0};
    const char *problem = code_rt_json_write(&text, value, CODE_RT_JSON_PLAIN_NUMBERS);
    char *copy = problem ? NULL : code_rt_realloc(NULL, text.size + 1);
    if (copy) memcpy(copy, code_rt_buffer_c(&text), text.size + 1);
    if (problem) code_rt_fail("a value cannot be passed as JSON: %s", problem);
    code_rt_buffer_discard(&text);
    return copy;
}

/* `what` names the text in a failure. */
static CodeRtValue json_value(const char *text, const char *what) {
    if (!text) return code_rt_fail("%s is NULL", what);
    CodeRtJsonError error;
    CodeRtValue value = code_rt_json_read(text, strlen(text), &error);
    if (value != CODE_RT_FAILED) return value;
    return code_rt_fail("%s is not JSON: line %zu, column %zu: %s", what, error.line, error.column,
                        error.reason);
}

char *code_rt_library_dispatch_json(const char *particle) {
    library_enter();
    CodeRtValue value = library_start() ? json_value(particle, "the particle") : CODE_RT_FAILED;
    value = value == CODE_RT_FAILED ? code_rt_take_pending() : dispatch_take(value);
    char *answer = json_text(value);
    code_rt_release(value);
    if (!answer) {
        value = code_rt_take_pending();
        answer = json_text(value);
        code_rt_drop(value);
    }
    library_leave();
    return answer;
}

void code_rt_library_free(char *answer) {
    free(answer);
}
