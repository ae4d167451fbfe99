/* All that a shared and a static library have in common. */
#include "library.c"
#include "fork.c"
#include "json.c"
#include "typed.c"

char *const *code_rt_arguments(void) {
    static char *const none[] = {NULL};
    return none;
}
