/* The particles that `core` answers. */
#include "links.h"

#include "../core/clock.h"

static CodeRtValue core_result(const char *class_name, CodeRtValue value) {
    return record_take((const char *[]){"_class", "value"},
                       (CodeRtValue[]){string_of(class_name), value}, 2);
}

static CodeRtValue core_length(CodeRtValue particle) {
    CodeRtValue value = code_rt_get_borrow(particle, "value");
    if (code_rt_is_string(value) || code_rt_is_array(value))
        return core_result("LengthResult", code_rt_length(value));
    return code_rt_exception("core", "Length requires an array or string 'value', found %s",
                             code_rt_describe_kind(value));
}

CodeRtValue code_rt_core_emit(CodeRtValue particle) {
    CodeRtValue class_name = code_rt_class_borrow(particle);
    if (string_is(class_name, "Length")) return core_length(particle);
    if (string_is(class_name, "Timestamp"))
        return core_result("TimestampResult", code_rt_number((double)code_rt_unix_seconds()));
    if (string_is(class_name, "TimezoneOffset"))
        return core_result("TimezoneOffsetResult",
                           code_rt_number((double)code_rt_timezone_offset()));
    if (string_is(class_name, "Linked"))
        return core_result("LinkedResult", code_rt_boolean(ENTRY_IS_LIBRARY));
    return CODE_RT_NULL;
}
