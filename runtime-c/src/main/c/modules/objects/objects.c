/* The `objects` module. */
#define CODE_RT_MODULE objects
#define CODE_RT_CONTRACT "../objects/objects.def"
#include "../framework/contract.h"

HANDLE(Keys) {
    return code_rt_box_array(code_rt_keys(in->value));
}

HANDLE(Values) {
    const CodeRtValue *values = code_rt_slots(in->value);
    for (uint32_t i = 0; i < in->value->shape->size; i++) code_rt_retain(values[i]);
    return code_rt_box_array(
        code_rt_array_of_take(values, in->value->shape->size, CODE_RT_LAYOUT_NONE));
}

HANDLE(Has) {
    return code_rt_boolean(code_rt_find(in->value->shape, in->key.value) >= 0);
}

HANDLE(Delete) {
    code_rt_retain(code_rt_box_object(in->value));
    return code_rt_box_object(code_rt_delete_take(in->value, in->key.value));
}

DEFINE_MODULE();
