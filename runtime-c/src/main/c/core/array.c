/* Arrays: choosing layouts, copying, growing and cutting. */
#include "private.h"

CODE_RT_INLINE CodeRtLayout layout_for(CodeRtValue v) {
    if (!code_rt_is_number(v))
        return code_rt_is_boolean(v) ? CODE_RT_LAYOUT_BOOLEAN : CODE_RT_LAYOUT_BOXED;
    double n = code_rt_as_number(v);
    bool fits = n >= INT32_MIN && n <= INT32_MAX && code_rt_number((int32_t)n) == v;
    return fits ? CODE_RT_LAYOUT_INT32 : CODE_RT_LAYOUT_NUMBER;
}

/* The narrowest layout that holds what either does. */
CODE_RT_INLINE CodeRtLayout join_layouts(uint32_t a, uint32_t b) {
    uint32_t narrow = a < b ? a : b, wide = a < b ? b : a;
    bool unrelated = narrow == CODE_RT_LAYOUT_BOOLEAN || wide >= CODE_RT_LAYOUT_PACKED;
    return unrelated && narrow != wide && narrow != CODE_RT_LAYOUT_NONE ? CODE_RT_LAYOUT_BOXED
                                                                        : (CodeRtLayout)wide;
}

CODE_RT_INLINE CodeRtLayout layout_with(uint32_t layout, CodeRtValue v) {
    if (layout == CODE_RT_LAYOUT_BYTE && code_rt_is_byte(v)) return CODE_RT_LAYOUT_BYTE;
    if (layout < CODE_RT_LAYOUT_BOXED) return join_layouts(layout, layout_for(v));
    bool fits = layout >= CODE_RT_LAYOUT_PACKED && fits_packing(packing_of(layout), v);
    return fits ? (CodeRtLayout)layout : CODE_RT_LAYOUT_BOXED;
}

size_t code_rt_element_size(CodeRtLayout layout) {
    return bytes_of_elements(layout, 1);
}

CODE_RT_INLINE void store_plain(void *items, uint32_t layout, size_t index, CodeRtValue v) {
    if (layout >= CODE_RT_LAYOUT_BOXED)
        ((CodeRtValue *)items)[index] = v;
    else if (layout == CODE_RT_LAYOUT_NUMBER)
        ((double *)items)[index] = code_rt_as_number(v);
    else if (layout == CODE_RT_LAYOUT_INT32)
        ((int32_t *)items)[index] = (int32_t)code_rt_as_number(v);
    else if (layout == CODE_RT_LAYOUT_BYTE)
        ((uint8_t *)items)[index] = (uint8_t)code_rt_as_number(v);
    else
        ((bool *)items)[index] = code_rt_as_boolean(v);
}

/* Consumes v, which fits. */
CODE_RT_INLINE void store_element(CodeRtArray *a, size_t index, CodeRtValue v) {
    if (code_rt_is_packed(a))
        pack_take(packing_of(a->layout), element_address(a, index), v);
    else
        store_plain(a->items, a->layout, index, v);
}

CODE_RT_INLINE size_t bytes_for_array(uint32_t layout, size_t room) {
    /* Generated code leaves out the check of a length that is within the 64-bit limit. */
    if (SIZE_MAX == UINT32_MAX && room > CODE_RT_MAX_ELEMENTS) code_rt_out_of_memory();
    return sizeof(CodeRtArray) + code_rt_whole_words(bytes_of_elements(layout, room));
}

CODE_RT_INLINE CodeRtArray *set_up_array(void *block, size_t bytes, uint32_t layout,
                                         size_t length) {
    CodeRtArray *a = block;
    size_t room = layout >= CODE_RT_LAYOUT_PACKED ? (bytes - sizeof *a) / packing_of(layout)->size
                                                  : (bytes - sizeof *a) >> element_shift(layout);
    *a = (CodeRtArray){.count = 1,
                       .layout = (uint16_t)layout,
                       .length = (uint32_t)length,
                       .room = (uint32_t)room,
                       .items = a + 1};
    return a;
}

CODE_RT_INLINE CodeRtArray *new_array(uint32_t layout, size_t room) {
    size_t bytes = bytes_for_array(layout, room);
    return set_up_array(code_rt_allocate(bytes), bytes, layout, 0);
}

CodeRtArray *code_rt_array_new(CodeRtLayout layout, size_t room) {
    return new_array(layout, room);
}

