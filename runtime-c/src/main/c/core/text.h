/* Strings: valid UTF-8 with both counts, so that ASCII is indexed directly. A String of exactly one
 * character is always a CODE_RT_CHAR, never a block, so it is compared as a word. */
#ifndef CODE_RT_TEXT_H
#define CODE_RT_TEXT_H

#include "memory.h"

/* The most bytes in a String. The size of its wide view fits a size_t. */
#define CODE_RT_MAX_STRING (SIZE_MAX > UINT32_MAX ? 0x7fff0000 : 0x1fff0000)

/* Made when a long non-ASCII String is indexed, and kept up as the String is appended to. */
typedef struct CodeRtWideView {
    uint32_t length;       /* the leading characters covered */
    uint32_t *code_points; /* one per character covered */
} CodeRtWideView;

/* The bytes follow the header. They are not NUL-terminated, but there is room for one, and the
 * block is a multiple of eight, so that text may be read in whole words. */
typedef struct CodeRtString {
    _Alignas(CodeRtValue) uint32_t count;
    uint32_t hash;        /* 0 until needed; seeded */
    uint32_t size;        /* bytes */
    uint32_t length;      /* characters */
    uint32_t capacity;    /* bytes after the header, above `size`; 0 in a substring */
    uint32_t position;    /* where it was last found as a key, in any Object; only a hint */
    CodeRtWideView *view; /* NULL at first */
} CodeRtString;

/* Of the definitions of one name that have this attribute, the linker keeps one. */
#define CODE_RT_SHARED __attribute__((weak))

/* Defines a literal, whose value is CODE_RT_BOX(CODE_RT_TAG_LITERAL, &name). */
#define CODE_RT_DEFINE_LITERAL(name, characters, text)                                             \
    struct {                                                                                       \
        CodeRtString head;                                                                         \
        char bytes[(sizeof(text) + 7) / 8 * 8];                                                    \
    } name = {{2, 0, sizeof(text) - 1, characters, (sizeof(text) + 7) / 8 * 8, 0, NULL}, text}

#define CODE_RT_TEXT(literal) CODE_RT_BOX(CODE_RT_TAG_LITERAL, &(literal))

/* v is a String that is not a single character. */
#define code_rt_as_string(v) ((CodeRtString *)code_rt_pointer(v))

/* A String of at least this many bytes may be a substring: its bytes lie in another block, which
 * others share, as substring.c explains. */
#define CODE_RT_SHORTEST_SUBSTRING 1024

typedef struct CodeRtSubstring {
    CodeRtString head;
    char *bytes;
} CodeRtSubstring;

/* The bytes of a String that is known to be no substring. */
#define code_rt_own_bytes(s) ((char *)((s) + 1))

CODE_RT_INLINE char *code_rt_string_bytes(CodeRtString *s) {
    return CODE_RT_LIKELY(s->capacity) ? code_rt_own_bytes(s) : ((CodeRtSubstring *)s)->bytes;
}

CODE_RT_INLINE int64_t code_rt_string_length(CodeRtValue v) {
    return code_rt_is_char(v) ? 1 : code_rt_as_string(v)->length;
}

typedef struct CodeRtBytes {
    const char *data;
    size_t size;
} CodeRtBytes;

/* The UTF-8 of any String, NUL-terminated. A single character is written to `spare`. */
CodeRtBytes code_rt_bytes(CodeRtValue string, char spare[8]);

/* The same, inline for ASCII characters and for Strings that hold their own bytes. */
CODE_RT_INLINE CodeRtBytes code_rt_fast_bytes(CodeRtValue string, char spare[8]) {
    if (code_rt_is_ascii(string)) {
        spare[0] = (char)code_rt_code_point(string);
        spare[1] = '\0';
        return (CodeRtBytes){spare, 1};
    }
    CodeRtString *s = code_rt_as_string(string);
    if (code_rt_is_char(string) || !s->capacity) return code_rt_bytes(string, spare);
    code_rt_own_bytes(s)[s->size] = '\0';
    return (CodeRtBytes){code_rt_own_bytes(s), s->size};
}

/* The same without the NUL, which a substring could only be given by a copy. */
CODE_RT_INLINE CodeRtBytes code_rt_unterminated_bytes(CodeRtValue string, char spare[8]) {
    if (code_rt_is_char(string)) return code_rt_fast_bytes(string, spare);
    return (CodeRtBytes){code_rt_string_bytes(code_rt_as_string(string)),
                         code_rt_as_string(string)->size};
}

/* Where some bytes first occur among others, or NULL. */
const char *code_rt_find_bytes(CodeRtBytes text, CodeRtBytes sought);

/* From valid UTF-8; from any bytes, with U+FFFD for the invalid ones. Each fails if too long. */
CodeRtValue code_rt_string(const char *bytes, size_t size);
CodeRtValue code_rt_string_lossy(const char *bytes, size_t size);
bool code_rt_is_utf8(const char *bytes, size_t size);

