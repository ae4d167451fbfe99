/* A C program whose pricing rules are a Code library, and are replaced while it runs. */
#include "code_host.h"
#include "pricing.h"

#include <stdio.h>
#include <stdlib.h>

#define RULES "build/libpricing.so"

/* Returns the rules as they are in the file now; or `old`, if they cannot be started. */
static CodeLibrary *reload(CodeLibrary *old) {
    char *error;
    CodeLibrary *fresh = code_host_open(RULES, &error);
    if (!fresh || !code_host_start(fresh, &error)) {
        fprintf(stderr, "cannot load the rules: %s\n", error);
        free(error);
        code_host_close(fresh);
        return old;
    }
    code_host_close(old);
    return fresh;
}

static void print_quote(CodeLibrary *rules, double quantity) {
    pricing_fn_Quote quote = (pricing_fn_Quote)code_host_function(rules, "pricing_Quote");
    pricing_answer_Quote answer;
    char *error = NULL;
    if (quote && quote(4, quantity, &answer, &error) == CODE_ENTRY_ANSWER) {
        printf("%g cost %g (%s)\n", quantity, answer.total, answer.note);
        free(answer.note);
    } else {
        printf("%g cannot be priced: %s\n", quantity, error ? error : "no answer");
        free(error);
    }
}

int main(void) {
    CodeLibrary *rules = reload(NULL);
    if (!rules) return 1;
    print_quote(rules, 12);
    print_quote(rules, 0);

    /* This stands for someone rebuilding the library. */
    if (rename("build/libpricing_next.so", RULES) != 0) return 1;
    rules = reload(rules);
    print_quote(rules, 12);

    char *json =
        code_host_dispatch_json(rules, "{\"_class\":\"Quote\",\"price\":4,\"quantity\":2}");
    puts(json);
    free(json);
    code_host_close(rules);
    return 0;
}