CodeRtArray *code_rt_array_of_take(const CodeRtValue *items, size_t count, CodeRtLayout layout) {
    for (size_t i = 0; i < count && layout != CODE_RT_LAYOUT_BOXED; i++)
        layout = layout_with(layout, items[i]);
    CodeRtArray *a = new_array(layout, count);
    a->length = (uint32_t)count;
    if (layout == CODE_RT_LAYOUT_BOXED)
        code_rt_copy_bytes(a->items, (const char *)items, count * sizeof *items);
    else if (layout == CODE_RT_LAYOUT_INT32)
        for (size_t i = 0; i < count; i++) store_plain(a + 1, CODE_RT_LAYOUT_INT32, i, items[i]);
    else
        for (size_t i = 0; i < count; i++) store_element(a, i, items[i]);
    return a;
}

CodeRtValue code_rt_byte_array(const void *bytes, size_t size) {
    if (size > CODE_RT_MAX_ELEMENTS) return code_rt_fail_too_many();
    CodeRtArray *a = new_array(CODE_RT_LAYOUT_BYTE, size);
    a->length = (uint32_t)size;
    code_rt_copy_bytes(a->items, bytes, size);
    return code_rt_box_array(a);
}

CodeRtArray *code_rt_count_from(int64_t start, int64_t count) {
    bool narrow = start >= INT32_MIN && start + count - 1 <= INT32_MAX;
    CodeRtArray *a =
        code_rt_array_new(narrow ? CODE_RT_LAYOUT_INT32 : CODE_RT_LAYOUT_NUMBER, (size_t)count);
    a->length = (uint32_t)count;
    void *items = a->items;
    if (narrow)
        for (int32_t i = 0; i < count; i++) ((int32_t *)items)[i] = (int32_t)start + i;
    else
        for (int64_t i = 0; i < count; i++) ((double *)items)[i] = (double)(start + i);
    return a;
}

CodeRtArray *code_rt_code_points(CodeRtValue string) {
    char spare[8];
    CodeRtBytes text = code_rt_unterminated_bytes(string, spare);
    size_t length = (size_t)code_rt_string_length(string);
    CodeRtArray *a = new_array(CODE_RT_LAYOUT_INT32, length);
    a->length = (uint32_t)length;
    int32_t *items = a->items;
    if (text.size == length)
        for (size_t i = 0; i < length; i++) items[i] = text.data[i];
    else
        for (size_t i = 0; i < length; i++) items[i] = (int32_t)code_rt_utf8_read(&text.data);
    return a;
}

/* Zeros come from calloc, whose pages cost nothing until they are written. */
CodeRtArray *code_rt_array_fill(CodeRtValue item, size_t count, CodeRtLayout layout) {
    if (!count) return new_array(layout, 0);
    layout = layout_with(layout, item);
    if (count > LARGEST_CLASSED_BLOCK) free_dead_pairs();
    size_t bytes = bytes_for_array(layout, count);
    if (layout < CODE_RT_LAYOUT_BOXED && (item == code_rt_number(0) || item == CODE_RT_FALSE))
        return set_up_array(code_rt_allocate_zeroed(bytes), bytes, layout, count);
    CodeRtArray *a = set_up_array(code_rt_allocate(bytes), bytes, layout, count);
    store_element(a, 0, code_rt_retain(item));
    /* Doubling a piece that stays in the cache makes one loop serve every layout. */
    size_t total = bytes_of_elements(layout, count), largest = bytes_of_elements(layout, 512);
    for (size_t done = bytes_of_elements(layout, 1), piece; done < total; done += piece) {
        piece = smaller_size(smaller_size(done, largest), total - done);
        code_rt_copy_bytes((char *)a->items + done, a->items, piece);
    }
    if (layout == CODE_RT_LAYOUT_BOXED && code_rt_is_counted(item))
        *code_rt_count(item) += (uint32_t)count - 1;
    return a;
}

/* Appends `count` elements of `from`, retaining them. `to` has the room, and is at least as wide.
 */
