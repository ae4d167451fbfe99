/* A module on runtime.c, whose answers share blocks with what it was sent. */
#include "runtime.c"

#include "fields.h"

uint32_t code_module_abi_version(void) {
    return CODE_ABI_VERSION;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    static CodeValue leaked;
    static char json[1 << 16];
    const CodeValue *value = field(particle, "value");
    code_null(out);
    if (code_is_particle(particle, "Echo")) code_copy(out, value);
    if (code_is_particle(particle, "Wrap")) {
        Slot slots[] = {{TEXT("Wrapped")}, {*value}};
        code_object(out, (const char *[]){"_class", "value"}, slots, 2);
    }
    if (code_is_particle(particle, "Equal"))
        code_bool(out, code_values_equal(value, field(particle, "other")));
    if (code_is_particle(particle, "Render") && code_json_write(value, json, sizeof json) >= 0)
        code_str_owned(out, json);
    if (code_is_particle(particle, "Leak")) code_str_owned(&leaked, "kept");
    if (code_is_particle(particle, "Die")) code_runtime_error("the module gave up");
}

void code_module_release(void) {
    code_check_leaks();
}
