/* v[0, start) + middle + v[end, length), for Strings and for Arrays. */
#include "private.h"

/* Spells the expression out, which is always right. It borrows v. */
static CodeRtValue spell_splice(CodeRtValue v, int64_t start, int64_t end, CodeRtValue middle) {
    CodeRtValue tail = code_rt_range(v, code_rt_number((double)end), code_rt_length(v));
    CodeRtValue result = code_rt_range(v, code_rt_number(0), code_rt_number((double)start));
    CodeRtValue parts[] = {middle, tail};
    for (size_t i = 0; i < 2 && result != CODE_RT_FAILED; i++) {
        CodeRtValue longer = code_rt_add_take(result, parts[i]);
        if (longer == CODE_RT_FAILED) code_rt_drop(result);
        result = longer;
    }
    code_rt_drop(tail);
    return result;
}

static CodeRtValue spell_splice_take(CodeRtValue v, int64_t start, int64_t end,
                                     CodeRtValue middle) {
    CodeRtValue result = spell_splice(v, start, end, middle);
    if (result != CODE_RT_FAILED) code_rt_drop(v);
    return result;
}

static CODE_RT_OUT_OF_LINE CodeRtValue splice_string_take(CodeRtValue v, int64_t start, int64_t end,
                                                          CodeRtValue middle) {
    CodeRtString *s = code_rt_as_string(v), *result = s;
    size_t added = string_size(middle), size = s->size;
    bool is_at_end =
        size >= SHORTEST_SUBSTRING && (start == 0 || (end == s->length && !is_unshared_string(v)));
    if (is_at_end || added > CODE_RT_MAX_STRING - size)
        return spell_splice_take(v, start, end, middle);

    CodeRtBytes gap = span_of(v, (size_t)start, (size_t)end);
    const char *from = code_rt_string_bytes(s);
    size_t before = (size_t)(gap.data - from), after = size - before - gap.size;
    uint32_t length = (uint32_t)(s->length - (end - start) + code_rt_string_length(middle));
    if (is_unshared_string(v)) {
        if (s->view) drop_wide_view(s);
        result = reserve_string_take(v, added);
        from = code_rt_string_bytes(result);
    } else {
        result = new_string_block(before + added + after);
        code_rt_copy_bytes(code_rt_string_bytes(result), from, before);
        s = NULL;
    }
    char *to = code_rt_string_bytes(result) + before;
    memmove(to + added, from + before + gap.size, after);
    write_string(to, middle);
    result->size = (uint32_t)(before + added + after);
    result->length = length;
    if (!s) code_rt_release(v);
    return code_rt_string_finish(result);
}

/* Closes or widens the gap by moving the elements on its shorter side, if there is space. */
static CodeRtArray *resize_gap_take(CodeRtArray *a, size_t start, size_t end, size_t count) {
    size_t after = a->length - end, removed = end - start;
    if (start < after / 4 && space_before(a) + removed >= count) {
        char *first = element_address(a, end) - bytes_of_elements(a->layout, count + start);
        a->items = memmove(first, a->items, bytes_of_elements(a->layout, start));
        a->room = (uint32_t)(a->room + count - removed);
    } else if (count != removed) {
        if (count > removed) a = prepare_array_take(a, a->layout, count - removed);
        memmove(element_address(a, start + count), element_address(a, end),
                bytes_of_elements(a->layout, after));
    }
    return a;
}

/* Puts `count` elements of `from` in place of some of an unshared array, which is as wide. */
static CODE_RT_OUT_OF_LINE CodeRtArray *replace_elements_take(CodeRtArray *a, size_t start,
                                                              size_t end, const CodeRtArray *from,
                                                              size_t first, size_t count) {
    size_t length = a->length - (end - start) + count;
    release_owned(a, element_address(a, start), element_address(a, end));
    a = resize_gap_take(a, start, end, count);
    a->length = (uint32_t)start;
    copy_elements(a, from, first, count);
    a->length = (uint32_t)length;
    return a;
}

static CODE_RT_OUT_OF_LINE CodeRtValue splice_array_take(CodeRtValue v, int64_t start, int64_t end,
                                                         CodeRtValue middle) {
    CodeRtArray *a = code_rt_as_array(v), *added = code_rt_as_array(middle);
    size_t after = a->length - (size_t)end, length = (size_t)start + added->length + after;
    bool is_at_end =
        a->length >= SHORTEST_VIEW && (start == 0 || (after == 0 && !code_rt_is_own_array(a)));
    if (is_at_end && end == 0 && length <= CODE_RT_MAX_ELEMENTS) {
        CodeRtArray *joined =
            code_rt_array_concatenate_take(code_rt_as_array(code_rt_retain(middle)), a);
        code_rt_release(v);
        return code_rt_box_array(joined);
    }
    if (length > CODE_RT_MAX_ELEMENTS || (is_at_end && (start == end || !added->length)))
        return spell_splice_take(v, start, end, middle);

    CodeRtLayout layout = added->length ? join_layouts(a->layout, added->layout) : a->layout;
    v = code_rt_box_array(reclaim_take(a));
    size_t extra = added->length - smaller_size(added->length, (size_t)(end - start));
    bool is_slight = layout == code_rt_as_array(v)->layout && (size_t)start + after >= length / 2 &&
                     (size_t)(end - start) <= length;
    Pair *pair = is_slight ? begin_edit_take(&v, extra) : NULL;
    a = code_rt_as_array(v);
    CodeRtArray *result;
    if (code_rt_is_own_array(a) && layout == a->layout) {
        /* `middle` may be held only by an element that it replaces. */
        code_rt_retain(middle);
        if (pair) forget_in_shadow(pair, v, (size_t)start, (size_t)end);
        result = replace_elements_take(a, (size_t)start, (size_t)end, added, 0, added->length);
        if (pair) finish_splice(pair, result, (size_t)start, after, added->length);
        code_rt_release(middle);
    } else {
        result = new_array(layout, length);
        copy_elements(result, a, 0, (size_t)start);
        copy_elements(result, added, 0, added->length);
        copy_elements(result, a, (size_t)end, after);
        code_rt_release(code_rt_box_array(a));
    }
    return code_rt_box_array(result);
}