CODE_RT_INLINE void copy_elements(CodeRtArray *to, const CodeRtArray *from, size_t start,
                                  size_t count) {
    size_t length = to->length;
    to->length = (uint32_t)(length + count);
    if (from->layout == CODE_RT_LAYOUT_BOXED) {
        const CodeRtValue *source = (const CodeRtValue *)from->items + start;
        CodeRtValue *target = (CodeRtValue *)to->items + length;
        for (size_t i = 0; i < count; i++) target[i] = code_rt_retain(source[i]);
    } else if (from->layout == to->layout) {
        code_rt_copy_bytes(element_address(to, length), element_address(from, start),
                           bytes_of_elements(to->layout, count));
    } else if (to->layout == CODE_RT_LAYOUT_INT32 && from->layout == CODE_RT_LAYOUT_BYTE) {
        const uint8_t *source = (const uint8_t *)from->items + start;
        int32_t *target = (int32_t *)to->items + length;
        for (size_t i = 0; i < count; i++) target[i] = source[i];
    } else {
        for (size_t i = 0; i < count; i++)
            store_plain(to->items, to->layout, length + i,
                        code_rt_retain(code_rt_element_borrow(from, (int64_t)(start + i))));
    }
}

static inline CodeRtArray *copy_with_room(const CodeRtArray *a, size_t extra) {
    CodeRtArray *copy = new_array(a->layout, a->length + extra);
    copy_elements(copy, a, 0, a->length);
    return copy;
}

/* Both have the same layout, and that position. */
static void overwrite_element(CodeRtArray *a, const CodeRtArray *from, size_t position) {
    if (a->layout == CODE_RT_LAYOUT_BOXED) {
        code_rt_retain(((CodeRtValue *)from->items)[position]);
        code_rt_release(((CodeRtValue *)a->items)[position]);
    }
    code_rt_copy_bytes(element_address(a, position), element_address(from, position),
                       bytes_of_elements(a->layout, 1));
}

/* The elements of an unshared array that is out of room move back over those cut from the front.
 * That alone will do if it frees enough to pay for the move, which keeps a queue bounded. */
static CodeRtArray *grow_array_take(CodeRtArray *a, size_t needed) {
    size_t bytes = array_block_bytes(a), length = a->length;
    uint32_t layout = a->layout;
    if (a->items != a + 1) memmove(a + 1, a->items, bytes_of_elements(layout, length));
    if (bytes < bytes_for_array(layout, needed + length / 2)) {
        size_t room = smaller_size(larger_size(2 * length, 4), CODE_RT_MAX_ELEMENTS);
        size_t grown = bytes_for_array(layout, larger_size(needed, room));
        a = code_rt_reallocate(a, bytes, grown);
        bytes = grown;
    }
    return set_up_array(a, bytes, layout, length);
}

/* A copy with free space at each end. A long array that grows while shared is likely to again, so
 * it gets spare space at that end, and keeps some of what it had at the other. */
static CODE_RT_OUT_OF_LINE CodeRtArray *copy_array(const CodeRtArray *a, CodeRtLayout layout,
                                                   size_t before, size_t after) {
    if (a->length >= SHORTEST_VIEW && before + after > 0) {
        size_t spare =
            smaller_size(a->length / 2, (CODE_RT_MAX_ELEMENTS - a->length - before - after) / 2);
        before += before ? spare : smaller_size(spare, space_before(a));
        after += after ? spare : smaller_size(spare, a->room - a->length);
    }
    CodeRtArray *copy = new_array(layout, before + a->length + after);
    copy->items = element_address(copy, before);
    copy->room -= (uint32_t)before;
    copy_elements(copy, a, 0, a->length);
    return copy;
}

CODE_RT_INLINE bool takes_the_same_room(uint32_t narrow, uint32_t wide) {
    return narrow == wide || (narrow < CODE_RT_LAYOUT_PACKED && wide < CODE_RT_LAYOUT_PACKED &&
                              element_shift(narrow) == element_shift(wide));
}

static void box_numbers(CodeRtArray *a) {
    for (uint32_t i = 0; i < a->length; i++) {
        double n;
        memcpy(&n, (double *)a->items + i, sizeof n);
        ((CodeRtValue *)a->items)[i] = code_rt_number(n);
    }
}

