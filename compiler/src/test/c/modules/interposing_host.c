/* A host, to be built with -rdynamic, whose own code_release must capture no module's calls. */
#include "fields.h"

#include <dlfcn.h>

void code_release(CodeValue *v) {
    CHECK(!v);
}

void code_object(CodeValue *out, const char **keys, void *values, long long len) {
    CHECK(!out && !keys && !values && !len);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        void *module = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        CHECK(module);
        void (*dispatch)(CodeValue *, const CodeValue *) =
            (void (*)(CodeValue *, const CodeValue *))dlsym(module, "code_module_dispatch");
        CodeValue answer = {0};
        dispatch(&answer, &PARTICLE("Wrap", "value", TEXT("inside")));
        CHECK(is_class(&answer, "Wrapped") && is_text(field(&answer, "value"), "inside"));
        ((void (*)(CodeValue *))dlsym(module, "code_release"))(&answer);
        ((void (*)(void))dlsym(module, "code_module_release"))();
    }
    return 0;
}
