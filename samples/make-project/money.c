/* A module that writes an amount with two decimals. */
#include "code_module.h"
#include "money.h"

#include <stdio.h>

static void format(CodeValue *out, const CodeValue *particle) {
    char text[400];
    snprintf(text, sizeof text, "%.2f " CURRENCY, code_get_number(particle, "amount", 0));
    code_result(out, "Formatted");
    code_set_text(out, "text", text);
}

CODE_MODULE({"Format", format})
