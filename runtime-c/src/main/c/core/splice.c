/* v[0, start) + middle + v[end, length), for Strings and for Arrays. */
#include "private.h"

/* Spells the expression out, which is always right. */
static CodeRtValue splice_copy(CodeRtValue v, int64_t start, int64_t end, CodeRtValue middle) {
    CodeRtValue tail = code_rt_range(v, code_rt_number((double)end), code_rt_length(v));
    CodeRtValue result = code_rt_range(v, code_rt_number(0), code_rt_number((double)start));
    CodeRtValue parts[] = {middle, tail};
    for (size_t i = 0; i < 2 && result != CODE_RT_FAILED; i++) {
        CodeRtValue longer = code_rt_add_take(result, parts[i]);
        if (longer == CODE_RT_FAILED) code_rt_drop(result);
        result = longer;
    }
    code_rt_drop(tail);
    if (result != CODE_RT_FAILED) code_rt_drop(v);
    return result;
}

static CodeRtValue splice_string(CodeRtValue v, int64_t start, int64_t end, CodeRtValue middle) {
    CodeRtString *s = code_rt_as_string(v);
    if (!is_unshared_string(v) || s->size != s->length || s->view)
        return splice_copy(v, start, end, middle);
    char spare[8];
    CodeRtBytes added = code_rt_bytes(middle, spare);
    if (s->size + added.size >= s->capacity && !(s = code_rt_string_reserve_take(v, added.size)))
        return CODE_RT_FAILED;
    char *bytes = code_rt_string_bytes(s);
    size_t after = s->size - (size_t)end, kept = (size_t)start + after;
    memmove(bytes + start + added.size, bytes + end, after);
    if (added.size == 1)
        bytes[start] = added.data[0];
    else
        memcpy(bytes + start, added.data, added.size);
    s->size = (uint32_t)(kept + added.size);
    s->length = (uint32_t)(kept + (size_t)code_rt_string_length(middle));
    s->hash = 0;
    return code_rt_string_finish(s);
}

static CodeRtValue splice_array(CodeRtValue v, int64_t start, int64_t end, CodeRtValue middle) {
    CodeRtArray *a = code_rt_as_array(v), *added = code_rt_as_array(middle);
    size_t count = added->length, after = a->length - (size_t)end;
    if (a->count != 1 || (count && added->layout != a->layout) ||
        a->length + count > CODE_RT_MAX_ELEMENTS)
        return splice_copy(v, start, end, middle);
    /* Appending makes the room and takes the references; the elements then move into place. */
    a = code_rt_array_extend_take(a, added, 0, (int64_t)count);
    /* `middle` may be held only by an element that it replaces. */
    code_rt_retain(middle);
    if (a->layout == CODE_RT_LAYOUT_BOXED)
        for (int64_t i = start; i < end; i++) code_rt_release(((CodeRtValue *)a->items)[i]);
    size_t width = bytes_of_elements(a->layout, 1);
    char *gap = (char *)a->items + (size_t)start * width;
    memmove(gap + count * width, (char *)a->items + (size_t)end * width, after * width);
    memcpy(gap, added->items, count * width);
    a->length = (uint32_t)((size_t)start + count + after);
    code_rt_release(middle);
    return code_rt_box_array(a);
}

CodeRtValue code_rt_splice_take(CodeRtValue v, int64_t start, int64_t end, CodeRtValue middle) {
    if (start > end || !(code_rt_is_string(middle) || code_rt_is_array(middle)) || middle == v)
        return splice_copy(v, start, end, middle);
    return code_rt_is_array(v) ? splice_array(v, start, end, middle)
                               : splice_string(v, start, end, middle);
}
