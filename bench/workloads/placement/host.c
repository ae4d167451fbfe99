/* host LIBRARY: sends the library Run { steps = N } and prints the answer's value. */
#include "code_abi.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!library) {
        fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: host LIBRARY");
        return 1;
    }
    void (*dispatch)(CodeValue *, const CodeValue *) = dlsym(library, "code_module_dispatch");
    void (*release)(CodeValue *) = dlsym(library, "code_release");

    const char *keys[] = {"_class", "steps"};
    void *fields = calloc(2, CODE_VALUE_SLOT_SIZE);
    *code_slot_at(fields, 0) = (CodeValue){.tag = CODE_STR, .str = "Run"};
    *code_slot_at(fields, 1) =
        (CodeValue){.tag = CODE_NUMBER, .number = getenv("N") ? atol(getenv("N")) : 10};
    CodeValue particle = {.tag = CODE_OBJECT, .keys = keys, .items = fields, .len = 2};
    CodeValue answer = {0};
    dispatch(&answer, &particle);
    if (!(answer.tag == CODE_OBJECT && answer.len == 2)) return 1;
    printf("%.0f\n", code_slot_at(answer.items, 1)->number);
    release(&answer);
    free(fields);
}
