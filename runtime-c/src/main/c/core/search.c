/* Searching a String for text, and an Array for an element. */
#include "private.h"

/* memchr, without the call for up to 16 bytes. Those are read as two parts, which may overlap. */
CODE_RT_INLINE const char *find_byte(const char *bytes, size_t size, char byte) {
    if (size > 16) return memchr(bytes, byte, size);
    if (size >= 8) {
        uint64_t first = bytes_equal_to(load_word(bytes), byte);
        uint64_t last = bytes_equal_to(load_word(bytes + size - 8), byte);
        if (first) return bytes + __builtin_ctzll(first) / 8;
        return last ? bytes + size - 8 + __builtin_ctzll(last) / 8 : NULL;
    }
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == byte) return bytes + i;
    return NULL;
}

/* memmem is linear at worst, but takes longer to prepare than a short text takes to search. */
const char *code_rt_find_bytes(CodeRtBytes text, CodeRtBytes sought) {
    enum { LONGEST_SHORT_TEXT = 256 };
    if (sought.size == 1) return find_byte(text.data, text.size, sought.data[0]);
    if (text.size > LONGEST_SHORT_TEXT || !sought.size)
        return memmem(text.data, text.size, sought.data, sought.size);
    if (sought.size > text.size) return NULL;
    const char *end = text.data + text.size - sought.size + 1;
    for (const char *at = text.data; (at = find_byte(at, (size_t)(end - at), sought.data[0])); at++)
        if (at[1] == sought.data[1] && memcmp(at, sought.data, sought.size) == 0) return at;
    return NULL;
}

static int64_t position_in_string(CodeRtValue string, CodeRtValue part) {
    char spares[2][8];
    CodeRtBytes text = code_rt_unterminated_bytes(string, spares[0]);
    const char *match = code_rt_find_bytes(text, code_rt_unterminated_bytes(part, spares[1]));
    if (!match) return -1;
    size_t offset = (size_t)(match - text.data);
    bool is_ascii = (size_t)code_rt_string_length(string) == text.size;
    return (int64_t)(is_ascii ? offset : code_rt_utf8_length(text.data, offset));
}

/* The record fits the array's packing. */
static int64_t position_of_inline_record(const CodeRtArray *a, CodeRtValue record) {
    const CodeRtPacking *packing = packing_of(a->layout);
    CodeRtValue sought[CODE_RT_MOST_PACKED_FIELDS];
    pack_take(packing, (char *)sought, code_rt_retain(record));
    for (uint32_t i = 0; i < a->length; i++)
        if (equal_inline_records(packing, (char *)a->items + (size_t)i * packing->size,
                                 (char *)sought))
            return i;
    return -1;
}

static CODE_RT_OUT_OF_LINE int64_t position_by_equality(const CodeRtArray *a, CodeRtValue item) {
    if (code_rt_is_packed(a) && fits_packing(packing_of(a->layout), item))
        return position_of_inline_record(a, item);
    for (uint32_t i = 0; i < a->length; i++)
        if (code_rt_equal(item, code_rt_element_borrow(a, i))) return i;
    return -1;
}

/* It tests four at a time, without a branch for each. */
CODE_RT_INLINE int64_t position_of_integer(const int32_t *items, uint32_t length, int32_t n) {
    uint32_t i = 0;
    for (; i + 4 <= length; i += 4)
        if ((items[i] == n) | (items[i + 1] == n) | (items[i + 2] == n) | (items[i + 3] == n))
            break;
    for (; i < length; i++)
        if (items[i] == n) return i;
    return -1;
}

static int64_t position_in_array(const CodeRtArray *a, CodeRtValue item) {
    /* Whatever is not a Number reads as a NaN, and so equals none. */
    double n = code_rt_as_number(item);
    if (a->layout == CODE_RT_LAYOUT_INT32) {
        return n >= INT32_MIN && n <= INT32_MAX && (int32_t)n == n
                   ? position_of_integer(a->items, a->length, (int32_t)n)
                   : -1;
    }
    if (a->layout == CODE_RT_LAYOUT_NUMBER) {
        for (uint32_t i = 0; i < a->length; i++)
            if (((const double *)a->items)[i] == n) return i;
        return -1;
    }
    if (a->layout == CODE_RT_LAYOUT_BYTE) {
        const char *found = n >= 0 && n <= UINT8_MAX && (uint8_t)n == n
                                ? find_byte(a->items, a->length, (char)(uint8_t)n)
                                : NULL;
        return found ? found - (const char *)a->items : -1;
    }
    if (a->layout != CODE_RT_LAYOUT_BOXED || code_rt_is_container(item))
        return position_by_equality(a, item);
    for (uint32_t i = 0; i < a->length; i++)
        if (equal_scalars(item, ((const CodeRtValue *)a->items)[i])) return i;
    return -1;
}

int64_t code_rt_position_of(CodeRtValue whole, CodeRtValue part) {
    return code_rt_is_array(whole) ? position_in_array(code_rt_as_array(whole), part)
                                   : position_in_string(whole, part);
}