/* From valid UTF-8 that is not too long, and the number of its characters. */
CodeRtValue code_rt_counted_string(const char *bytes, size_t size, size_t length);

/* Frees one whose count has reached zero. */
void code_rt_free_string(CodeRtString *s);

bool code_rt_strings_equal(CodeRtValue a, CodeRtValue b);

/* -1, 0 or 1, in the order of code points. */
int code_rt_compare_strings(CodeRtValue first, CodeRtValue second);

/* v = string, where v is of any kind. */
bool code_rt_is_text(CodeRtValue v, CodeRtValue string);

/* Whether the characters from `start` on begin with `part`. There are at least as many. */
bool code_rt_string_has_at(CodeRtValue string, int64_t start, CodeRtValue part);

/* Whether a String starts, or ends, with another that is not empty and has these bytes. */
CODE_RT_INLINE bool code_rt_fast_has_affix(CodeRtValue string, CodeRtValue affix, const char *bytes,
                                           size_t size, bool at_end) {
    if (code_rt_is_char(string)) return string == affix;
    CodeRtString *s = code_rt_as_string(string);
    return s->size >= size &&
           __builtin_memcmp(code_rt_string_bytes(s) + (at_end ? s->size - size : 0), bytes, size) ==
               0;
}
bool code_rt_has_affix(CodeRtValue string, CodeRtValue affix, const char *bytes, size_t size,
                       bool at_end);

uint32_t code_rt_string_hash(CodeRtValue string);

/* The character at 0 <= index < length, in amortised constant time. */
CodeRtValue code_rt_string_at(CodeRtValue string, int64_t index);

/* Completes the view of a String that is not ASCII, and gives its length; or 0, for a String so
 * short that it is left to code_rt_string_scan. That gives null for an index out of range. */
int64_t code_rt_string_view(CodeRtValue string);
__attribute__((pure)) CodeRtValue code_rt_string_scan(CodeRtValue string, int64_t index);

/* Characters start up to end, where 0 <= start <= end <= length. The `_take` form cuts an unshared
 * String in place. The last is for a slice that will not be kept, and never copies a long one. */
CodeRtValue code_rt_string_slice(CodeRtValue string, int64_t start, int64_t end);
CodeRtValue code_rt_string_slice_take(CodeRtValue string, int64_t start, int64_t end);
CodeRtValue code_rt_string_slice_briefly(CodeRtValue string, int64_t start, int64_t end);

/* A copy of some whole characters of a String. The span lies in what code_rt_bytes gave for it. */
CodeRtValue code_rt_string_piece(CodeRtValue string, CodeRtBytes span);

/* A block of this size, whose bytes the caller writes before calling code_rt_string_finish; or
 * NULL, having failed, if that is too long. */
CodeRtString *code_rt_string_new(size_t size, size_t length);

/* Returns an unshared String that starts with `string` and has room for `extra` more bytes, in
 * amortised constant time; or NULL, having failed, if that would be too long. The caller
 * writes the bytes, adds to size and length, and calls code_rt_string_finish. The hash is cleared.
 */
CodeRtString *code_rt_string_reserve_take(CodeRtValue string, size_t extra);

/* Boxes a block that was being written, as a character if it holds just one. */
CodeRtValue code_rt_string_finish(CodeRtString *s);

/* Whether a join is better done by adding to the front of its last part, which is of any kind. */
CODE_RT_INLINE bool code_rt_is_prepending(CodeRtValue first, CodeRtValue last) {
    return code_rt_has_tag(last, CODE_RT_TAG_STRING, 7) &&
           code_rt_as_string(last)->size >= CODE_RT_SHORTEST_SUBSTRING &&
           code_rt_string_length(first) < code_rt_as_string(last)->length / 8;
}

/* The text of each part, joined. The first is a String, appended to in place when unshared. */
CodeRtValue code_rt_join_take(CodeRtValue first, const CodeRtValue *parts, size_t count);

/* The same for two Strings. It expects more to be appended to a short result. */
CodeRtValue code_rt_join_two_take(CodeRtValue first, CodeRtValue second);

/* A String itself, or anything else as JSON. It does not recurse, and fails only if too long. */
CodeRtValue code_rt_text(CodeRtValue v);

/* The same for a safe integer. */
CodeRtValue code_rt_numeral(int64_t n);

/* Write a Number as interpolation does, and return the end. `out` has room for
 * CODE_RT_INTEGER_ROOM or CODE_RT_NUMBER_ROOM bytes, and all of it may be scribbled on. */
#define CODE_RT_INTEGER_ROOM 24
#define CODE_RT_NUMBER_ROOM 352
char *code_rt_write_integer(char *out, int64_t n);
char *code_rt_write_number(char *out, double n);

#endif
