/* The `arrays` module. An Array made from another keeps its layout, as the contract promises. */
#define CODE_RT_MODULE arrays
#define CODE_RT_CONTRACT "../arrays/arrays.def"
#include "../framework/contract.h"

#include "../support/numbers.h"
#include "../support/sequences.h"
#include "sort.h"
#include "unique.h"

#include <stdlib.h>

static uint32_t *new_positions(const CodeRtArray *array) {
    return code_rt_realloc(NULL, (array->length + (size_t)1) * sizeof(uint32_t));
}

CODE_RT_INLINE void copy_element(CodeRtArray *to, size_t index, const CodeRtArray *from,
                                 size_t position) {
    if (code_rt_is_packed(from)) {
        size_t size = code_rt_element_size(from->layout);
        memcpy((char *)to->items + index * size, (char *)from->items + position * size, size);
    } else if (from->layout == CODE_RT_LAYOUT_NUMBER) {
        ((double *)to->items)[index] = ((double *)from->items)[position];
    } else if (from->layout == CODE_RT_LAYOUT_BOXED) {
        ((CodeRtValue *)to->items)[index] = code_rt_retain(((CodeRtValue *)from->items)[position]);
    } else if (from->layout == CODE_RT_LAYOUT_INT32) {
        ((int32_t *)to->items)[index] = ((int32_t *)from->items)[position];
    } else {
        ((uint8_t *)to->items)[index] = ((uint8_t *)from->items)[position];
    }
}

/* The elements at these positions, which it frees. */
static CodeRtValue gather(const CodeRtArray *array, uint32_t *positions, size_t count) {
    const CodeRtArray from = *array; /* a copy, which the stores below cannot alias */
    CodeRtArray *gathered = code_rt_array_new(from.layout, count);
    for (size_t i = 0; i < count; i++) copy_element(gathered, i, &from, positions[i]);
    gathered->length = (uint32_t)count;
    free(positions);
    return code_rt_box_array(gathered);
}

HANDLE(Length) {
    return code_rt_number(in->value->length);
}

HANDLE(Contains) {
    return code_rt_boolean(code_rt_position_of(code_rt_box_array(in->value), in->item) >= 0);
}

HANDLE(IndexOf) {
    return code_rt_number((double)code_rt_position_of(code_rt_box_array(in->value), in->item));
}

HANDLE(Reverse) {
    const CodeRtArray from = *in->value;
    CodeRtArray *reversed = code_rt_array_new(from.layout, from.length);
    for (size_t i = 0; i < from.length; i++) copy_element(reversed, i, &from, from.length - 1 - i);
    reversed->length = from.length;
    return code_rt_box_array(reversed);
}

HANDLE(Slice) {
    CodeRtSpan span = code_rt_slice_span(in->start, in->has_end, in->end, in->value->length);
    return code_rt_box_array(code_rt_array_slice(in->value, span.start, span.end));
}

HANDLE(Unique) {
    uint32_t *positions = new_positions(in->value);
    return gather(in->value, positions, code_rt_unique_positions(in->value, positions));
}

static bool check_keys(const CodeRtArray *keys) {
    if (keys->length == 0 || keys->layout == CODE_RT_LAYOUT_INT32) return true;
    bool textual = code_rt_is_string(code_rt_element_borrow(keys, 0));
    for (uint32_t i = 0; i < keys->length; i++) {
        CodeRtValue key = code_rt_element_borrow(keys, i);
        if (textual ? code_rt_is_string(key) : code_rt_is_finite(key)) continue;
        bool unbounded = !textual && code_rt_is_number(key);
        code_rt_fail("the keys must be all finite numbers or all strings, but key %u is %s", i,
                     unbounded ? "not finite" : code_rt_describe_kind(key));
        return false;
    }
    return true;
}

static CodeRtValue sort_by_keys(const CodeRtArray *array, const CodeRtArray *keys,
                                bool descending) {
    if (!check_keys(keys)) return CODE_RT_FAILED;
    uint32_t *positions = new_positions(array);
    code_rt_sort_positions(keys, descending, positions);
    return gather(array, positions, array->length);
}

/* Lends each element's field `name` to `fields`. */
static bool collect_fields(const CodeRtArray *array, const CodeRtText *name, CodeRtValue *fields) {
    const CodeRtShape *shape = NULL;
    int64_t slot = -1;
    for (uint32_t i = 0; i < array->length; i++) {
        if (i > 0 && code_rt_is_packed(array)) {
            fields[i] = code_rt_packed_slot_borrow(array, i, slot);
            continue;
        }
        CodeRtValue element = code_rt_element_borrow(array, i);
        CodeRtObject *object = code_rt_is_object(element) ? code_rt_as_object(element) : NULL;
        if (object && object->shape != shape) {
            shape = object->shape;
            slot = code_rt_find(shape, name->value);
        }
        if (!object || slot < 0) {
            code_rt_fail("element %u is not an object with the field '%s'", i, name->data);
            return false;
        }
        fields[i] = code_rt_slots(object)[slot];
    }
    return true;
}

HANDLE(Sort) {
    if (!in->has_by) return sort_by_keys(in->value, in->value, in->descending);
    CodeRtArray keys = {.layout = CODE_RT_LAYOUT_BOXED, .length = in->value->length};
    keys.items = code_rt_realloc(NULL, (keys.length + (size_t)1) * sizeof(CodeRtValue));
    CodeRtValue sorted = CODE_RT_FAILED;
    if (collect_fields(in->value, &in->by, keys.items))
        sorted = sort_by_keys(in->value, &keys, in->descending);
    free(keys.items);
    return sorted;
}

HANDLE(Sum) {
    return code_rt_sum(in->value);
}

/* The greatest element if `sign` is 1, and the least if it is -1. */
CODE_RT_INLINE CodeRtValue extreme(const CodeRtArray *array, double sign) {
    if (array->length == 0) return CODE_RT_NULL;
    double greatest = -INFINITY;
    for (uint32_t i = 0; i < array->length; i++) {
        CodeRtValue element = code_rt_element_borrow(array, i);
        if (!code_rt_is_finite(element)) return code_rt_refuse_number(array, i);
        double n = sign * code_rt_as_number(element);
        if (n > greatest) greatest = n;
    }
    return code_rt_finite(sign * greatest);
}

HANDLE(Min) {
    return extreme(in->value, -1);
}

HANDLE(Max) {
    return extreme(in->value, 1);
}

HANDLE(Range) {
    int64_t start = in->start, count = in->end > start ? in->end - start : 0;
    if (count > CODE_RT_MAX_ELEMENTS) return code_rt_fail_too_many();
    return code_rt_box_array(code_rt_count_from(start, count));
}

HANDLE(Fill) {
    return code_rt_box_array(code_rt_array_fill(in->item, (size_t)in->count, CODE_RT_LAYOUT_NONE));
}

DEFINE_MODULE();
