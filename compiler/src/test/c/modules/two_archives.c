/* A C program with two static libraries in it. It has a runtime for the header's functions only. */
#include "fields.h"

void left_code_module_dispatch(CodeValue *out, const CodeValue *particle);
void my_right_code_module_dispatch(CodeValue *out, const CodeValue *particle);
void code_check_leaks(void);

int main(void) {
    CodeValue first = {0}, second = {0}, other = {0};
    left_code_module_dispatch(&first, &PARTICLE("Ping", "n", NOTHING));
    left_code_module_dispatch(&second, &PARTICLE("Ping", "n", NOTHING));
    my_right_code_module_dispatch(&other, &PARTICLE("Ping", "n", NOTHING));
    CHECK(field(&second, "count")->number == 2 && field(&second, "seen")->len == 2);
    CHECK(code_values_equal(&first, &other));
    code_release(&first);
    code_release(&second);
    code_release(&other);
    code_check_leaks();
    return 0;
}
