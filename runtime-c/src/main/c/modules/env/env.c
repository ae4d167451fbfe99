/* The `env` module. */
#include "../support/ascii.h"
#include "../support/mending.h"

#include <stdlib.h>

#define CODE_RT_MODULE env
#define CODE_RT_CONTRACT "../env/env.def"
#define default fallback /* a keyword cannot name a member */
#include "../framework/contract.h"
#undef default

struct Self {
    bool mended;
};

static CodeRtValue read_number(const char *name, CodeRtBytes text) {
    double n;
    if (code_rt_parse_number(text.data, text.size, &n)) return code_rt_number(n + 0.0);
    return code_rt_fail("the variable '%s' does not hold a number", name);
}

static CodeRtValue read_boolean(const char *name, CodeRtBytes text) {
    static const char *const spellings[] = {"false", "true", "0", "1", "no", "yes"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (code_rt_spells(text.data, text.size, spellings[i])) return code_rt_boolean(i % 2);
    return code_rt_fail("the variable '%s' holds none of true, 1, yes, false, 0 and no", name);
}

/* The variable, read as the default's kind selects, or CODE_RT_ABSENT if it is unset. */
static CodeRtValue read_variable(const GetFields *in) {
    const char *name = in->name.data;
    /* Given "A=b", getenv would answer with the tail of a variable A whose text starts "b=". */
    const char *text = strchr(name, '=') ? NULL : getenv(name);
    if (!text) return CODE_RT_ABSENT;
    if (!code_rt_is_utf8(text, strlen(text)))
        return code_rt_fail("the variable '%s' is not UTF-8 text", name);
    CodeRtBytes trimmed = code_rt_trimmed(text, strlen(text));
    if (code_rt_is_number(in->fallback)) return read_number(name, trimmed);
    if (code_rt_is_boolean(in->fallback)) return read_boolean(name, trimmed);
    return code_rt_string(text, strlen(text));
}

HANDLE(Get) {
    CodeRtValue value = read_variable(in);
    if (value == CODE_RT_FAILED) return value;
    bool found = value != CODE_RT_ABSENT;
    return REPLY(.name = code_rt_retain(in->name.value),
                 .value = found ? value : code_rt_retain(in->fallback),
                 .found = code_rt_boolean(found));
}

HANDLE(Require) {
    CodeRtValue value = read_variable(in);
    if (value == CODE_RT_FAILED) return value;
    if (value == CODE_RT_ABSENT) return code_rt_fail("the variable '%s' is not set", in->name.data);
    return REPLY(.name = code_rt_retain(in->name.value), .value = value, .found = CODE_RT_TRUE);
}

HANDLE(Args) {
    CodeRtArray *arguments = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 0);
    for (char *const *argument = code_rt_arguments(); *argument; argument++) {
        size_t size = strlen(*argument);
        if (!code_rt_is_utf8(*argument, size))
            code_rt_report_mending(&self->mended, "argument %u", arguments->length + 1);
        arguments = code_rt_array_push_take(arguments, code_rt_string_lossy(*argument, size));
    }
    return code_rt_box_array(arguments);
}

DEFINE_MODULE(.state_size = sizeof(Self));
