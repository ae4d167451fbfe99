/* A libFuzzer target: any bytes are refused with a place, or give a value that survives being
 * written and read again. */
#include "target.h"

static void check_round_trip(CodeRtValue value, unsigned options) {
    CodeRtBuffer text = {0};
    assert(!code_rt_json_write(&text, value, options | CODE_RT_JSON_ROUND_TRIP));
    assert(code_rt_is_utf8(text.data, text.size));
    CodeRtJsonError error;
    CodeRtValue again = code_rt_json_read(text.data, text.size, &error);
    assert(again != CODE_RT_FAILED && code_rt_equal(value, again));
    code_rt_release(again);
    code_rt_buffer_discard(&text);
}

static void try_input(const char *bytes, size_t size) {
    CodeRtJsonError error;
    CodeRtValue value = code_rt_json_read(bytes, size, &error);
    if (value == CODE_RT_FAILED) {
        assert(error.reason && error.line && error.column && error.line + error.column <= size + 2);
    } else {
        check_round_trip(value, 0);
        check_round_trip(value, CODE_RT_JSON_PRETTY);
        code_rt_release(value);
    }
}
