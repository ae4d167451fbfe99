/* Warnings on standard error, for trouble that has no answer to go in. */
#ifndef CODE_RT_WARNING_H
#define CODE_RT_WARNING_H

#include "../core/core.h"

__attribute__((format(printf, 1, 0), cold, unused)) static void
code_rt_warn_with_ending(const char *format, va_list arguments, const char *ending) {
    CodeRtBuffer line = {0};
    code_rt_buffer_append_c(&line, "warning: ");
    code_rt_buffer_vprintf(&line, format, arguments);
    code_rt_buffer_append_c(&line, ending);
    code_rt_output_write_error(line.data, line.size, true);
    code_rt_buffer_discard(&line);
}

__attribute__((format(printf, 1, 2), cold, unused)) static void code_rt_warn(const char *format,
                                                                             ...) {
    va_list arguments;
    va_start(arguments, format);
    code_rt_warn_with_ending(format, arguments, "");
    va_end(arguments);
}

/* For text from outside that should be UTF-8 and cannot be refused. It says that bytes were
 * replaced in the place that the format names, unless *reported, which it sets. */
__attribute__((format(printf, 2, 3), cold, unused)) static void
code_rt_report_mending(bool *reported, const char *format, ...) {
    if (*reported) return;
    *reported = true;
    va_list arguments;
    va_start(arguments, format);
    code_rt_warn_with_ending(
        format, arguments,
        " is not UTF-8; U+FFFD replaces bad bytes there, and from now on without a warning");
    va_end(arguments);
}

#endif
