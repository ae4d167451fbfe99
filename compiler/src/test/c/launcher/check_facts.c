/* Prints whether the facts in the file `facts` hold, once for each byte of input. */
#include "launcher.h"

int main(void) {
    while (getchar() != EOF) {
        Text facts = {0};
        if (!read_file("facts", &facts)) fail("cannot read the facts");
        /* With no room to spare, the sanitizer sees any read past the end. */
        facts.bytes = resize(facts.bytes, facts.length + 1);
        puts(facts_hold(facts) ? "true" : "false");
        fflush(stdout);
        free(facts.bytes);
    }
    /* The launcher frees nothing, so leaks are not looked for. */
    _exit(0);
}
