/* The types that a contract may give a field: how a handler sees each, and what it lets in. */
#ifndef CODE_RT_FIELDS_H
#define CODE_RT_FIELDS_H

#include "dispatch.h"

#include <float.h>

#pragma GCC visibility push(hidden)

/* A String with its bytes at hand, NUL-terminated. `data` may point at `spare`, so it is passed by
 * address. In a default, `value` is CODE_RT_ABSENT. */
typedef struct CodeRtText {
    CodeRtValue value;
    const char *data;
    size_t size;
    char spare[8];
} CodeRtText;

/* The bounds apply to a Number's value and to a String's size. */
typedef struct CodeRtRule {
    const char *expected;
    double least, most;
    bool refuses_nul;
} CodeRtRule;

#define CODE_RT_SAFE_INTEGER 9007199254740991.0

#define CODE_RT_TYPE_ANY CodeRtValue
#define CODE_RT_RULE_ANY                                                                           \
    { "given", 0, 0, false }
#define CODE_RT_TYPE_BOOLEAN bool
#define CODE_RT_RULE_BOOLEAN                                                                       \
    { "a boolean", 0, 0, false }
#define CODE_RT_TYPE_ARRAY CodeRtArray *
#define CODE_RT_RULE_ARRAY                                                                         \
    { "an array", 0, 0, false }
#define CODE_RT_TYPE_OBJECT CodeRtObject *
#define CODE_RT_RULE_OBJECT                                                                        \
    { "an object", 0, 0, false }

#define CODE_RT_TYPE_NUMBER double
#define CODE_RT_RULE_NUMBER                                                                        \
    { "a finite number", -DBL_MAX, DBL_MAX, false }
#define CODE_RT_TYPE_NOT_NEGATIVE double
#define CODE_RT_RULE_NOT_NEGATIVE                                                                  \
    { "a finite number, 0 or more", 0, DBL_MAX, false }
#define CODE_RT_TYPE_POSITIVE double
#define CODE_RT_RULE_POSITIVE                                                                      \
    { "a finite number above 0", DBL_TRUE_MIN, DBL_MAX, false }

#define CODE_RT_TYPE_INTEGER int64_t
#define CODE_RT_RULE_INTEGER                                                                       \
    { "a safe integer", -CODE_RT_SAFE_INTEGER, CODE_RT_SAFE_INTEGER, false }
#define CODE_RT_TYPE_WHOLE(least, most) int64_t
#define CODE_RT_RULE_WHOLE(least, most)                                                            \
    { "a whole number from " #least " to " #most, least, most, false }

#define CODE_RT_TYPE_STRING CodeRtText
#define CODE_RT_RULE_STRING                                                                        \
    { "a string", 0, 0, false }
#define CODE_RT_TYPE_NON_EMPTY CodeRtText
#define CODE_RT_RULE_NON_EMPTY                                                                     \
    { "a non-empty string", 1, 0, false }
#define CODE_RT_TYPE_PATH CodeRtText
#define CODE_RT_RULE_PATH                                                                          \
    { "a string without U+0000", 0, 0, true }
#define CODE_RT_TYPE_NAME CodeRtText
#define CODE_RT_RULE_NAME                                                                          \
    { "a non-empty string without U+0000", 1, 0, true }

/* Each reader stores v if it follows the rule, and says whether it did. */

CODE_RT_INLINE bool code_rt_field_any(CodeRtValue *out, CodeRtValue v, CodeRtRule rule) {
    (void)rule;
    *out = v;
    return v != CODE_RT_ABSENT;
}

CODE_RT_INLINE bool code_rt_field_boolean(bool *out, CodeRtValue v, CodeRtRule rule) {
    (void)rule;
    *out = v == CODE_RT_TRUE;
    return code_rt_is_boolean(v);
}

CODE_RT_INLINE bool code_rt_field_array(CodeRtArray **out, CodeRtValue v, CodeRtRule rule) {
    (void)rule;
    *out = code_rt_is_array(v) ? code_rt_as_array(v) : NULL;
    return code_rt_is_array(v);
}

CODE_RT_INLINE bool code_rt_field_object(CodeRtObject **out, CodeRtValue v, CodeRtRule rule) {
    (void)rule;
    *out = code_rt_is_object(v) ? code_rt_as_object(v) : NULL;
    return code_rt_is_object(v);
}

/* Whatever is not a Number reads as a NaN, and so is within no bounds. */
CODE_RT_INLINE bool code_rt_field_number(double *out, CodeRtValue v, CodeRtRule rule) {
    *out = code_rt_as_number(v);
    return *out >= rule.least && *out <= rule.most;
}

CODE_RT_INLINE bool code_rt_field_whole(int64_t *out, CodeRtValue v, CodeRtRule rule) {
    double n;
    if (!code_rt_field_number(&n, v, rule)) return false;
    *out = (int64_t)n;
    return (double)*out == n;
}

/* v is a String. */
CODE_RT_INLINE void code_rt_view_text(CodeRtText *out, CodeRtValue v) {
    CodeRtBytes bytes = code_rt_bytes(v, out->spare);
    out->value = v;
    out->data = bytes.data;
    out->size = bytes.size;
}

CODE_RT_INLINE bool code_rt_field_text(CodeRtText *out, CodeRtValue v, CodeRtRule rule) {
    if (!code_rt_is_string(v)) return false;
    code_rt_view_text(out, v);
    return out->size >= (size_t)rule.least && !(rule.refuses_nul && strlen(out->data) != out->size);
}

#define CODE_RT_READ_FIELD(out, v, rule)                                                           \
    _Generic(*(out),                                                                               \
        CodeRtValue: code_rt_field_any,                                                            \
        bool: code_rt_field_boolean,                                                               \
        CodeRtArray *: code_rt_field_array,                                                        \
        CodeRtObject *: code_rt_field_object,                                                      \
        double: code_rt_field_number,                                                              \
        int64_t: code_rt_field_whole,                                                              \
        CodeRtText: code_rt_field_text)(out, v, rule)

/* Each of these stores a default, which a contract writes as a C literal. */

CODE_RT_INLINE void code_rt_default_any(CodeRtValue *out, CodeRtValue literal) {
    *out = literal;
}

CODE_RT_INLINE void code_rt_default_boolean(bool *out, bool literal) {
    *out = literal;
}

CODE_RT_INLINE void code_rt_default_number(double *out, double literal) {
    *out = literal;
}

CODE_RT_INLINE void code_rt_default_whole(int64_t *out, int64_t literal) {
    *out = literal;
}

CODE_RT_INLINE void code_rt_default_text(CodeRtText *out, const char *literal) {
    *out = (CodeRtText){CODE_RT_ABSENT, literal, strlen(literal), {0}};
}

#define CODE_RT_DEFAULT_FIELD(out, literal)                                                        \
    _Generic(*(out), CodeRtValue                                                                   \
             : code_rt_default_any, bool                                                           \
             : code_rt_default_boolean, double                                                     \
             : code_rt_default_number, int64_t                                                     \
             : code_rt_default_whole, CodeRtText                                                   \
             : code_rt_default_text)(out, literal)

/* Fails, saying what the field should have been and what it was. */
CODE_RT_COLD void code_rt_refuse_field(const char *name, const char *expected, CodeRtValue found);

/* Turns the pending Exception into one from this module and particle. */
CODE_RT_COLD void code_rt_blame(const char *module, const char *particle);

#pragma GCC visibility pop

#endif
