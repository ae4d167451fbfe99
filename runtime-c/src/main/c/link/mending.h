/* Text from outside that should be UTF-8, where there is no way to refuse it. */
#ifndef CODE_RT_MENDING_H
#define CODE_RT_MENDING_H

#include "../core/core.h"

/* Says on standard error that bytes were replaced in the place that the format names, unless
 * *reported, which it sets. */
__attribute__((format(printf, 2, 3), cold, unused)) static void
code_rt_report_mending(bool *reported, const char *format, ...) {
    if (*reported) return;
    *reported = true;
    CodeRtBuffer line = {0};
    code_rt_buffer_append_c(&line, "warning: ");
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    code_rt_buffer_append_c(&line, " is not UTF-8; U+FFFD replaces bad bytes there, and from now "
                                   "on without a warning");
    code_rt_output_write_error(line.data, line.size, true);
    code_rt_buffer_discard(&line);
}

#endif
