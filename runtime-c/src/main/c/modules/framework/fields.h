/* The types that a contract may give a field: how a handler sees each, and what it lets in. */
#ifndef CODE_RT_FIELDS_H
#define CODE_RT_FIELDS_H

#include "dispatch.h"

#include <float.h>
#include <stdlib.h>

#pragma GCC visibility push(hidden)

/* A String with its bytes at hand, NUL-terminated. `data` may point at `spare`, so it is passed by
 * address. In a default, `value` is CODE_RT_ABSENT. */
typedef struct CodeRtText {
    CodeRtValue value;
    const char *data;
    size_t size;
    char spare[8];
} CodeRtText;

/* Bytes, or a String's UTF-8, at hand. Like a CodeRtText it may point into itself, but it does not
 * end in a NUL. An Array that is stored more widely is copied to `narrowed`. */
typedef struct CodeRtData {
    CodeRtValue value;
    const char *data;
    size_t size;
    char *narrowed;
    char spare[8];
} CodeRtData;

/* The bounds apply to a Number's value and to a String's size. */
typedef struct CodeRtRule {
    const char *expected;
    double least, most;
    bool refuses_nul;
    bool takes_bytes, refuses_text;
} CodeRtRule;

#define CODE_RT_SAFE_INTEGER 9007199254740991.0

#define CODE_RT_TYPE_ANY CodeRtValue
#define CODE_RT_RULE_ANY                                                                           \
    { .expected = "given" }
#define CODE_RT_TYPE_BOOLEAN bool
#define CODE_RT_RULE_BOOLEAN                                                                       \
    { .expected = "a boolean" }
#define CODE_RT_TYPE_ARRAY CodeRtArray *
#define CODE_RT_RULE_ARRAY                                                                         \
    { .expected = "an array" }
#define CODE_RT_TYPE_OBJECT CodeRtObject *
#define CODE_RT_RULE_OBJECT                                                                        \
    { .expected = "an object" }

#define CODE_RT_TYPE_NUMBER double
#define CODE_RT_RULE_NUMBER                                                                        \
    { .expected = "a finite number", .least = -DBL_MAX, .most = DBL_MAX }
#define CODE_RT_TYPE_NOT_NEGATIVE double
#define CODE_RT_RULE_NOT_NEGATIVE                                                                  \
    { .expected = "a finite number, 0 or more", .most = DBL_MAX }
#define CODE_RT_TYPE_POSITIVE double
#define CODE_RT_RULE_POSITIVE                                                                      \
    { .expected = "a finite number above 0", .least = DBL_TRUE_MIN, .most = DBL_MAX }

#define CODE_RT_TYPE_INTEGER int64_t
#define CODE_RT_RULE_INTEGER                                                                       \
    { .expected = "a safe integer", .least = -CODE_RT_SAFE_INTEGER, .most = CODE_RT_SAFE_INTEGER }
