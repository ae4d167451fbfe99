/* A dynamic value is one word. A Number is the complement of its IEEE bits. Everything else is
 * below 2^48, where that would be a NaN which arithmetic never produces, and has a tag in its three
 * lowest bits. So a pointer needs no unboxing, and a constant fits in an instruction.
 *
 * The word 0 is no value. It passes no test of kind, and may be released. */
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

/* Every String has the bit 2, and whatever is not counted the bit 4. */
#define CODE_RT_TAG_OBJECT 0
#define CODE_RT_TAG_ARRAY 1
#define CODE_RT_TAG_STRING 2
#define CODE_RT_TAG_SPECIAL 4 /* and 5 */
#define CODE_RT_TAG_LITERAL 6 /* a static CodeRtString */
#define CODE_RT_TAG_CHAR 7    /* every String of one character */

#define CODE_RT_FALSE ((CodeRtValue)8 + CODE_RT_TAG_SPECIAL)
#define CODE_RT_TRUE (CODE_RT_FALSE + 1)
#define CODE_RT_NULL (CODE_RT_FALSE + 8)
/* Not values: a variable not yet assigned or a field not sent, and the result of a failure. */
#define CODE_RT_ABSENT (CODE_RT_FALSE + 16)
#define CODE_RT_FAILED (CODE_RT_FALSE + 24)

#define CODE_RT_BOX(tag, pointer) ((CodeRtValue)(uintptr_t)(pointer) + (tag))
#define CODE_RT_CHAR(code_point) ((CodeRtValue)(code_point)*8 + (8 + CODE_RT_TAG_CHAR))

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
    { .halves = {(uintptr_t)(pointer) + (tag), 0}, }
typedef CODE_RT_STATIC_MEMBER(value) CodeRtStatic;
#endif
#define CODE_RT_VALUES(statics) ((CodeRtValue *)(statics))

/* Generated code is mostly these. As functions they would take a C compiler much longer. */
#define CODE_RT_NUMBER_BITS UINT64_C(0xffff000000000000)
#define code_rt_has_tag(v, tag, bits)                                                              \
    (!(((CodeRtValue)(v) - (8 + (tag))) & (CODE_RT_NUMBER_BITS | (bits))))
#define code_rt_is_number(v) ((CodeRtValue)(v) >> 48 != 0)
#define code_rt_is_boolean(v) ((CodeRtValue)(v)-CODE_RT_FALSE < 2)
#define code_rt_is_string(v) code_rt_has_tag(v, CODE_RT_TAG_STRING, 2)
#define code_rt_is_array(v) code_rt_has_tag(v, CODE_RT_TAG_ARRAY, 7)
#define code_rt_is_object(v) code_rt_has_tag(v, CODE_RT_TAG_OBJECT, 7)
#define code_rt_is_container(v) code_rt_has_tag(v, 0, 6)
#define code_rt_is_counted(v) code_rt_has_tag(v, 0, 4)

/* The tag of a value that is no Number. Tests have that checked, since most Numbers would only go
 * wrong by luck. */
#if defined(CODE_RT_CHECKING) || defined(CODE_RT_CHECKING_TAGS)
CODE_RT_INLINE CodeRtValue code_rt_tag(CodeRtValue v) {
    if (code_rt_is_number(v)) __builtin_trap();
    return v & 7;
}
#else
#define code_rt_tag(v) ((v)&7)
#endif

#define code_rt_tag_is_string(v) ((code_rt_tag(v) & 2) != 0)
#define code_rt_tag_is_array(v) (code_rt_tag(v) == CODE_RT_TAG_ARRAY)
#define code_rt_tag_is_object(v) (code_rt_tag(v) == CODE_RT_TAG_OBJECT)
#define code_rt_tag_is_counted(v) ((code_rt_tag(v) & 4) == 0)

/* Whether a String is one character, and that character. */
#define code_rt_is_char(string) ((code_rt_tag(string) & 1) != 0)
#define code_rt_code_point(character) ((uint32_t)(character) / 8 - 1)

#define code_rt_pointer(v) ((void *)(uintptr_t)((CodeRtValue)(v) & ~(CodeRtValue)7))
#define code_rt_boolean(truth) (CODE_RT_FALSE + (bool)(truth))
#define code_rt_as_boolean(v) ((bool)((v)&1))

/* The code point of an ASCII character; for any other value, more than 127. */
CODE_RT_INLINE uint64_t code_rt_ascii(CodeRtValue v) {
    v -= CODE_RT_CHAR(0);
    return v >> 3 | v << 61;
}

CODE_RT_INLINE bool code_rt_is_ascii(CodeRtValue v) {
    return code_rt_ascii(v) < 128;
}

CODE_RT_INLINE bool code_rt_are_numbers(CodeRtValue a, CodeRtValue b) {
    return code_rt_is_number(a) && code_rt_is_number(b);
}

CODE_RT_INLINE uint64_t code_rt_bits(double n) {
    uint64_t bits;
    __builtin_memcpy(&bits, &n, sizeof bits);
    return bits;
}

CODE_RT_INLINE double code_rt_from_bits(uint64_t bits) {
    double n;
    __builtin_memcpy(&n, &bits, sizeof n);
    return n;
}

/* Boxes the result of arithmetic. A double from outside goes through code_rt_foreign_number. */
CODE_RT_INLINE CodeRtValue code_rt_number(double n) {
    return ~code_rt_bits(n);
}

CODE_RT_INLINE double code_rt_as_number(CodeRtValue v) {
    return code_rt_from_bits(~v);
}

/* Boxes any double: the payload of a foreign NaN could otherwise forge a pointer. */
CODE_RT_INLINE CodeRtValue code_rt_foreign_number(double n) {
    return n == n ? code_rt_number(n) : ~UINT64_C(0x7ff8000000000000);
}

#endif
