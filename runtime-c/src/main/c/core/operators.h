/* The language's operations on values of any kind. They are always right and own every failure
 * message; typed code calls them for whatever its fast path does not cover. */
#ifndef CODE_RT_OPERATORS_H
#define CODE_RT_OPERATORS_H

#include "value.h"

/* a + b, in place when a is unshared; and whether that would succeed, failing as it would. */
CodeRtValue code_rt_add_take(CodeRtValue a, CodeRtValue b);
bool code_rt_check_add(CodeRtValue a, CodeRtValue b);

CodeRtValue code_rt_subtract(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_multiply(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_divide(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_negate(CodeRtValue a);
CodeRtValue code_rt_less(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_greater(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_at_most(CodeRtValue a, CodeRtValue b);
CodeRtValue code_rt_at_least(CodeRtValue a, CodeRtValue b);

/* Its use of the C stack is bounded, and a container that holds a NaN is unequal to itself. */
bool code_rt_equal(CodeRtValue a, CodeRtValue b);

/* Where an Array first has an element equal to `part`, or a String has that text; or -1. */
int64_t code_rt_position_of(CodeRtValue whole, CodeRtValue part);

/* v.key, and v[key]. */
CodeRtValue code_rt_field_borrow(CodeRtValue v, CodeRtValue key);
CodeRtValue code_rt_index_borrow(CodeRtValue v, CodeRtValue key);

/* `length` in an index: of an Array, a String or an Object. */
CodeRtValue code_rt_length(CodeRtValue v);

/* v[start, end), where both bounds are Numbers, not yet clamped. */
CodeRtValue code_rt_range(CodeRtValue v, CodeRtValue start, CodeRtValue end);
CodeRtValue code_rt_range_take(CodeRtValue v, CodeRtValue start, CodeRtValue end);
CodeRtValue code_rt_range_briefly(CodeRtValue v, CodeRtValue start, CodeRtValue end);

/* string[start, end) = v, likewise. */
bool code_rt_range_equals(CodeRtValue string, CodeRtValue start, CodeRtValue end, CodeRtValue v);

/* v[0, start) + middle + v[end, length), in place when v is unshared; and whether that would
 * succeed. v is an Array or a String. */
CodeRtValue code_rt_splice_take(CodeRtValue v, CodeRtValue start, CodeRtValue end,
                                CodeRtValue middle);
bool code_rt_check_splice(CodeRtValue v, CodeRtValue start, CodeRtValue end, CodeRtValue middle);
/* The same for bounds from 0 to the length, of which `end` may be the lesser. */
CodeRtValue code_rt_splice_between_take(CodeRtValue v, int64_t start, int64_t end,
                                        CodeRtValue middle);

/* The key and the value at a position of an Array or an Object. The value may also be a character
 * of a String: a later inference may know less of an operand than the one that checked it. */
CodeRtValue code_rt_key_at_borrow(CodeRtValue container, int64_t position);
CodeRtValue code_rt_value_at_borrow(CodeRtValue container, int64_t position);

/* Part assignment checks its whole path before it changes anything: code_rt_reach_borrow is a step
 * before the last, and code_rt_check_set the last. */
CodeRtValue code_rt_reach_borrow(CodeRtValue container, CodeRtValue key);
bool code_rt_check_set(CodeRtValue container, CodeRtValue key);

/* Fails as code_rt_check_set does. Consumes value too. */
CodeRtValue code_rt_set_take(CodeRtValue container, CodeRtValue key, CodeRtValue value);

/* Moves a part to *part, so that it can be updated in place and set again; the key has passed
 * code_rt_check_set. A counted part leaves a null behind; a missing one reads as null and is not
 * added. The container's shape and layout stay as they were. */
CodeRtValue code_rt_open_take(CodeRtValue container, CodeRtValue key, CodeRtValue *part);

/* Lets go of a part that will not be read again, if the container is an unshared Array or Object
 * that has it. An empty value of the same kind takes its place. It returns the container. */
CodeRtValue code_rt_forget_take(CodeRtValue container, CodeRtValue key);
void code_rt_forget(CodeRtValue *place);

/* The same for a boxed part of a container that seems shared, but may only have a shadow. */
void code_rt_forget_shared(CodeRtValue container, int64_t position);

/* A label of `∈`, as a graph in static data. A named type points at its definition, so it may have
 * cycles. */
typedef enum CodeRtLabelKind {
    CODE_RT_LABEL_ANY,
    CODE_RT_LABEL_NUMBER,
    CODE_RT_LABEL_STRING,
    CODE_RT_LABEL_BOOLEAN,
    CODE_RT_LABEL_NULL,
    CODE_RT_LABEL_ARRAY,
    CODE_RT_LABEL_OBJECT,
    CODE_RT_LABEL_CLASS,         /* a particle whose class is `value` */
    CODE_RT_LABEL_EQUAL,         /* equal to `value` */
    CODE_RT_LABEL_UNION,         /* in any of `parts` */
    CODE_RT_LABEL_ARRAY_OF,      /* parts[0] */
    CODE_RT_LABEL_OBJECT_OF,     /* parts[0] */
    CODE_RT_LABEL_CLOSED_FIELDS, /* `keys`, each with its label in `parts` */
    CODE_RT_LABEL_OPEN_FIELDS
} CodeRtLabelKind;

typedef struct CodeRtLabel {
    CodeRtLabelKind kind;
    uint32_t size; /* of `parts` */
    CODE_RT_STATIC_MEMBER(value);
    const struct CodeRtLabel *const *parts;
    const CodeRtValue *keys;
} CodeRtLabel;

/* v ∈ label. It does not recurse. */
bool code_rt_is_in(CodeRtValue v, const CodeRtLabel *label);

#endif