#define CODE_RT_TYPE_WHOLE(low, high) int64_t
#define CODE_RT_RULE_WHOLE(low, high)                                                              \
    { .expected = "a whole number from " #low " to " #high, .least = low, .most = high }

#define CODE_RT_TYPE_STRING CodeRtText
#define CODE_RT_RULE_STRING                                                                        \
    { .expected = "a string" }
#define CODE_RT_TYPE_NON_EMPTY CodeRtText
#define CODE_RT_RULE_NON_EMPTY                                                                     \
    { .expected = "a non-empty string", .least = 1 }
#define CODE_RT_TYPE_PATH CodeRtText
#define CODE_RT_RULE_PATH                                                                          \
    { .expected = "a string without U+0000", .refuses_nul = true }
#define CODE_RT_TYPE_NAME CodeRtText
#define CODE_RT_RULE_NAME                                                                          \
    { .expected = "a non-empty string without U+0000", .least = 1, .refuses_nul = true }

#define CODE_RT_TYPE_BYTES CodeRtData
#define CODE_RT_RULE_BYTES                                                                         \
    { .expected = "bytes", .takes_bytes = true, .refuses_text = true }
#define CODE_RT_TYPE_DATA CodeRtData
#define CODE_RT_RULE_DATA                                                                          \
    { .expected = "a string or bytes", .takes_bytes = true }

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
/* A module that defines CODE_RT_UNTERMINATED_TEXT needs no NUL, which spares a substring its copy.
 */
CODE_RT_INLINE void code_rt_view_text(CodeRtText *out, CodeRtValue v) {
#ifdef CODE_RT_UNTERMINATED_TEXT
    CodeRtBytes bytes = code_rt_unterminated_bytes(v, out->spare);
#else
    CodeRtBytes bytes = code_rt_fast_bytes(v, out->spare);
#endif
    out->value = v;
    out->data = bytes.data;
    out->size = bytes.size;
}

CODE_RT_INLINE bool code_rt_field_text(CodeRtText *out, CodeRtValue v, CodeRtRule rule) {
    if (!code_rt_is_string(v)) return false;
    code_rt_view_text(out, v);
    return out->size >= (size_t)rule.least &&
           !(rule.refuses_nul && memchr(out->data, 0, out->size));
}

/* If it says so, code_rt_data_discard must follow. */
bool code_rt_field_data(CodeRtData *out, CodeRtValue v, CodeRtRule rule);

#define CODE_RT_READ_FIELD(out, v, rule)                                                           \
    _Generic(*(out),                                                                               \
        CodeRtValue: code_rt_field_any,                                                            \
        bool: code_rt_field_boolean,                                                               \
        CodeRtArray *: code_rt_field_array,                                                        \
        CodeRtObject *: code_rt_field_object,                                                      \
        double: code_rt_field_number,                                                              \
        int64_t: code_rt_field_whole,                                                              \
        CodeRtText: code_rt_field_text,                                                            \
        CodeRtData: code_rt_field_data)(out, v, rule)

/* Frees what reading a field made. The field may also be all zeros. */
CODE_RT_INLINE void code_rt_data_discard(CodeRtData *data) {
    if (data->narrowed) free(data->narrowed);
}

/* It is not a _Generic, because `env` redefines `default` while its contract is expanded. */
#define CODE_RT_DISCARD_FIELD(field)                                                               \
    if (__builtin_types_compatible_p(__typeof__(*(field)), CodeRtData))                            \
    code_rt_data_discard((void *)(field))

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

CODE_RT_INLINE void code_rt_default_data(CodeRtData *out, const char *literal) {
    *out = (CodeRtData){.value = CODE_RT_ABSENT, .data = literal, .size = strlen(literal)};
}

#define CODE_RT_DEFAULT_FIELD(out, literal)                                                        \
    _Generic(*(out), CodeRtValue                                                                   \
             : code_rt_default_any, bool                                                           \
             : code_rt_default_boolean, double                                                     \
             : code_rt_default_number, int64_t                                                     \
             : code_rt_default_whole, CodeRtText                                                   \
             : code_rt_default_text, CodeRtData                                                    \
             : code_rt_default_data)(out, literal)

/* Fails, saying what the field should have been and what it was. */
CODE_RT_COLD void code_rt_refuse_field(const char *name, const CodeRtRule *rule, CodeRtValue found);

/* Warns that `found` gives way to the field's default, once for each link and `number`, which tells
 * apart the module's lenient fields. An empty String loses nothing, and draws no warning. */
CODE_RT_COLD void code_rt_report_default(CodeRtInstance *instance, int number, const char *particle,
                                         const char *name, const CodeRtRule *rule,
                                         CodeRtValue found);

/* Turns the pending Exception into one from this module and particle. */
CODE_RT_COLD void code_rt_blame(const char *module, const char *particle);

#pragma GCC visibility pop

#endif
