/* What becomes of an Exception that nobody examines: a warning, and in two cases the end. */
#include "links.h"

/* `code test` sets this for the files that it runs. */
static bool fails_test(CodeRtValue exception) {
    const char *setting = getenv("CODE_TEST");
    return setting && strcmp(setting, "1") == 0 && code_rt_is_failed_assertion(exception);
}

/* A program that cannot write its output would work on in vain. A library's host decides for
 * itself when to end. */
static bool is_lost_output(CodeRtValue exception) {
    CodeRtValue message = code_rt_get_borrow(exception, "message");
    if (ENTRY_IS_LIBRARY || !code_rt_is_string(message) ||
        !string_is(code_rt_get_borrow(exception, "source"), "console"))
        return false;
    char spare[8];
    const char *text = code_rt_bytes(message, spare).data;
    const char *reason = text + strcspn(text, ":");
    return strncmp(reason, ": cannot write: ", 16) == 0 && strncmp(text, "PrintError", 10) != 0;
}

static bool is_fatal(CodeRtValue exception) {
    return fails_test(exception) || is_lost_output(exception);
}

void code_rt_unexamined(const CodeRtSite *emit, CodeRtValue exception) {
    bool fatal = is_fatal(exception);
    code_rt_report_unexamined(emit, exception, fatal);
    if (fatal) exit(1);
}

void code_rt_refusal_unexamined(const CodeRtSite *emit, CodeRtValue exception) {
    code_rt_arose_at(emit, exception);
    code_rt_unexamined(emit, exception);
}

void code_rt_ignored(const CodeRtSite *emit, CodeRtValue exception) {
    if (fails_test(exception)) code_rt_unexamined(emit, exception);
}

static bool has_exception_class(CodeRtValue answer) {
    return string_is(code_rt_class_borrow(answer), "Exception");
}

static void unexamined_answer(CodeRtValue answer, CodeRtValue sender) {
    if (!has_exception_class(answer)) return;
    bool fatal = is_fatal(answer);
    code_rt_report_dropped(answer, sender, fatal);
    if (fatal) exit(1);
}

static bool awaits_answer(const CodeRtLink *link, CodeRtValue push) {
    const CodeRtModule *module = link->instance.module;
    return link->exports.inbound_reply ||
           (module && module->question && string_is(code_rt_class_borrow(push), module->question));
}

/* A bundled module that takes an Exception tells of it in a Log, which may have no handler. */
static void examine_push_answer(const CodeRtLink *link, bool awaited, CodeRtValue answer,
                                CodeRtValue alias) {
    if (!awaited) {
        unexamined_answer(answer, alias);
    } else if (link->instance.module && has_exception_class(answer) && !has_handler("Log")) {
        code_rt_report_dropped(answer, alias, false);
    }
}
