/* Reading and setting the parts of a value of any kind: fields, indices and ranges. */
#include "private.h"

/* The position that a key names among `size`, or -1. What is not a Number is a NaN here. */
CODE_RT_INLINE int64_t position_for(CodeRtValue key, int64_t size) {
    double n = code_rt_as_number(key);
    return n >= 0 && n < (double)size && n == (double)(int64_t)n ? (int64_t)n : -1;
}

CODE_RT_INLINE CodeRtValue entry_or_null_borrow(CodeRtValue object, CodeRtValue key) {
    CodeRtValue value = entry_borrow(object, key);
    return value == CODE_RT_ABSENT ? CODE_RT_NULL : value;
}

CodeRtValue code_rt_field_borrow(CodeRtValue v, CodeRtValue key) {
    if (code_rt_is_object(v)) return entry_or_null_borrow(v, key);
    return code_rt_fail_naming("cannot read field", key, " of %s — '.' requires an object",
                               code_rt_describe_kind(v));
}

CodeRtValue code_rt_index_borrow(CodeRtValue v, CodeRtValue key) {
    if (code_rt_is_array(v)) {
        int64_t index = position_for(key, code_rt_as_array(v)->length);
        return index < 0 ? CODE_RT_NULL : code_rt_element_borrow(code_rt_as_array(v), index);
    }
    if (code_rt_is_object(v))
        return code_rt_is_string(key) ? entry_or_null_borrow(v, key) : CODE_RT_NULL;
    if (code_rt_is_string(v)) {
        int64_t index = position_for(key, code_rt_string_length(v));
        return index < 0 ? CODE_RT_NULL : code_rt_string_at(v, index);
    }
    return code_rt_fail("cannot index %s — '[]' requires an array, an object or a string",
                        code_rt_describe_kind(v));
}

CodeRtValue code_rt_length(CodeRtValue v) {
    if (code_rt_is_container(v)) return code_rt_number(container_size(v));
    if (code_rt_is_string(v)) return code_rt_number((double)code_rt_string_length(v));
    return code_rt_fail(
        "cannot take the length of %s — 'length' needs an array, an object or a string",
        code_rt_describe_kind(v));
}

CODE_RT_INLINE int64_t clamp_bound(CodeRtValue bound, int64_t low, int64_t high) {
    double n = code_rt_as_number(bound);
    return n >= (double)high ? high : n > (double)low ? (int64_t)n : low;
}

CODE_RT_INLINE CodeRtValue cut_range(CodeRtValue v, CodeRtValue start, CodeRtValue end, bool take) {
    bool array = code_rt_is_array(v);
    if (!array && !code_rt_is_string(v))
        return code_rt_fail(
            "cannot take a range of %s — '[from, to]' requires an array or a string",
            code_rt_describe_kind(v));
    int64_t length = array ? code_rt_as_array(v)->length : code_rt_string_length(v);
    int64_t from = clamp_bound(start, 0, length), to = clamp_bound(end, from, length);
    if (!array) return (take ? code_rt_string_slice_take : code_rt_string_slice)(v, from, to);
    if (!take && to - from == length) return code_rt_retain(v);
    return code_rt_box_array(
        (take ? code_rt_array_slice_take : code_rt_array_slice)(code_rt_as_array(v), from, to));
}

CodeRtValue code_rt_range(CodeRtValue v, CodeRtValue start, CodeRtValue end) {
    return cut_range(v, start, end, false);
}

CodeRtValue code_rt_range_take(CodeRtValue v, CodeRtValue start, CodeRtValue end) {
    return cut_range(v, start, end, true);
}

CodeRtValue code_rt_range_briefly(CodeRtValue v, CodeRtValue start, CodeRtValue end) {
    if (!code_rt_is_string(v)) return code_rt_range(v, start, end);
    int64_t length = code_rt_string_length(v), from = clamp_bound(start, 0, length);
    return code_rt_string_slice_briefly(v, from, clamp_bound(end, from, length));
}

bool code_rt_range_equals(CodeRtValue string, CodeRtValue start, CodeRtValue end, CodeRtValue v) {
    int64_t length = code_rt_string_length(string);
    int64_t from = clamp_bound(start, 0, length), to = clamp_bound(end, from, length);
    return code_rt_is_string(v) && code_rt_string_length(v) == to - from &&
           code_rt_string_has_at(string, from, v);
}

CodeRtValue code_rt_key_at_borrow(CodeRtValue container, int64_t position) {
    return code_rt_is_object(container) ? code_rt_as_object(container)->shape->keys[position]
                                        : code_rt_number((double)position);
}

CodeRtValue code_rt_value_at_borrow(CodeRtValue container, int64_t position) {
    if (code_rt_is_string(container)) return code_rt_string_at(container, position);
    return container_part_borrow(container, position);
}