/* prepare_array_take, for an array whose edit is not to be logged. */
static CodeRtArray *rebuild_array_take(CodeRtArray *a, CodeRtLayout layout, size_t extra) {
    size_t needed = a->length + extra;
    if (code_rt_is_own_array(a) && takes_the_same_room(a->layout, layout)) {
        if (a->layout == CODE_RT_LAYOUT_NUMBER && layout == CODE_RT_LAYOUT_BOXED) box_numbers(a);
        a->layout = (uint16_t)layout;
        return needed <= a->room ? a : grow_array_take(a, needed);
    }
    bool fits = extra > 0 && a->layout == layout && needed <= a->room;
    if (fits && a->count == 1) return a;
    /* One that is only being widened keeps the room that it was given. */
    size_t room = code_rt_is_own_array(a) ? larger_size(needed, larger_size(a->room, 4)) : needed;
    CodeRtArray *moved = fits && a->length >= SHORTEST_VIEW && !(a->lent_ends & BACK)
                             ? new_view(a, 0, a->length)
                             : copy_array(a, layout, 0, room - a->length);
    CodeRtValue old = code_rt_box_array(a);
    if (!extra && is_large(old)) note_copy(old, code_rt_box_array(moved));
    code_rt_release(old);
    return moved;
}

/* prepare_array_take, out of line. Appending can be logged, but not a change to any element. */
static CODE_RT_OUT_OF_LINE CodeRtArray *move_array_take(CodeRtArray *a, CodeRtLayout layout,
                                                        size_t extra) {
    CodeRtValue v = code_rt_box_array(reclaim_take(a));
    if (!extra) drop_shadow(v);
    Pair *pair = extra ? begin_resize_take(&v, extra) : NULL;
    a = rebuild_array_take(code_rt_as_array(v), layout, extra);
    if (pair) finish_splice(pair, a, a->length, 0, extra);
    return a;
}

/* The same elements in `layout`, which is at least as wide, in an array that `extra` more may be
 * appended to; or, if that is 0, whose elements may be changed. */
CODE_RT_INLINE CodeRtArray *prepare_array_take(CodeRtArray *a, CodeRtLayout layout, size_t extra) {
    if (CODE_RT_LIKELY(code_rt_is_own_array(a) && a->layout == layout &&
                       a->length + extra <= a->room))
        return a;
    return move_array_take(a, layout, extra);
}

CodeRtArray *code_rt_array_unshare_take(CodeRtArray *a) {
    drop_shadow(code_rt_box_array(a));
    if (a->count == 1 || a->borrows) return prepare_array_take(a, a->layout, 0);
    a->count--;
    return copy_with_room(a, 0);
}

CodeRtArray *code_rt_unshare_element_take(CodeRtArray *a, int64_t index) {
    CodeRtValue v = code_rt_box_array(a);
    return may_have_shadow(v) ? code_rt_as_array(edit_part_take(v, index))
                              : code_rt_array_unshare_take(a);
}

CodeRtArray *code_rt_unshare_flat_element_take(CodeRtArray *a, int64_t index) {
    if (a->count == 1 || a->borrows || may_have_shadow(code_rt_box_array(a)))
        return code_rt_unshare_element_take(a, index);
    a->count--;
    CodeRtArray *copy = new_array(a->layout, a->length);
    copy->length = a->length;
    code_rt_copy_bytes(copy->items, a->items, bytes_of_elements(a->layout, a->length));
    return copy;
}

CodeRtArray *code_rt_array_widen_take(CodeRtArray *a, CodeRtLayout layout) {
    return prepare_array_take(a, join_layouts(a->layout, layout), 0);
}

CodeRtArray *code_rt_array_pack_take(CodeRtArray *a, CodeRtLayout layout) {
    if (a->length && a->layout != CODE_RT_LAYOUT_BOXED) return a;
    for (uint32_t i = 0; i < a->length; i++) code_rt_retain(((CodeRtValue *)a->items)[i]);
    CodeRtArray *packed = code_rt_array_of_take(a->items, a->length, layout);
    code_rt_release(code_rt_box_array(a));
    return packed;
}

CodeRtArray *code_rt_array_make_room_take(CodeRtArray *a) {
    if (code_rt_is_own_array(a)) return grow_array_take(a, a->length + (size_t)1);
    if (a->length >= SHORTEST_VIEW || a->count == 1) return move_array_take(a, a->layout, 1);
    a->count--;
    if (a->length) return copy_with_room(a, 1);
    return new_array(a->layout, code_rt_first_room(bytes_of_elements(a->layout, 1)));
}

