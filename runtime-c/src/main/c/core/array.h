/* Arrays. The elements are stored in a layout that never changes what a program sees: a write that
 * does not fit widens it, and nothing narrows it, even in an empty array. Copies and slices keep
 * their source's layout, so that the one the compiler expects survives. */
#ifndef CODE_RT_ARRAY_H
#define CODE_RT_ARRAY_H

#include "memory.h"

/* The most elements in an Array, or entries in an Object. Their size in bytes fits a size_t. */
#define CODE_RT_MAX_ELEMENTS (SIZE_MAX > UINT32_MAX ? 0x7fff0000 : 0x3ff0000)

typedef enum CodeRtLayout {
    CODE_RT_LAYOUT_NONE,    /* empty, and takes the narrowest layout for what comes first */
    CODE_RT_LAYOUT_BOOLEAN, /* bool */
    CODE_RT_LAYOUT_BYTE,    /* uint8_t; only ever asked for, never taken for what comes first */
    CODE_RT_LAYOUT_INT32,   /* int32_t; -0 does not fit */
    CODE_RT_LAYOUT_NUMBER,  /* double */
    CODE_RT_LAYOUT_BOXED,   /* CodeRtValue */
    CODE_RT_LAYOUT_LENT,    /* a host's CodeValues, which only fast/loans.h reads */
    CODE_RT_LAYOUT_PACKED   /* and upwards: the structs of each of code_rt_program.packings */
} CodeRtLayout;

/* The storage follows the header, unless the array borrows it, as array_view.c explains. `items`
 * points into it, past any free space at the front. */
typedef struct CodeRtArray {
    _Alignas(CodeRtValue) uint32_t count;
    uint16_t layout;
    uint8_t borrows;   /* 0, or CODE_RT_BORROWS */
    uint8_t lent_ends; /* those at which another array may use its free space */
    uint32_t length;
    uint32_t room; /* how many elements fit from `items` on; never more than the most allowed */
    void *items;
} CodeRtArray;

#define CODE_RT_BORROWS 2

/* The header of a full array in static data. */
#define CODE_RT_STATIC_ARRAY(references, its_layout, size, storage)                                \
    {                                                                                              \
        .count = (references), .layout = (its_layout), .length = (size), .room = (size),           \
        .items = (storage)                                                                         \
    }

#define code_rt_as_array(v) ((CodeRtArray *)(uintptr_t)((CodeRtValue)(v)-CODE_RT_TAG_ARRAY))
#define code_rt_box_array(a) CODE_RT_BOX(CODE_RT_TAG_ARRAY, a)

/* Whether its elements may be changed in place. */
CODE_RT_INLINE bool code_rt_is_own_array(const CodeRtArray *a) {
    return (a->count | a->borrows) == 1;
}

CODE_RT_INLINE bool code_rt_is_packed(const CodeRtArray *a) {
    return a->layout >= CODE_RT_LAYOUT_PACKED;
}

/* One of some items whose layout is neither lent nor packed. */
CODE_RT_INLINE CodeRtValue code_rt_plain_borrow(const void *items, uint32_t layout, int64_t index) {
    if (layout >= CODE_RT_LAYOUT_BOXED) return ((const CodeRtValue *)items)[index];
    if (layout == CODE_RT_LAYOUT_NUMBER) return code_rt_number(((const double *)items)[index]);
    if (layout == CODE_RT_LAYOUT_INT32) return code_rt_number(((const int32_t *)items)[index]);
    if (layout == CODE_RT_LAYOUT_BYTE) return code_rt_number(((const uint8_t *)items)[index]);
    return code_rt_boolean(((const bool *)items)[index]);
}

/* Whether v fits CODE_RT_LAYOUT_BYTE, as -0 does not. */
CODE_RT_INLINE bool code_rt_is_byte(CodeRtValue v) {
    double n = code_rt_as_number(v);
    return n >= 0 && n <= UINT8_MAX && code_rt_number((uint8_t)n) == v;
}

/* The element at 0 <= index < length. packing.h says how long that of a packed array lasts. */
CodeRtValue code_rt_unpack_borrow(const CodeRtArray *a, int64_t index);

