/* Failures, as the rest of the runtime makes and handles them. */
#ifndef CODE_RT_REPORT_H
#define CODE_RT_REPORT_H

#include "failure.h"

/* code_rt_exception, for a caller that has its own variable arguments. */
CodeRtValue code_rt_vexception(const char *source, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* The slots of code_rt_exception_shape. */
enum {
    CODE_RT_EXCEPTION_CLASS,
    CODE_RT_EXCEPTION_SOURCE,
    CODE_RT_EXCEPTION_MESSAGE,
    CODE_RT_EXCEPTION_INNER,
    CODE_RT_EXCEPTION_SIZE
};

/* code_rt_fail with a message of `start`, the String `name` in quotes, whatever characters it has,
 * and then the printf part. */
CODE_RT_COLD CodeRtValue code_rt_fail_naming(const char *start, CodeRtValue name,
                                             const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The failures for a String past CODE_RT_MAX_STRING and a container past CODE_RT_MAX_ELEMENTS. */
CODE_RT_COLD CodeRtValue code_rt_fail_too_long(void);
CODE_RT_COLD CodeRtValue code_rt_fail_too_many(void);

/* Writes "error: " and the failure's report to standard error, in colour on a terminal. */
void code_rt_report_failure(CodeRtValue exception);

/* Reports an Exception that an emit does not examine. A warning is given once for each emit. */
void code_rt_report_unexamined(const CodeRtSite *emit, CodeRtValue exception, bool is_error);

/* The same for the answer to a particle that `sender`, a String, sent from outside the program. A
 * warning is given once for each origin. */
void code_rt_report_dropped(CodeRtValue exception, CodeRtValue sender, bool is_error);

/* Whether the Exception arose in an `assert` in a handler. */
bool code_rt_is_failed_assertion(CodeRtValue exception);

#endif
