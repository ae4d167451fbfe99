/* Making Exceptions, and the messages of the checks that generated code makes. */
#include "private.h"

#include <stdio.h>

const char *code_rt_kind_phrase(CodeRtKind kind) {
    static const char phrases[][10] = {"a number", "a string", "a boolean",
                                       "a null",   "an array", "an object"};
    return phrases[kind];
}

CODE_RT_OUT_OF_LINE const char *code_rt_describe_kind(CodeRtValue v) {
    return code_rt_kind_phrase(code_rt_kind(v));
}

/* Consumes the message. */
static CodeRtValue make_exception(const char *source, CodeRtBuffer *message) {
    CodeRtValue text = code_rt_buffer_finish_lossy(message);
    if (text == CODE_RT_FAILED) return code_rt_take_pending();
    CodeRtValue fields[CODE_RT_EXCEPTION_SIZE] = {code_rt_exception_shape.class_name,
                                                  code_rt_string_lossy(source, strlen(source)),
                                                  text, CODE_RT_NULL};
    return code_rt_box_object(code_rt_record_of_take(fields, &code_rt_exception_shape));
}

CodeRtValue code_rt_vexception(const char *source, const char *format, va_list arguments) {
    CodeRtBuffer message = {0};
    code_rt_buffer_vprintf(&message, format, arguments);
    return make_exception(source, &message);
}

CodeRtValue code_rt_exception(const char *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CodeRtValue exception = code_rt_vexception(source, format, arguments);
    va_end(arguments);
    return exception;
}

CodeRtValue code_rt_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    code_rt_state.pending = code_rt_vexception("core", format, arguments);
    va_end(arguments);
    return CODE_RT_FAILED;
}

CodeRtValue code_rt_fail_naming(const char *start, CodeRtValue name, const char *format, ...) {
    CodeRtBuffer message = {0};
    code_rt_buffer_printf(&message, "%s '", start);
    code_rt_buffer_append_text(&message, name);
    code_rt_buffer_append_c(&message, "'");
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    code_rt_state.pending = make_exception("core", &message);
    return CODE_RT_FAILED;
}

CodeRtValue code_rt_fail_too_long(void) {
    return code_rt_fail("string too long — the limit is %d bytes", CODE_RT_MAX_STRING);
}

CodeRtValue code_rt_fail_too_many(void) {
    return code_rt_fail("array or object too large — the limit is %d items", CODE_RT_MAX_ELEMENTS);
}

/* What a check of a value's kind wanted. */
static const char *requirement_of(CodeRtCheck check) {
    switch (check) {
    case CODE_RT_CHECK_NOT:
        return "'not' requires a boolean,";
    case CODE_RT_CHECK_AND:
        return "'and' requires booleans,";
    case CODE_RT_CHECK_OR:
        return "'or' requires booleans,";
    case CODE_RT_CHECK_IF:
        return "if requires a boolean,";
    case CODE_RT_CHECK_ASSERT:
        return "assert requires a boolean,";
    case CODE_RT_CHECK_LOOP:
        return "loop requires an array or object,";
    case CODE_RT_CHECK_RANGE_START:
        return "a range's start must be a number,";
    case CODE_RT_CHECK_RANGE_END:
        return "a range's end must be a number,";
    case CODE_RT_CHECK_EMIT:
        return "emit requires a particle — an object with a '_class' field —";
    default:
        return "a handler must return a particle — an object with a '_class' field —";
    }
}

void code_rt_fail_check(CodeRtCheck check, CodeRtValue culprit) {
    switch (check) {
    case CODE_RT_CHECK_ASSERTION:
        code_rt_fail("assertion failed");
        break;
    case CODE_RT_CHECK_ASSIGNED:
        code_rt_fail_naming("undefined variable", culprit, "%s", "");
        break;
    case CODE_RT_CHECK_LINKED:
        code_rt_fail_naming("no linked module named", culprit, "%s", "");
        break;
    case CODE_RT_CHECK_DEPTH:
        code_rt_fail_naming("handler", culprit,
                            " is already running %d times — a handler that keeps re-entering "
                            "itself is a loop",
                            CODE_RT_MAX_DEPTH);
        break;
    case CODE_RT_CHECK_STACK:
        code_rt_fail_naming("handler", culprit,
                            " cannot start — the handlers already running have filled the stack");
        break;
    default:
        code_rt_fail("%s found %s", requirement_of(check), code_rt_describe_kind(culprit));
    }
}

/* It allocates nothing, since the message may be that memory has run out. */
void code_rt_fatal(const char *format, ...) {
    code_rt_output_flush();
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(1);
}
