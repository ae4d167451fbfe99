/* Making, comparing, hashing and growing Strings. */
#include "private.h"

static CODE_RT_DEFINE_LITERAL(empty_literal, 0, "");
#define EMPTY_STRING CODE_RT_BOX(CODE_RT_TAG_LITERAL, &empty_literal)

/* An empty block with room for `size` bytes. */
CODE_RT_INLINE CodeRtString *new_string_block(size_t size) {
    size_t capacity = code_rt_whole_words(size + 1);
    CodeRtString *s = code_rt_allocate(sizeof *s + capacity);
    *s = (CodeRtString){.count = 1, .capacity = (uint32_t)capacity};
    return s;
}

/* The String of one character, or of none. */
CODE_RT_INLINE CodeRtValue unboxed_string(const char *bytes, size_t length) {
    return length ? CODE_RT_CHAR(code_rt_utf8_read(&bytes)) : EMPTY_STRING;
}

/* From valid UTF-8 that is not too long and whose characters have been counted. */
CODE_RT_INLINE CodeRtValue make_string(const char *bytes, size_t size, size_t length) {
    if (length <= 1) return unboxed_string(bytes, length);
    CodeRtString *s = new_string_block(size);
    s->size = (uint32_t)size;
    s->length = (uint32_t)length;
    code_rt_copy_bytes(code_rt_string_bytes(s), bytes, size);
    return CODE_RT_BOX(CODE_RT_TAG_STRING, s);
}

CodeRtString *code_rt_string_new(size_t size, size_t length) {
    if (size > CODE_RT_MAX_STRING) {
        code_rt_fail_too_long();
        return NULL;
    }
    CodeRtString *s = new_string_block(size);
    s->size = (uint32_t)size;
    s->length = (uint32_t)length;
    return s;
}

CodeRtValue code_rt_counted_string(const char *bytes, size_t size, size_t length) {
    return make_string(bytes, size, length);
}

CODE_RT_OUT_OF_LINE CodeRtValue code_rt_string(const char *bytes, size_t size) {
    if (size > CODE_RT_MAX_STRING) return code_rt_fail_too_long();
    return make_string(bytes, size, code_rt_utf8_length(bytes, size));
}

CODE_RT_OUT_OF_LINE CodeRtValue code_rt_string_lossy(const char *bytes, size_t size) {
    if (size > CODE_RT_MAX_STRING || code_rt_is_utf8(bytes, size))
        return code_rt_string(bytes, size);
    CodeRtBuffer mended = {0};
    code_rt_buffer_append_lossy(&mended, bytes, size);
    return code_rt_buffer_finish(&mended);
}

CodeRtBytes code_rt_bytes(CodeRtValue string, char spare[8]) {
    if (code_rt_is_char(string)) {
        char *end = code_rt_utf8_write(spare, code_rt_code_point(string));
        *end = '\0';
        return (CodeRtBytes){spare, (size_t)(end - spare)};
    }
    CodeRtString *s = code_rt_as_string(string);
    if (CODE_RT_UNLIKELY(!s->capacity)) return (CodeRtBytes){terminated_bytes(s), s->size};
    char *bytes = code_rt_own_bytes(s);
    bytes[s->size] = '\0';
    return (CodeRtBytes){bytes, s->size};
}

CODE_RT_INLINE size_t string_size(CodeRtValue string) {
    if (!code_rt_is_char(string)) return code_rt_as_string(string)->size;
    uint32_t c = code_rt_code_point(string);
    return 1u + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
}

/* Whether its bytes may be changed in place. */
CODE_RT_INLINE bool is_unshared_string(CodeRtValue string) {
    return code_rt_is_counted(string) && *code_rt_count(string) == 1 &&
           code_rt_as_string(string)->capacity;
}

/* For two Strings of one size, under 16 bytes. It compares two words without a branch: the second
 * is the one that the text ends in, masked, and the first counts only if it is another. */