CODE_RT_INLINE CodeRtValue code_rt_element_borrow(const CodeRtArray *a, int64_t index) {
    if (CODE_RT_UNLIKELY(code_rt_is_packed(a))) return code_rt_unpack_borrow(a, index);
    return code_rt_plain_borrow(a->items, a->layout, index);
}

/* One slot of such an element of a packed array, which is then not made. */
CodeRtValue code_rt_packed_slot_borrow(const CodeRtArray *a, int64_t index, int64_t slot);

/* Most arrays start as the static `[]`, and would soon outgrow a block of just the right size.
 * Their first has room for this many elements of `size` bytes. */
CODE_RT_INLINE uint32_t code_rt_first_room(size_t size) {
    return size < sizeof(CodeRtValue) ? 8 : 4;
}

/* The bytes of one element. */
size_t code_rt_element_size(CodeRtLayout layout);

/* An empty array with room for at least `room` elements. */
CodeRtArray *code_rt_array_new(CodeRtLayout layout, size_t room);

/* Consumes the items. The layout is `layout`, widened as far as they need. */
CodeRtArray *code_rt_array_of_take(const CodeRtValue *items, size_t count, CodeRtLayout layout);

/* An Array of these bytes. It fails if there are too many. */
CodeRtValue code_rt_byte_array(const void *bytes, size_t size);

/* `count` whole numbers from `start` on, all of which are safe integers. */
CodeRtArray *code_rt_count_from(int64_t start, int64_t count);

/* The code points of a String. */
CodeRtArray *code_rt_code_points(CodeRtValue string);

/* `count` copies of item. The layout is `layout`, widened as far as that needs. */
CodeRtArray *code_rt_array_fill(CodeRtValue item, size_t count, CodeRtLayout layout);

/* The same elements in a block that nothing else holds; in `layout` or a wider one. */
CodeRtArray *code_rt_array_unshare_take(CodeRtArray *a);
CodeRtArray *code_rt_array_widen_take(CodeRtArray *a, CodeRtLayout layout);

/* The same elements, in an array whose element at this index may be changed, and no other: a large
 * one may be left shared with its shadow. The second is for one of which no element is counted. */
CodeRtArray *code_rt_unshare_element_take(CodeRtArray *a, int64_t index);
CodeRtArray *code_rt_unshare_flat_element_take(CodeRtArray *a, int64_t index);

/* The elements of a boxed array in a packed one, if they all fit. */
CodeRtArray *code_rt_array_pack_take(CodeRtArray *a, CodeRtLayout layout);

/* The same elements, in an array that one more may be appended to. The caller has checked the
 * length. */
CodeRtArray *code_rt_array_make_room_take(CodeRtArray *a);

/* Frees a dead array whose elements are not counted or, unless it borrows, have been released. */
void code_rt_free_array(CodeRtArray *a);

/* Both consume item too. The caller has checked the length, or the index. */
CodeRtArray *code_rt_array_push_take(CodeRtArray *a, CodeRtValue item);
CodeRtArray *code_rt_array_set_take(CodeRtArray *a, int64_t index, CodeRtValue item);

/* a[0, start) + [element] + a[end, length), for bounds from 0 to the length. Unless it fails, it
 * consumes the element too. */
CodeRtValue code_rt_splice_element_take(CodeRtArray *a, int64_t start, int64_t end,
                                        CodeRtValue element);

/* Appends elements start up to end of `from`, which may be `a`. The caller has checked the length.
 */
CodeRtArray *code_rt_array_extend_take(CodeRtArray *a, CodeRtArray *from, int64_t start,
                                       int64_t end);

/* a + b. It takes amortised time in proportion to the shorter. The caller has checked the length.
 */
CodeRtArray *code_rt_array_concatenate_take(CodeRtArray *a, CodeRtArray *b);

/* Elements start up to end, where 0 <= start <= end <= length. The `_take` form cuts an unshared
 * array in place, in time proportional to what it removes. */
CodeRtArray *code_rt_array_slice(CodeRtArray *a, int64_t start, int64_t end);
CodeRtArray *code_rt_array_slice_take(CodeRtArray *a, int64_t start, int64_t end);

#endif
