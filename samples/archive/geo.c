/* A module as an archive. Its entry points start with geo_, and it uses the program's runtime. */
#define CODE_MODULE_PREFIX geo
#include "code_module.h"

#include <math.h>

static void distance(CodeValue *out, const CodeValue *particle) {
    code_result(out, "Measured");
    code_set_number(
        out, "metres",
        hypot(code_get_number(particle, "east", 0), code_get_number(particle, "north", 0)));
}

CODE_MODULE({"Distance", distance})

/* Exported values become the fields of the link's alias. */
const CodeVarList *geo_code_module_vars(void) {
    static const char *names[] = {"datum"};
    static CodeValue datum;
    static const CodeVarList list = {1, names, &datum};
    code_str(&datum, "local grid");
    return &list;
}
