/* An archive, which uses the program's functions and keeps what it is given. */
#include "fields.h"

#ifndef VERSION
#define VERSION CODE_ABI_VERSION
#endif

static CodeValue kept;

uint32_t store_code_module_abi_version(void) {
    return VERSION;
}

/* Two of the values share one block. */
const CodeVarList *store_code_module_vars(void) {
    static const char *names[] = {"name", "names"};
    static Slot values[2];
    static CodeVarList list = {2, names, &values[0].value};
    code_str_owned(&values[0].value, "store");
    code_array(&values[1].value, values, 1);
    return &list;
}

void store_code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    if (code_is_particle(particle, "Keep")) code_copy(&kept, field(particle, "value"));
    if (code_is_particle(particle, "Forget")) code_null(&kept);
    if (code_is_particle(particle, "Recall")) code_copy(out, &kept);
    if (code_is_particle(particle, "Borrowed")) code_str(out, "not to be freed");
    if (code_is_particle(particle, "Refuse")) code_make_exception(out, "store", "no", particle);
}
