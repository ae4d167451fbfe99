/* Usage: lender LIBRARY CLASS. Sends CLASS { values } with a long Array, once for each kind of
 * element in the middle of it, and prints each answer's `value` or `message` as JSON. */
#include "runtime.c"

#include "fields.h"

#include <dlfcn.h>

enum { LENGTH = 40, MIDDLE = 20 };

static CodeValue number_with_bits(uint64_t bits) {
    CodeValue v = NUMBER(0);
    memcpy(&v.number, &bits, sizeof bits);
    return v;
}

int main(int argc, char **argv) {
    void *library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    CHECK(library);
    void (*dispatch)(CodeValue *, const CodeValue *) =
        (void (*)(CodeValue *, const CodeValue *))dlsym(library, "code_module_dispatch");
    const CodeValue middles[] = {NUMBER(0.5), TEXT("text"), PARTICLE("Part", "n", NUMBER(1)),
                                 number_with_bits(UINT64_C(0xffffffffffffff06)), TEXT(NULL)};
    Slot slots[LENGTH];
    for (int i = 0; i < LENGTH; i++) slots[i].value = NUMBER(i);
    CodeValue values = {.tag = CODE_ARRAY, .items = slots, .len = LENGTH};
    for (size_t i = 0; i < sizeof middles / sizeof *middles; i++) {
        slots[MIDDLE].value = middles[i];
        CodeValue answer;
        dispatch(&answer, &PARTICLE(argv[2], "values", values));
        char text[400] = "";
        const char *shown = is_class(&answer, "Exception") ? "message" : "value";
        CHECK(code_json_write(field(&answer, shown), text, sizeof text) < (long long)sizeof text);
        puts(text);
        ((void (*)(CodeValue *))dlsym(library, "code_release"))(&answer);
    }
    ((void (*)(void))dlsym(library, "code_module_release"))();
    return dlclose(library);
}