CodeRtArray *code_rt_array_push_take(CodeRtArray *a, CodeRtValue item) {
    CodeRtLayout layout = layout_with(a->layout, item);
    if (a->layout != layout)
        a = prepare_array_take(a, layout, 1);
    else if (a->count != 1 || a->length == a->room)
        a = code_rt_array_make_room_take(a);
    store_element(a, a->length++, item);
    return a;
}

CodeRtArray *code_rt_array_set_take(CodeRtArray *a, int64_t index, CodeRtValue item) {
    CodeRtLayout layout = layout_with(a->layout, item);
    if (layout != a->layout)
        a = move_array_take(a, layout, 0);
    else if (!code_rt_is_own_array(a))
        a = code_rt_unshare_element_take(a, index);
    CodeRtValue old = a->layout == CODE_RT_LAYOUT_BOXED ? ((CodeRtValue *)a->items)[index] : 0;
    store_element(a, (size_t)index, item);
    code_rt_release(old);
    return a;
}

CodeRtArray *code_rt_array_extend_take(CodeRtArray *a, CodeRtArray *from, int64_t start,
                                       int64_t end) {
    CodeRtLayout layout = join_layouts(a->layout, from->layout);
    if (start == end && layout == a->layout) return a;
    bool itself = from == a;
    a = prepare_array_take(a, layout, (size_t)(end - start));
    copy_elements(a, itself ? a : from, (size_t)start, (size_t)(end - start));
    return a;
}

CodeRtArray *code_rt_array_concatenate_take(CodeRtArray *a, CodeRtArray *b) {
    if (b->length < SHORTEST_VIEW || a->length > b->length / 4)
        return code_rt_array_extend_take(a, b, 0, b->length);
    CodeRtLayout layout = join_layouts(a->layout, b->layout);
    absorb_bases(b);
    bool fits = layout == b->layout && !(b->lent_ends & FRONT) && space_before(b) >= a->length;
    CodeRtArray *joined = fits ? new_view(b, 0, b->length) : copy_array(b, layout, a->length, 0);
    joined->items = (char *)joined->items - bytes_of_elements(layout, a->length);
    joined->room += a->length;
    joined->length = 0;
    copy_elements(joined, a, 0, a->length);
    joined->length += b->length;
    code_rt_release(code_rt_box_array(a));
    return joined;
}

/* A small part of a large block is copied, so that it does not keep the whole alive. */
CODE_RT_INLINE bool is_small_part(const CodeRtArray *block, size_t length) {
    return array_block_bytes(block) / 8 > bytes_of_elements(block->layout, length) + 512;
}

CodeRtArray *code_rt_array_slice(CodeRtArray *a, int64_t start, int64_t end) {
    size_t length = (size_t)(end - start);
    if (CODE_RT_UNLIKELY(length >= SHORTEST_VIEW) && length >= a->length / 2 &&
        !is_small_part(storage_of(a), length)) {
        absorb_bases(a);
        return new_view(a, (size_t)start, (size_t)end);
    }
    CodeRtArray *slice = new_array(a->layout, length);
    copy_elements(slice, a, (size_t)start, length);
    return slice;
}

CodeRtArray *code_rt_array_slice_take(CodeRtArray *a, int64_t start, int64_t end) {
    a = reclaim_take(a);
    CodeRtValue v = code_rt_box_array(a);
    Pair *pair = start == 0 && end >= a->length / 2 ? begin_resize_take(&v, 0) : NULL;
    a = code_rt_as_array(v);
    if (pair) {
        forget_in_shadow(pair, v, (size_t)end, a->length);
        a = code_rt_array_slice_take(a, 0, end);
        finish_splice(pair, a, a->length, 0, 0);
        return a;
    }
    if (!code_rt_is_own_array(a) ||
        (a->room + start > 64 && is_small_part(a, (size_t)(end - start)))) {
        CodeRtArray *slice = code_rt_array_slice(a, start, end);
        code_rt_release(code_rt_box_array(a));
        return slice;
    }
    if (a->layout == CODE_RT_LAYOUT_BOXED) {
        const CodeRtValue *items = a->items;
        for (int64_t i = 0; i < start; i++) code_rt_release(items[i]);
        for (int64_t i = end; i < a->length; i++) code_rt_release(items[i]);
    }
    if (start == end) start = end = 0; /* A queue that runs empty then seldom has to move. */
    a->items = element_address(a, (size_t)start);
    a->room -= (uint32_t)start;
    a->length = (uint32_t)(end - start);
    return a;
}
