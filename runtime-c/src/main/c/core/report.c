/* The reports that show a failure: its message, the place where it arose and its return trace. */
#include "private.h"

#include <unistd.h>

enum { OPERAND_CHARACTERS = 200, MOST_CAUSES = 8 };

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
    CodeRtReturnTrace *trace = begin_return_trace(NULL, code_rt_state.pending);
    note_operand(&trace->operands[0], left);
    note_operand(&trace->operands[1], right);
    code_rt_core.report.comparison = trace;
}

/* Returns the width of the gutter. */
static int append_excerpt(CodeRtBuffer *out, const CodeRtSite *site) {
    const char *line = site->file + strlen(site->file) + 1;
    char digits[CODE_RT_INTEGER_ROOM];
    int width = (int)(code_rt_write_integer(digits, site->line) - digits);
    code_rt_buffer_printf(out, "\n%*s--> %s:%u:%u\n%*s |\n%u | %s\n%*s | ", width, "", site->file,
                          site->line, site->column, width, "", site->line, line, width, "");
    /* Tabs are repeated, so that the caret lines up however wide they are shown. */
    for (uint32_t column = 1; column < site->column; column++)
        code_rt_buffer_append_c(out, *line && code_rt_utf8_read(&line) == '\t' ? "\t" : " ");
    code_rt_buffer_append_c(out, "^");
    return width;
}

static void append_return_trace(CodeRtBuffer *out, CodeRtReturnTrace *trace) {
    int width = trace->origin ? append_excerpt(out, trace->origin) : 1;
    if (trace->operands[0].size)
        code_rt_buffer_printf(out, "\n%*s = left:  %s\n%*s = right: %s", width, "",
                              code_rt_buffer_c(&trace->operands[0]), width, "",
                              code_rt_buffer_c(&trace->operands[1]));
    for (const CodeRtPassage *emit = trace->emits; emit < trace->emits + trace->emit_count;
         emit++) {
        code_rt_buffer_append_c(out, "\nnote: it came back through this emit");
        if (emit->times > 1) code_rt_buffer_printf(out, ", %u times", emit->times);
        append_excerpt(out, emit->site);
    }
    if (trace->omitted) code_rt_buffer_printf(out, "\nnote: and through %u more", trace->omitted);
}

/* Returns the Exception's trace, if it has one that began before `later`, which may be NULL. */
static CodeRtReturnTrace *append_failure(CodeRtBuffer *out, CodeRtValue exception,
                                         const CodeRtReturnTrace *later) {
    CodeRtValue message = code_rt_get_borrow(exception, "message");
    code_rt_buffer_append_text(out, code_rt_is_string(message) ? message : exception);
    CodeRtReturnTrace *trace = find_return_trace(exception, later);
    if (trace) append_return_trace(out, trace);
    return trace;
}

/* A cause may have the very message of the Exception that wraps it, but its trace is the older. */
static void append_causes(CodeRtBuffer *out, CodeRtValue exception,
                          const CodeRtReturnTrace *trace) {
    for (int shown = 0; shown < MOST_CAUSES; shown++) {
        exception = code_rt_get_borrow(exception, "innerException");
        if (exception == CODE_RT_ABSENT || exception == CODE_RT_NULL) return;
        code_rt_buffer_append_c(out, "\nnote: it was caused by: ");
        trace = append_failure(out, exception, trace);
    }
}

CodeRtValue code_rt_describe_failure(CodeRtValue exception) {
    CodeRtBuffer text = {0};
    append_failure(&text, exception, NULL);
    return code_rt_buffer_finish_lossy(&text);
}

/* A message may quote the program's input, which must not be able to send the terminal a command.
 */
static void append_printable(CodeRtBuffer *out, CodeRtBuffer *text) {
    for (const char *at = code_rt_buffer_c(text); at < text->data + text->size;) {
        uint32_t c = code_rt_utf8_read(&at);
        bool is_control = (c < ' ' && c != '\t' && c != '\n') || (c >= 0x7F && c < 0xA0);
        code_rt_buffer_append_char(out, is_control ? 0xFFFD : c);
    }
}

/* Consumes the text. */
static void write_report(bool is_error, CodeRtBuffer *text) {
    const char *severity = is_error ? "error" : "warning", *no_colour = getenv("NO_COLOR");
    CodeRtBuffer report = {0};
    if (isatty(STDERR_FILENO) && !(no_colour && *no_colour))
        code_rt_buffer_printf(&report, "\033[1;%dm%s\033[0m: ", is_error ? 31 : 33, severity);
    else
        code_rt_buffer_printf(&report, "%s: ", severity);
    append_printable(&report, text);
    code_rt_output_write_error(report.data, report.size, true);
    code_rt_buffer_discard(&report);
    code_rt_buffer_discard(text);
}

void code_rt_report_failure(CodeRtValue exception) {
    CodeRtBuffer text = {0};
    append_failure(&text, exception, NULL);
    write_report(true, &text);
}

static bool is_first_report_at(const CodeRtSite *site) {
    CodeRtPointers *reported = &code_rt_core.report.sites;
    for (size_t i = 0; i < reported->size; i++)
        if (is_same_place(reported->items[i], site)) return false;
    add_pointer(reported, site);
    return true;
}

void code_rt_report_unexamined(const CodeRtSite *emit, CodeRtValue exception, bool is_error) {
    if (!is_first_report_at(emit) && !is_error) return;
    CodeRtBuffer text = {0};
    const CodeRtReturnTrace *trace = append_failure(&text, exception, NULL);
    if (trace && is_same_place(trace->origin, emit)) {
        code_rt_buffer_append_c(&text, "\nnote: this emit does not examine its answer");
    } else {
        code_rt_buffer_append_c(&text,
                                "\nnote: it came back to this emit, which does not examine it");
        append_excerpt(&text, emit);
    }
    append_causes(&text, exception, trace);
    if (!is_error)
        code_rt_buffer_append_c(
            &text,
            "\nhelp: 'get' the answer and test it with '∈ Exception', or ignore it with 'get _'");
    write_report(is_error, &text);
}

void code_rt_report_dropped(CodeRtValue exception, CodeRtValue sender, bool is_error) {
    const CodeRtReturnTrace *known = find_return_trace(exception, NULL);
    if (!is_first_report_at(known ? known->origin : NULL) && !is_error) return;
    CodeRtBuffer text = {0};
    const CodeRtReturnTrace *trace = append_failure(&text, exception, NULL);
    code_rt_buffer_append_c(&text, "\nnote: it was the answer to a particle from '");
    code_rt_buffer_append_text(&text, sender);
    code_rt_buffer_append_c(&text, "', and nothing examines it");
    append_causes(&text, exception, trace);
    write_report(is_error, &text);
}

static bool reports_every_failure(void) {
    const char *setting = getenv("CODE_TRACE");
    return setting && strcmp(setting, "1") == 0;
}

void code_rt_failed_at(const CodeRtSite *site, bool in_handler) {
    CodeRtReturnTrace *trace = code_rt_core.report.comparison;
    code_rt_core.report.comparison = NULL;
    if (!trace) trace = begin_return_trace(site, code_rt_state.pending);
    trace->origin = site;
    if (!in_handler || !reports_every_failure()) return;
    CodeRtBuffer text = {0};
    append_failure(&text, code_rt_state.pending, NULL);
    code_rt_buffer_append_c(&text, "\nnote: the handler answers an Exception");
    write_report(false, &text);
}
