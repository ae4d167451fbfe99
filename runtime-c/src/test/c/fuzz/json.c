/* A libFuzzer target: any bytes are refused with a place, or give a value that survives being
 * written and read again. Nothing leaks either way. */
#include "core/core.h"

#include <assert.h>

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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    code_rt_start();
    CodeRtJsonError error;
    CodeRtValue value = code_rt_json_read((const char *)bytes, size, &error);
    if (value == CODE_RT_FAILED) {
        assert(error.reason && error.line && error.column && error.line + error.column <= size + 2);
    } else {
        check_round_trip(value, 0);
        check_round_trip(value, CODE_RT_JSON_PRETTY);
        code_rt_release(value);
    }
    code_rt_stop();
    assert(code_rt_live_blocks() == 0);
    return 0;
}
