/* library.code's handlers as a careful person would write them in C. Built with -include runtime.c
 * it is a .so; caller.code also links it as source. */
#include "code_module.h"

static void answer(CodeValue *out, const char *class_name, const char *key, CodeValue *value) {
    CodeValue slots[3] = {{0}};
    code_str(code_slot_at(slots, 0), class_name);
    *code_slot_at(slots, 1) = *value;
    code_object(out, (const char *[]){"_class", key}, slots, 2);
    code_release(value);
}

static void refuse(CodeValue *out) {
    code_make_exception(out, "by_hand", "numbers are needed", NULL);
}

static void add(CodeValue *out, const CodeValue *particle) {
    const CodeValue *left = code_get(particle, "left"), *right = code_get(particle, "right");
    if (!left || !right || left->tag != CODE_NUMBER || right->tag != CODE_NUMBER) {
        refuse(out);
        return;
    }
    CodeValue total = {0};
    code_number(&total, left->number + right->number);
    answer(out, "Total", "value", &total);
}

static void sum(CodeValue *out, const CodeValue *particle) {
    const CodeValue *values = code_get(particle, "values");
    bool numbers = values && values->tag == CODE_ARRAY;
    double total = 0;
    for (long long i = 0; numbers && i < values->len; i++) {
        const CodeValue *value = code_slot_at(values->items, i);
        if ((numbers = value->tag == CODE_NUMBER)) total += value->number;
    }
    if (numbers) {
        answer(out, "Total", "value", &(CodeValue){.number = total});
    } else {
        refuse(out);
    }
}

/* The copy is this function's own, so it is changed in place. */
static void twice(CodeValue *out, const CodeValue *particle) {
    const CodeValue *values = code_get(particle, "values");
    bool numbers = values && values->tag == CODE_ARRAY;
    CodeValue doubled = {0};
    if (numbers) code_array(&doubled, values->items, values->len);
    for (long long i = 0; numbers && i < doubled.len; i++) {
        CodeValue *value = code_slot_at(doubled.items, i);
        if ((numbers = value->tag == CODE_NUMBER)) value->number *= 2;
    }
    if (numbers) {
        answer(out, "Doubled", "values", &doubled);
    } else {
        code_release(&doubled);
        refuse(out);
    }
}

CODE_MODULE({"Add", add}, {"Sum", sum}, {"Double", twice})
