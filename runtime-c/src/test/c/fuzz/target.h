/* What the libFuzzer targets share. Each defines `try_input`, which must leak nothing. */
#ifndef TARGET_H
#define TARGET_H

#include "core/core.h"
#include "link/routes.h"

#include <assert.h>
#include <stdlib.h>

/* In a program, the link layer has these. */
CodeRtRoute code_rt_routes[CODE_RT_ROUTES];

static void try_input(const char *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    code_rt_start();
    try_input((const char *)bytes, size);
    code_rt_stop();
    assert(code_rt_live_blocks() == 0);
    return 0;
}

/* Whether the result is a failure, which is then forgotten. */
static inline bool is_refused(CodeRtValue result) {
    if (result == CODE_RT_FAILED) code_rt_release(code_rt_take_pending());
    return result == CODE_RT_FAILED;
}

/* Releases a value, all of whose text must be UTF-8. */
static inline void check_text_take(CodeRtValue value) {
    CodeRtBuffer text = {0};
    code_rt_buffer_append_text(&text, value);
    assert(code_rt_is_utf8(text.data, text.size));
    code_rt_buffer_discard(&text);
    code_rt_release(value);
}

#endif