static CODE_RT_COLD void fail_to_set(CodeRtValue container, CodeRtValue key) {
    if (!code_rt_is_container(container))
        code_rt_fail("cannot set a part of %s — only an array's elements and an object's fields "
                     "can be set",
                     code_rt_describe_kind(container));
    else if (code_rt_is_array(container) && code_rt_is_number(key))
        code_rt_fail("cannot set that element — an index to set is a whole number below the "
                     "array's length, %u",
                     container_size(container));
    else if (code_rt_is_array(container))
        code_rt_fail("cannot set an array element by %s — an array's index is a number",
                     code_rt_describe_kind(key));
    else if (!code_rt_is_string(key))
        code_rt_fail("cannot set an object field by %s — a field is named by a string",
                     code_rt_describe_kind(key));
    else
        code_rt_fail_too_many();
}

/* The position of the part that a key names, or -1. `container` is any value. */
CODE_RT_INLINE int64_t find_part(CodeRtValue container, CodeRtValue key) {
    if (code_rt_is_array(container)) return position_for(key, container_size(container));
    if (!code_rt_is_object(container) || !code_rt_is_string(key)) return -1;
    return code_rt_find(code_rt_as_object(container)->shape, key);
}

CODE_RT_INLINE bool may_add_entry(CodeRtValue container, CodeRtValue key) {
    return code_rt_is_object(container) && code_rt_is_string(key) &&
           container_size(container) < CODE_RT_MAX_ELEMENTS;
}

bool code_rt_check_set(CodeRtValue container, CodeRtValue key) {
    if (may_add_entry(container, key) || find_part(container, key) >= 0) return true;
    fail_to_set(container, key);
    return false;
}

CodeRtValue code_rt_reach_borrow(CodeRtValue container, CodeRtValue key) {
    int64_t position = find_part(container, key);
    if (position >= 0) return container_part_borrow(container, position);
    if (code_rt_is_object(container) && code_rt_is_string(key))
        return code_rt_fail_naming("cannot set inside field", key, "%s",
                                   " — the object has no such field");
    fail_to_set(container, key);
    return CODE_RT_FAILED;
}

CodeRtValue code_rt_set_take(CodeRtValue container, CodeRtValue key, CodeRtValue value) {
    if (!may_add_entry(container, key) && !code_rt_check_set(container, key)) return CODE_RT_FAILED;
    if (code_rt_is_object(container))
        return code_rt_box_object(
            code_rt_object_set_take(code_rt_as_object(container), key, value));
    return code_rt_box_array(code_rt_array_set_take(code_rt_as_array(container),
                                                    (int64_t)code_rt_as_number(key), value));
}

CODE_RT_INLINE bool is_packed(CodeRtValue container) {
    return code_rt_is_array(container) && code_rt_is_packed(code_rt_as_array(container));
}

CodeRtValue code_rt_open_take(CodeRtValue container, CodeRtValue key, CodeRtValue *part) {
    int64_t position = find_part(container, key);
    *part = CODE_RT_NULL;
    if (position < 0) return unshare_container_take(container);
    container = edit_part_take(container, position);
    *part = container_part_borrow(container, position);
    if (is_packed(container))
        code_rt_retain(*part);
    else if (code_rt_is_counted(*part))
        boxed_parts(container)[position] = CODE_RT_NULL;
    return container;
}

void code_rt_forget(CodeRtValue *place) {
    static CodeRtShape no_keys = {.address = (uintptr_t)&no_keys,
                                  .handler = CODE_RT_HANDLER_BY_NAME};
    static CodeRtObject blank_object = {.count = 2, .shape = &no_keys};
    static CodeRtArray blank_array =
        CODE_RT_STATIC_ARRAY(2, CODE_RT_LAYOUT_NONE, 0, &blank_array + 1);
    CodeRtValue part = *place;
    if (!code_rt_is_counted(part)) return;
    *place = code_rt_retain(code_rt_is_object(part)  ? code_rt_box_object(&blank_object)
                            : code_rt_is_array(part) ? code_rt_box_array(&blank_array)
                                                     : EMPTY_STRING);
    code_rt_release(part);
}

void code_rt_forget_shared(CodeRtValue container, int64_t position) {
    if (is_shared_only_with_pair(container))
        code_rt_forget(&boxed_parts(edit_part_take(container, position))[position]);
}

CodeRtValue code_rt_forget_take(CodeRtValue container, CodeRtValue key) {
    if (code_rt_is_array(container))
        container = code_rt_box_array(reclaim_take(code_rt_as_array(container)));
    if (!code_rt_is_container(container) || *code_rt_count(container) > 2 ||
        (code_rt_is_array(container) && !has_own_boxes(code_rt_as_array(container))))
        return container;
    int64_t position = find_part(container, key);
    if (position < 0) return container;
    if (*code_rt_count(container) == 1)
        code_rt_forget(&boxed_parts(container)[position]);
    else
        code_rt_forget_shared(container, position);
    return container;
}
