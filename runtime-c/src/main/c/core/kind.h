/* The six kinds of value, and how messages name them. */
#ifndef CODE_RT_KIND_H
#define CODE_RT_KIND_H

#include "value.h"

typedef enum CodeRtKind {
    CODE_RT_KIND_NUMBER,
    CODE_RT_KIND_STRING,
    CODE_RT_KIND_BOOLEAN,
    CODE_RT_KIND_NULL,
    CODE_RT_KIND_ARRAY,
    CODE_RT_KIND_OBJECT
} CodeRtKind;

/* CODE_RT_ABSENT counts as null. */
CODE_RT_INLINE CodeRtKind code_rt_kind(CodeRtValue v) {
    if (code_rt_is_number(v)) return CODE_RT_KIND_NUMBER;
    if (code_rt_is_string(v)) return CODE_RT_KIND_STRING;
    if (code_rt_is_object(v)) return CODE_RT_KIND_OBJECT;
    if (code_rt_is_array(v)) return CODE_RT_KIND_ARRAY;
    return code_rt_is_boolean(v) ? CODE_RT_KIND_BOOLEAN : CODE_RT_KIND_NULL;
}

/* Whether it is a Number, a Boolean or null. */
CODE_RT_INLINE bool code_rt_is_plain(CodeRtValue v) {
    return code_rt_is_number(v) || (v & 6) == CODE_RT_TAG_SPECIAL;
}

/* "a number", "an array" and so on: for a kind, and for the kind of a value. */
const char *code_rt_kind_phrase(CodeRtKind kind);
const char *code_rt_describe_kind(CodeRtValue v);

#endif
