/* A dynamic value is one word. A Number is its own IEEE bits; everything else hides in NaNs above
 * 0xfff8..., the highest pattern that arithmetic produces. */
#ifndef CODE_RT_VALUE_H
#define CODE_RT_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Without optimisation, inlining and hints would only make the C compiler slower. */
#ifdef __OPTIMIZE__
#define CODE_RT_INLINE static inline __attribute__((always_inline, unused))
#define CODE_RT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define CODE_RT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define CODE_RT_INLINE static inline __attribute__((unused))
#define CODE_RT_LIKELY(condition) (condition)
#define CODE_RT_UNLIKELY(condition) (condition)
#endif
#define CODE_RT_OUT_OF_LINE __attribute__((noinline))
#define CODE_RT_COLD __attribute__((cold, noinline))

typedef uint64_t CodeRtValue;

/* The three String tags are adjacent, and so are the three whose payload is a counted block. */
#define CODE_RT_TAG_SPECIAL UINT64_C(0xfff9000000000000)
#define CODE_RT_TAG_CHAR UINT64_C(0xfffb000000000000)    /* every String of one character */
#define CODE_RT_TAG_LITERAL UINT64_C(0xfffc000000000000) /* a static CodeRtString, not counted */
#define CODE_RT_TAG_STRING UINT64_C(0xfffd000000000000)
#define CODE_RT_TAG_ARRAY UINT64_C(0xfffe000000000000)
#define CODE_RT_TAG_OBJECT UINT64_C(0xffff000000000000)

#define CODE_RT_FALSE (CODE_RT_TAG_SPECIAL + 0)
#define CODE_RT_TRUE (CODE_RT_TAG_SPECIAL + 1)
#define CODE_RT_NULL (CODE_RT_TAG_SPECIAL + 2)
/* Not values: a variable not yet assigned or a field not sent, and the result of a failure. */
#define CODE_RT_ABSENT (CODE_RT_TAG_SPECIAL + 3)
#define CODE_RT_FAILED (CODE_RT_TAG_SPECIAL + 4)

#define CODE_RT_BOX(tag, pointer) ((CodeRtValue)(uintptr_t)(pointer) + (tag))
#define CODE_RT_CHAR(code_point) (CODE_RT_TAG_CHAR + (code_point))

/* Values in static data. C will not widen an address in a constant, so where pointers have 32 bits
 * a box is initialised as two halves. A table holds CodeRtStatics, and a struct may have one
 * CODE_RT_STATIC_MEMBER; either is initialised, with no designator, by CODE_RT_STATIC_BOX or by a
 * value that holds no pointer. */
#if UINTPTR_MAX > UINT32_MAX
#define CODE_RT_STATIC_MEMBER(name) CodeRtValue name
#define CODE_RT_STATIC_BOX(tag, pointer) CODE_RT_BOX(tag, pointer)
typedef CodeRtValue CodeRtStatic;
#else
#define CODE_RT_STATIC_MEMBER(name)                                                                \
    union {                                                                                        \
        CodeRtValue name;                                                                          \
        uintptr_t halves[2];                                                                       \
    }
#define CODE_RT_STATIC_BOX(tag, pointer)                                                           \
    { .halves = {(uintptr_t)(pointer), (tag) >> 32}, }
typedef CODE_RT_STATIC_MEMBER(value) CodeRtStatic;
#endif
#define CODE_RT_VALUES(statics) ((CodeRtValue *)(statics))

/* Generated code is mostly these. As functions they would take a C compiler much longer. */
#define code_rt_is_number(v) ((CodeRtValue)(v) < CODE_RT_TAG_SPECIAL)
#define code_rt_is_boolean(v) ((CodeRtValue)(v)-CODE_RT_FALSE < 2)
#define code_rt_is_char(v) ((CodeRtValue)(v) >> 48 == CODE_RT_TAG_CHAR >> 48)
#define code_rt_is_string(v) (((CodeRtValue)(v) >> 48) - (CODE_RT_TAG_CHAR >> 48) < 3)
#define code_rt_is_array(v) ((CodeRtValue)(v) >> 48 == CODE_RT_TAG_ARRAY >> 48)
#define code_rt_is_object(v) ((CodeRtValue)(v) >= CODE_RT_TAG_OBJECT)
#define code_rt_is_counted(v) ((CodeRtValue)(v) >= CODE_RT_TAG_STRING)
#define code_rt_pointer(v) ((void *)(uintptr_t)((CodeRtValue)(v) << 16 >> 16))
#define code_rt_boolean(truth) (CODE_RT_FALSE + (bool)(truth))
#define code_rt_as_boolean(v) ((bool)((v)&1))

CODE_RT_INLINE bool code_rt_are_numbers(CodeRtValue a, CodeRtValue b) {
    return code_rt_is_number(a) && code_rt_is_number(b);
}

/* Boxes the result of arithmetic. A double from outside goes through code_rt_foreign_number. */
CODE_RT_INLINE CodeRtValue code_rt_number(double n) {
    CodeRtValue v;
    __builtin_memcpy(&v, &n, sizeof v);
    return v;
}

CODE_RT_INLINE double code_rt_as_number(CodeRtValue v) {
    double n;
    __builtin_memcpy(&n, &v, sizeof n);
    return n;
}

/* Boxes any double: the payload of a foreign NaN could otherwise forge a pointer. */
CODE_RT_INLINE CodeRtValue code_rt_foreign_number(double n) {
    return n == n ? code_rt_number(n) : UINT64_C(0x7ff8000000000000);
}

#endif