CODE_RT_INLINE bool same_short_text(const CodeRtString *a, const CodeRtString *b, size_t size) {
    const char *x = code_rt_own_bytes(a), *y = code_rt_own_bytes(b);
    size_t last = size & 8;
    uint64_t tail = (load_word(x + last) ^ load_word(y + last)) & ~(UINT64_MAX << (size & 7) * 8);
    return !(tail | ((load_word(x) ^ load_word(y)) & -(uint64_t)(last >> 3)));
}

/* Whether the first 16 bytes are the same, and the last. */
CODE_RT_INLINE bool same_ends(const char *x, const char *y, size_t size) {
    return memcmp(x, y, 16) == 0 && memcmp(x + size - 16, y + size - 16, 16) == 0;
}

CODE_RT_INLINE bool same_string(CodeRtValue a, CodeRtValue b) {
    if (a == b) return true;
    if (code_rt_is_char(a) || code_rt_is_char(b)) return false;
    CodeRtString *x = code_rt_as_string(a), *y = code_rt_as_string(b);
    size_t size = x->size;
    if (size != y->size) return false;
    if (size < 16) return same_short_text(x, y, size);
    if (size <= 32) return same_ends(code_rt_own_bytes(x), code_rt_own_bytes(y), size);
    return memcmp(code_rt_string_bytes(x), code_rt_string_bytes(y), size) == 0;
}

bool code_rt_strings_equal(CodeRtValue a, CodeRtValue b) {
    return same_string(a, b);
}

/* Ordering UTF-8 by its bytes orders it by code point. Most Strings differ early. */
int code_rt_compare_strings(CodeRtValue first, CodeRtValue second) {
    char spares[2][8];
    CodeRtBytes a = code_rt_unterminated_bytes(first, spares[0]),
                b = code_rt_unterminated_bytes(second, spares[1]);
    size_t common = smaller_size(a.size, b.size);
    int order = common ? (unsigned char)a.data[0] - (unsigned char)b.data[0] : 0;
    if (!order) order = memcmp(a.data, b.data, common);
    return order ? (order > 0) - (order < 0) : (a.size > b.size) - (a.size < b.size);
}

bool code_rt_is_text(CodeRtValue v, CodeRtValue string) {
    return code_rt_is_string(v) && same_string(v, string);
}

bool code_rt_has_affix(CodeRtValue string, CodeRtValue affix, const char *bytes, size_t size,
                       bool at_end) {
    return code_rt_fast_has_affix(string, affix, bytes, size, at_end);
}

/* Never 0, which marks a hash that is not yet known. */
CODE_RT_INLINE uint32_t finish_hash(uint64_t hash, uint64_t word) {
    return (uint32_t)(mix_hash(hash, word) * UINT64_C(0x9e3779b97f4a7c15) >> 32) | 1u << 31;
}

CODE_RT_INLINE uint32_t hash_bytes(const char *bytes, size_t size) {
    uint64_t hash = size * UINT64_C(0x9e3779b97f4a7c15), last = 0;
    if (size >= 8) {
        for (size_t at = 0; at + 8 < size; at += 8) hash = mix_hash(hash, load_word(bytes + at));
        last = load_word(bytes + size - 8);
    } else if (size >= 4) {
        last = (uint64_t)load_half_word(bytes) << 32 | load_half_word(bytes + size - 4);
    } else if (size) {
        const unsigned char *p = (const unsigned char *)bytes;
        last = (uint64_t)p[0] << 16 | (uint64_t)p[size / 2] << 8 | p[size - 1];
    }
    return finish_hash(hash, last);
}

static CODE_RT_OUT_OF_LINE uint32_t compute_hash(CodeRtValue string) {
    if (code_rt_is_char(string)) return finish_hash(0, string);
    CodeRtString *s = code_rt_as_string(string);
    return s->hash = hash_bytes(code_rt_string_bytes(s), s->size);
}

