/* Where a failure happened, and the reports that show it. The place is kept in spare slots after
 * the Exception's own, so it travels with the value and is invisible to the program. */
#include "private.h"

#include <unistd.h>

/* Growing an object to four entries never leaves it with this capacity, which therefore marks a
 * failure. */
enum { FAILURE_SITE = CODE_RT_EXCEPTION_SIZE, FAILURE_COMPARISON, FAILURE_CAPACITY = 7 };

enum { OPERAND_CHARACTERS = 200 };

/* The slots of a failure, or NULL for any other value. */
static CodeRtValue *failure_slots(CodeRtValue v) {
    if (!code_rt_is_object(v)) return NULL;
    CodeRtObject *o = code_rt_as_object(v);
    bool marked = o->shape == &code_rt_exception_shape && o->capacity == FAILURE_CAPACITY;
    return marked ? code_rt_slots(o) : NULL;
}

static const CodeRtSite *site_of_failure(const CodeRtValue *slots) {
    return (const CodeRtSite *)(uintptr_t)slots[FAILURE_SITE];
}

/* Makes a failure of what is pending, if that is an Exception, and returns its slots. */
static CodeRtValue *mark_pending(void) {
    CodeRtValue pending = code_rt_state.pending;
    if (!code_rt_is_object(pending) ||
        code_rt_as_object(pending)->shape != &code_rt_exception_shape)
        return NULL;
    if (failure_slots(pending)) return failure_slots(pending);
    code_rt_retain(pending);
    CodeRtObject *failure = copy_shared_object_take(code_rt_as_object(pending), FAILURE_CAPACITY);
    code_rt_drop(pending);
    code_rt_state.pending = code_rt_box_object(failure);
    code_rt_slots(failure)[FAILURE_SITE] = code_rt_slots(failure)[FAILURE_COMPARISON] = 0;
    return code_rt_slots(failure);
}

static void note_operand(CodeRtBuffer *text, CodeRtValue operand) {
    code_rt_buffer_discard(text);
    write_json_up_to(text, operand, 0, 4 * OPERAND_CHARACTERS);
    size_t shown = code_rt_utf8_offset(text->data, text->size, OPERAND_CHARACTERS);
    if (shown == text->size) return;
    text->size = shown;
    code_rt_buffer_append_c(text, "…");
}

void code_rt_fail_comparison(CodeRtValue left, CodeRtValue right) {
    code_rt_fail_check(CODE_RT_CHECK_ASSERTION, CODE_RT_NULL);
    mark_pending()[FAILURE_COMPARISON] = ++code_rt_core.report.comparisons;
    note_operand(&code_rt_core.report.operands[0], left);
    note_operand(&code_rt_core.report.operands[1], right);
}

/* Returns the width of the gutter. */
static int append_excerpt(CodeRtBuffer *out, const CodeRtSite *site) {
    const char *line = code_rt_program.source_text + site->text;
    char digits[CODE_RT_INTEGER_ROOM];
    int width = (int)(code_rt_write_integer(digits, site->line) - digits);
    code_rt_buffer_printf(out, "\n%*s--> %s:%u:%u\n%*s |\n%u | %s\n%*s | ", width, "",
                          code_rt_program.source_text + site->file, site->line, site->column, width,
                          "", site->line, line, width, "");
    /* Tabs are repeated, so that the caret lines up however wide they are shown. */
    for (uint32_t column = 1; column < site->column; column++)
        code_rt_buffer_append_c(out, *line && code_rt_utf8_read(&line) == '\t' ? "\t" : " ");
    code_rt_buffer_append_c(out, "^");
    return width;
}

/* `note` may be NULL. */
static void append_failure(CodeRtBuffer *out, CodeRtValue exception, const char *note) {
    CodeRtValue message = code_rt_get_borrow(exception, "message");
    code_rt_buffer_append_text(out, message == CODE_RT_ABSENT ? exception : message);
    const CodeRtValue *slots = failure_slots(exception);
    if (!slots) return;
    int width = site_of_failure(slots) ? append_excerpt(out, site_of_failure(slots)) : 1;
    CodeRtBuffer *operands = code_rt_core.report.operands;
    if (slots[FAILURE_COMPARISON] == code_rt_core.report.comparisons && operands[0].size)
        code_rt_buffer_printf(out, "\n%*s = left:  %s\n%*s = right: %s", width, "",
                              code_rt_buffer_c(&operands[0]), width, "",
                              code_rt_buffer_c(&operands[1]));
    if (note) code_rt_buffer_printf(out, "\n%*s = note: %s", width, "", note);
}

CodeRtValue code_rt_describe_failure(CodeRtValue exception) {
    CodeRtBuffer text = {0};
    append_failure(&text, exception, NULL);
    return code_rt_buffer_finish_lossy(&text);
}

static CODE_RT_COLD void write_report(const char *severity, int colour, CodeRtValue exception,
                                      const char *note) {
    const char *no_colour = getenv("NO_COLOR");
    CodeRtBuffer text = {0};
    if (isatty(STDERR_FILENO) && !(no_colour && *no_colour))
        code_rt_buffer_printf(&text, "\033[1;%dm%s\033[0m: ", colour, severity);
    else
        code_rt_buffer_printf(&text, "%s: ", severity);
    append_failure(&text, exception, note);
    code_rt_output_write_error(text.data, text.size, true);
    code_rt_buffer_discard(&text);
}

void code_rt_report_failure(CodeRtValue exception) {
    write_report("error", 31, exception, NULL);
}

static bool reports_every_failure(void) {
    const char *setting = getenv("CODE_TRACE");
    return setting && strcmp(setting, "1") == 0;
}

void code_rt_failed_at(const CodeRtSite *site, bool in_handler) {
    CodeRtValue *slots = mark_pending();
    if (slots) slots[FAILURE_SITE] = (uintptr_t)site;
    if (in_handler && reports_every_failure())
        write_report("warning", 33, code_rt_state.pending, "the handler answers an Exception");
}

void code_rt_dropped(CodeRtValue answer) {
    const CodeRtValue *slots = failure_slots(answer);
    if (!slots) return;
    CodeRtPointers *warned = &code_rt_core.report.warned_sites;
    for (size_t i = 0; i < warned->size; i++)
        if (warned->items[i] == site_of_failure(slots)) return;
    add_pointer(warned, site_of_failure(slots));
    if (!reports_every_failure())
        write_report("warning", 33, answer,
                     "the handler answered an Exception, and its emit has no 'get'");
}
