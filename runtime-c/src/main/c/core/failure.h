/* Failures. The operation that fails leaves an Exception pending; generated code then says where it
 * happened and branches to its frame's exit. */
#ifndef CODE_RT_FAILURE_H
#define CODE_RT_FAILURE_H

#include "object.h"

/* A place in the source. */
typedef struct CodeRtSite {
    const char *file; /* after its NUL comes the text of the whole line */
    uint32_t line, column;
} CodeRtSite;

/* `Exception { source, message, innerException }`. The program defines it, as one of its shapes. */
extern CodeRtShape code_rt_exception_shape;

/* An Exception as a value, with a printf message that is decoded lossily. */
CODE_RT_COLD CodeRtValue code_rt_exception(const char *source, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes an Exception from `core` pending, and returns CODE_RT_FAILED. */
CODE_RT_COLD CodeRtValue code_rt_fail(const char *format, ...)
    __attribute__((format(printf, 1, 2)));

/* The checks that generated code makes for itself, and what `culprit` is for each. */
typedef enum CodeRtCheck {
    CODE_RT_CHECK_NOT, /* the operand that is not a Boolean */
    CODE_RT_CHECK_AND,
    CODE_RT_CHECK_OR,
    CODE_RT_CHECK_IF,
    CODE_RT_CHECK_ASSERT,
    CODE_RT_CHECK_LOOP,        /* the operand that is not a container */
    CODE_RT_CHECK_RANGE_START, /* the bound that is not a Number */
    CODE_RT_CHECK_RANGE_END,
    CODE_RT_CHECK_EMIT, /* the operand that is not a particle */
    CODE_RT_CHECK_RETURN,
    CODE_RT_CHECK_ASSERTION, /* ignored */
    CODE_RT_CHECK_ASSIGNED,  /* the variable's name */
    CODE_RT_CHECK_LINKED,    /* the alias */
    CODE_RT_CHECK_DEPTH,     /* the handler's class */
    CODE_RT_CHECK_STACK      /* the handler's class */
} CodeRtCheck;

/* Makes that check's Exception pending. */
CODE_RT_COLD void code_rt_fail_check(CodeRtCheck check, CodeRtValue culprit);

/* The same for a failed `assert` of a comparison, whose report also shows the operands. */
CODE_RT_COLD void code_rt_fail_comparison(CodeRtValue left, CodeRtValue right);

/* Begins the return trace of the pending Exception, which is a failure at `site`. A NULL site has
 * no excerpt. With CODE_TRACE=1 a failure in a handler is also reported. */
CODE_RT_COLD void code_rt_failed_at(const CodeRtSite *site, bool in_handler);

/* Notes that the pending failure is that of an `assert`, which fails a test. */
CODE_RT_COLD void code_rt_assert_failed_at(const CodeRtSite *site);

/* These keep the return trace of an Exception that is a value. It arose at a literal, or at an emit
 * to a module; a `return` gives it, and is its origin if it has no other; it came back from a
 * handler to an emit, which may pass it on. */
CODE_RT_COLD void code_rt_arose_at(const CodeRtSite *site, CodeRtValue exception);
CODE_RT_COLD void code_rt_returned_at(const CodeRtSite *site, CodeRtValue exception);
CODE_RT_COLD void code_rt_came_back_at(const CodeRtSite *site, CodeRtValue exception);

/* These are for an emit that does not examine the Exception that a handler answered, or that core
 * or a module did; and for one that ignores a handler's with `get _`. Each may end the program. */
CODE_RT_COLD void code_rt_unexamined(const CodeRtSite *emit, CodeRtValue exception);
CODE_RT_COLD void code_rt_refusal_unexamined(const CodeRtSite *emit, CodeRtValue exception);
CODE_RT_COLD void code_rt_ignored(const CodeRtSite *emit, CodeRtValue exception);

/* Counts a start of the statement or handler at `site`, in a program that is built for coverage. */
void code_rt_reached(const CodeRtSite *site);

/* What follows "error: " in the report of a failure: the message and its excerpt, as a String. */
CodeRtValue code_rt_describe_failure(CodeRtValue exception);

/* Flushes the program's output, writes "error: " and the message, and exits with status 1. */
_Noreturn void code_rt_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
