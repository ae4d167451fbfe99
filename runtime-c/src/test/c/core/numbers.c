/* A filter for NumberTextTest. A line of # and a double's bits becomes its text; any other line is
 * read as a number, and becomes its bits or "no". */
#include "check.h"

#include <inttypes.h>

void convert_numbers(void) {
    static char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        char text[CODE_RT_NUMBER_ROOM];
        double n;
        if (line[0] == '#') {
            char *end = code_rt_write_number(text, code_rt_from_bits(strtoull(line + 1, NULL, 16)));
            CHECK(code_rt_output_write(text, (size_t)(end - text), true));
        } else if (code_rt_parse_number(line, strlen(line) - 1, &n)) {
            int size = snprintf(text, sizeof text, "%" PRIx64, code_rt_bits(n));
            CHECK(code_rt_output_write(text, (size_t)size, true));
        } else {
            CHECK(code_rt_output_write("no", 2, true));
        }
    }
}
