/* A `.a` of release 0.1. It uses every function that the program then supplied. */
#include "abi.h"

#include <stdlib.h>

#define ENTRY(name) counter_code_module_##name

static void answer(Value *out, const Value *v) {
    long long count = v->tag >= ARRAY ? v->len : 0;
    Slot *parts = calloc((size_t)count + 1, sizeof(Slot));
    for (long long i = 0; i < count; i++) answer(&parts[i].value, &((Slot *)v->items)[i].value);
    if (v->tag == NUMBER) code_number(out, v->number);
    if (v->tag == STR) code_str_owned(out, v->str);
    if (v->tag == BOOL) code_bool(out, v->boolean);
    if (v->tag == NOTHING) code_null(out);
    if (v->tag == ARRAY) code_array(out, parts, count);
    if (v->tag == OBJECT) code_object(out, v->keys, parts, count);
    for (long long i = 0; i < count; i++) code_release(&parts[i].value);
    free(parts);
}

#include "answers.h"

/* It is linked, and cannot be called while the program has values. */
void (*const counter_check_leaks)(void) = code_check_leaks;

static void use_the_other_functions(void) {
    Value source = {0}, made = {0}, moved = {0}, read = {0};
    char text[128];
    code_str(&source, "counter");
    code_make_exception(&made, source.str, "no", NULL);
    code_move(&moved, &made);
    code_copy(&made, &moved);
    code_retain(&made);
    code_release(&made);
    long long size = code_json_write(&made, text, sizeof text);
    if (!code_json_read(text, size, &read) || !code_values_equal(&read, &moved) ||
        !code_is_particle(&read, "Exception"))
        code_runtime_error("an Exception did not survive JSON");
    code_release(&made);
    code_release(&moved);
    code_release(&read);
}

void ENTRY(dispatch)(Value *out, const Value *particle) {
    use_the_other_functions();
    dispatch_common(out, particle);
}
