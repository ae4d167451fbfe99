/* The `objects` module. */
#define CODE_RT_MODULE objects
#define CODE_RT_CONTRACT "../objects/objects.def"
#include "../framework/contract.h"

#include "../support/sequences.h"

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
    if (code_rt_find(in->value->shape, in->key.value) < 0)
        return code_rt_retain(code_rt_box_object(in->value));

    CodeRtBuilder kept;
    code_rt_builder_start(&kept);
    code_rt_push_fields_except(&kept, in->value, in->key.value);
    code_rt_builder_end_object(&kept, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&kept);
}

DEFINE_MODULE();
