/* Usage: host LIBRARY CLASS ELEMENTS CALLS. Makes the calls and prints the sum of one number from
 * each answer. The class "typed" calls Add through its typed entry point. */
#include "code_abi.h"
#include "library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double call_typed(void *library, long calls) {
    library_fn_Add add = (library_fn_Add)dlsym(library, "library_Add");
    double checksum = 0;
    for (long i = 0; i < calls; i++) {
        library_answer_Add answer;
        if (add(1, 2, &answer, NULL) == CODE_ENTRY_ANSWER) checksum += answer.value;
    }
    return checksum;
}

static double call_dispatch(void *library, const CodeValue *particle, long calls) {
    void (*dispatch)(CodeValue *, const CodeValue *) =
        (void (*)(CodeValue *, const CodeValue *))dlsym(library, "code_module_dispatch");
    void (*release)(CodeValue *) = (void (*)(CodeValue *))dlsym(library, "code_release");
    double checksum = 0;
    for (long i = 0; i < calls; i++) {
        CodeValue answer = {0};
        dispatch(&answer, particle);
        const CodeValue *value = code_slot_at(answer.items, 1);
        if (value->tag == CODE_ARRAY) value = code_slot_at(value->items, value->len - 1);
        checksum += value->number;
        release(&answer);
    }
    return checksum;
}

int main(int argc, char **argv) {
    void *library = argc == 5 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!library) return 1;
    long elements = atol(argv[3]), calls = atol(argv[4]);
    void *fields = calloc(3, CODE_VALUE_SLOT_SIZE);
    void *values = calloc((size_t)elements + 1, CODE_VALUE_SLOT_SIZE);
    const char *keys[] = {"_class", elements ? "values" : "left", "right"};
    CodeValue particle = {
        .tag = CODE_OBJECT, .keys = keys, .items = fields, .len = elements ? 2 : 3};
    *code_slot_at(fields, 0) = (CodeValue){.tag = CODE_STR, .str = argv[2]};
    code_slot_at(fields, 1)->number = 1;
    code_slot_at(fields, 2)->number = 2;
    for (long i = 0; i < elements; i++) code_slot_at(values, i)->number = (double)i + 0.5;
    if (elements)
        *code_slot_at(fields, 1) = (CodeValue){.tag = CODE_ARRAY, .items = values, .len = elements};
    bool typed = strcmp(argv[2], "typed") == 0;
    printf("%.0f\n", typed ? call_typed(library, calls) : call_dispatch(library, &particle, calls));
    return 0;
}
