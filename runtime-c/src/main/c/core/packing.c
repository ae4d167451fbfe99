/* Records into and out of the arrays that hold them inline. */
#include "private.h"

/* A shape's class takes no room in an element. */
CODE_RT_INLINE uint32_t first_field(const CodeRtPacking *packing) {
    return packing->shape->class_name != 0;
}

static bool fits_packing(const CodeRtPacking *packing, CodeRtValue v) {
    if (!code_rt_is_object(v) || code_rt_as_object(v)->shape != packing->shape) return false;
    const CodeRtValue *values = code_rt_slots(code_rt_as_object(v)) + first_field(packing);
    for (uint32_t i = 0; i < packing->shape->size - first_field(packing); i++) {
        uint32_t layout = packing->fields[i].layout;
        if (code_rt_is_counted(values[i]) || layout_with(layout, values[i]) != layout) return false;
    }
    return true;
}

static void pack_take(const CodeRtPacking *packing, char *element, CodeRtValue record) {
    const CodeRtValue *values = code_rt_slots(code_rt_as_object(record)) + first_field(packing);
    for (uint32_t i = 0; i < packing->shape->size - first_field(packing); i++)
        store_plain(element + packing->fields[i].offset, packing->fields[i].layout, 0, values[i]);
    code_rt_release(record);
}

CodeRtValue code_rt_unpack_borrow(const CodeRtArray *a, int64_t index) {
    const CodeRtPacking *packing = packing_of(a->layout);
    const char *element = element_address(a, (size_t)index);
    CodeRtObject *record = code_rt_record_new(packing->shape, packing->shape->size);
    code_rt_slots(record)[0] = packing->shape->class_name;
    CodeRtValue *values = code_rt_slots(record) + first_field(packing);
    for (uint32_t i = 0; i < packing->shape->size - first_field(packing); i++)
        values[i] =
            code_rt_plain_borrow(element + packing->fields[i].offset, packing->fields[i].layout, 0);
    CodeRtValue *oldest = &code_rt_core.unpacked[code_rt_core.unpackings++ % CODE_RT_UNPACKED];
    code_rt_release(*oldest);
    return *oldest = code_rt_box_object(record);
}

CodeRtValue code_rt_packed_slot_borrow(const CodeRtArray *a, int64_t index, int64_t slot) {
    const CodeRtPacking *packing = packing_of(a->layout);
    if (slot < first_field(packing)) return packing->shape->class_name;
    size_t field = (size_t)slot - first_field(packing);
    return code_rt_plain_borrow(element_address(a, (size_t)index) + packing->fields[field].offset,
                                packing->fields[field].layout, 0);
}

static void free_unpacked(void) {
    for (size_t i = 0; i < CODE_RT_UNPACKED; i++) code_rt_release(code_rt_core.unpacked[i]);
    memset(code_rt_core.unpacked, 0, sizeof code_rt_core.unpacked);
}
