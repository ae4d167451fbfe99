/* The `objects` module. */
#define CODE_RT_MODULE objects
#define CODE_RT_CONTRACT "../objects/objects.def"
#include "../framework/contract.h"

static CodeRtValue array_of(const CodeRtValue *items, size_t count) {
    for (size_t i = 0; i < count; i++) code_rt_retain(items[i]);
    return code_rt_box_array(code_rt_array_of_take(items, count, CODE_RT_LAYOUT_NONE));
}

HANDLE(Keys) {
    return array_of(in->value->shape->keys, in->value->shape->size);
}

HANDLE(Values) {
    return array_of(code_rt_slots(in->value), in->value->shape->size);
}

HANDLE(Has) {
    return code_rt_boolean(code_rt_find(in->value->shape, in->key.value) >= 0);
}

HANDLE(Delete) {
    code_rt_retain(code_rt_box_object(in->value));
    return code_rt_box_object(code_rt_delete_take(in->value, in->key.value));
}

DEFINE_MODULE();