CODE_RT_INLINE uint32_t hash_of(CodeRtValue string) {
    if (CODE_RT_LIKELY(!code_rt_is_char(string) && code_rt_as_string(string)->hash))
        return code_rt_as_string(string)->hash;
    return compute_hash(string);
}

uint32_t code_rt_string_hash(CodeRtValue string) {
    return hash_of(string);
}

static CodeRtString *resize_string_take(CodeRtString *s, size_t size) {
    size_t capacity = code_rt_whole_words(size + 1);
    s = code_rt_reallocate(s, sizeof *s + s->capacity, sizeof *s + capacity);
    s->capacity = (uint32_t)capacity;
    return s;
}

/* Writes a String's bytes, and returns their end. */
CODE_RT_INLINE char *write_string(char *out, CodeRtValue string) {
    if (code_rt_is_char(string)) return code_rt_utf8_write(out, code_rt_code_point(string));
    CodeRtString *s = code_rt_as_string(string);
    size_t size = s->size;
    code_rt_copy_bytes(out, code_rt_string_bytes(s), size);
    return out + size;
}

static CODE_RT_OUT_OF_LINE CodeRtString *move_string_take(CodeRtValue string, size_t extra) {
    size_t size = string_size(string);
    if (extra > CODE_RT_MAX_STRING - size) {
        code_rt_fail_too_long();
        return NULL;
    }
    if (is_unshared_string(string)) {
        CodeRtString *s = code_rt_as_string(string);
        s->hash = 0;
        return resize_string_take(
            s, larger_size(size + extra, smaller_size(2 * size, CODE_RT_MAX_STRING)));
    }
    if (size >= SHORTEST_SUBSTRING) return reserve_long_string_take(string, extra);
    CodeRtString *s = new_string_block(size + extra);
    s->size = (uint32_t)size;
    s->length = (uint32_t)code_rt_string_length(string);
    write_string(code_rt_string_bytes(s), string);
    if (code_rt_is_counted(string)) --*code_rt_count(string);
    return s;
}

/* The same for a shared String of under two words, as the start of most joins is. It copies the
 * first word and the last, and so needs no branch on the size. */
CODE_RT_INLINE CodeRtString *copy_short_string_take(CodeRtValue string, size_t extra) {
    CodeRtString *from = code_rt_as_string(string), *s = new_string_block(from->size + extra);
    size_t last = from->size & 8;
    s->size = from->size;
    s->length = from->length;
    memcpy(code_rt_own_bytes(s), code_rt_own_bytes(from), 8);
    memcpy(code_rt_own_bytes(s) + last, code_rt_own_bytes(from) + last, 8);
    from->count -= code_rt_is_counted(string);
    return s;
}

/* A block's capacity may pass the limit by up to seven bytes, so that is tested too. */
CODE_RT_INLINE CodeRtString *reserve_string_take(CodeRtValue string, size_t extra) {
    if (is_unshared_string(string)) {
        CodeRtString *s = code_rt_as_string(string);
        if (extra < s->capacity - s->size && s->size + extra <= CODE_RT_MAX_STRING) {
            s->hash = 0;
            return s;
        }
    } else if (!code_rt_is_char(string) && code_rt_as_string(string)->size < 16 &&
               extra < CODE_RT_SMALL_BLOCK) {
        return copy_short_string_take(string, extra);
    }
    return move_string_take(string, extra);
}

CODE_RT_OUT_OF_LINE CodeRtString *code_rt_string_reserve_take(CodeRtValue string, size_t extra) {
    return reserve_string_take(string, extra);
}

static CODE_RT_OUT_OF_LINE CodeRtValue unbox_short_string_take(CodeRtString *s) {
    CodeRtValue string = unboxed_string(code_rt_string_bytes(s), s->length);
    code_rt_free_string(s);
    return string;
}

CodeRtValue code_rt_string_finish(CodeRtString *s) {
    return s->length > 1 ? CODE_RT_BOX(CODE_RT_TAG_STRING, s) : unbox_short_string_take(s);
}