/* It borrows the element. */
static CodeRtValue splice_as_array_take(CodeRtArray *a, int64_t start, int64_t end,
                                        CodeRtValue element) {
    CodeRtValue storage[CODE_RT_MOST_PACKED_FIELDS];
    CodeRtArray one = CODE_RT_STATIC_ARRAY(2, layout_with(a->layout, element), 1, storage);
    store_element(&one, 0, code_rt_retain(element));
    CodeRtValue result =
        code_rt_splice_between_take(code_rt_box_array(a), start, end, code_rt_box_array(&one));
    if (one.layout == CODE_RT_LAYOUT_BOXED) code_rt_release(element);
    return result;
}

/* code_rt_splice_element_take for a short, shared array that the element fits. */
static CodeRtValue copy_around_take(CodeRtArray *a, size_t start, size_t end, CodeRtValue element) {
    CodeRtArray *copy = new_array(a->layout, start + 1 + a->length - end);
    a->count--;
    copy_elements(copy, a, 0, start);
    store_element(copy, copy->length++, element);
    copy_elements(copy, a, end, a->length - end);
    return code_rt_box_array(copy);
}

CodeRtValue code_rt_splice_element_take(CodeRtArray *a, int64_t start, int64_t end,
                                        CodeRtValue element) {
    if (a->count > 1 && a->length < SHORTEST_VIEW && start <= end &&
        layout_with(a->layout, element) == a->layout)
        return copy_around_take(a, (size_t)start, (size_t)end, element);
    if (!code_rt_is_own_array(a) || start > end || a->length == CODE_RT_MAX_ELEMENTS ||
        (start == 0 && a->length >= SHORTEST_VIEW && (end > 0 || !space_before(a))) ||
        layout_with(a->layout, element) != a->layout) {
        CodeRtValue result = splice_as_array_take(a, start, end, element);
        if (result != CODE_RT_FAILED) code_rt_release(element);
        return result;
    }
    uint32_t length = a->length + 1 - (uint32_t)(end - start);
    if (start < end)
        release_owned(a, element_address(a, (size_t)start), element_address(a, (size_t)end));
    a = resize_gap_take(a, (size_t)start, (size_t)end, 1);
    a->length = length;
    store_element(a, (size_t)start, element);
    return code_rt_box_array(a);
}

/* Takes some elements out of a short, unshared array. */
static CodeRtValue remove_elements_take(CodeRtArray *a, size_t start, size_t end) {
    char *gap = element_address(a, start), *rest = element_address(a, end);
    release_owned(a, gap, rest);
    memmove(gap, rest, bytes_of_elements(a->layout, a->length - end));
    a->length -= (uint32_t)(end - start);
    return code_rt_box_array(a);
}

CODE_RT_INLINE int64_t length_of_sequence(CodeRtValue v) {
    return code_rt_is_array(v) ? code_rt_as_array(v)->length : code_rt_string_length(v);
}

CodeRtValue code_rt_splice_between_take(CodeRtValue v, int64_t start, int64_t end,
                                        CodeRtValue middle) {
    if (start > end || middle == v) return spell_splice_take(v, start, end, middle);
    if (code_rt_is_array(v)) {
        CodeRtArray *a = code_rt_as_array(v);
        if (!code_rt_is_array(middle)) return splice_as_array_take(a, start, end, middle);
        if (!code_rt_as_array(middle)->length && code_rt_is_own_array(a) &&
            a->length < SHORTEST_VIEW)
            return remove_elements_take(a, (size_t)start, (size_t)end);
        return splice_array_take(v, start, end, middle);
    }
    return (code_rt_is_string(middle) && !code_rt_is_char(v)
                ? splice_string_take
                : spell_splice_take)(v, start, end, middle);
}

CodeRtValue code_rt_splice_take(CodeRtValue v, CodeRtValue start, CodeRtValue end,
                                CodeRtValue middle) {
    int64_t length = length_of_sequence(v);
    return code_rt_splice_between_take(v, clamp_bound(start, 0, length),
                                       clamp_bound(end, 0, length), middle);
}

/* Only a result near a limit, or of text and a container, is worked out. */
bool code_rt_check_splice(CodeRtValue v, CodeRtValue start, CodeRtValue end, CodeRtValue middle) {
    bool is_array = code_rt_is_array(v);
    uint64_t most = is_array ? 2 * (uint64_t)elements_added(v) + elements_added(middle)
                             : 2 * (uint64_t)string_size(v) + text_size_at_most(middle);
    if (most <= (is_array ? CODE_RT_MAX_ELEMENTS : CODE_RT_MAX_STRING) &&
        (is_array || !code_rt_is_container(middle)))
        return true;
    int64_t length = length_of_sequence(v);
    CodeRtValue result =
        spell_splice(v, clamp_bound(start, 0, length), clamp_bound(end, 0, length), middle);
    if (result != CODE_RT_FAILED) code_rt_drop(result);
    return result != CODE_RT_FAILED;
}
