/* Links to modules that are JavaScript functions. Particles and answers cross as JSON. A program
 * with no such link imports nothing but WASI. */
#include "../link/links.h"

#define IMPORT(name) __attribute__((import_module("code"), import_name(name)))

/* The number of the function that was given for a link, or 0. */
IMPORT("link") uintptr_t code_rt_javascript_link(const char *name, const char *alias);

/* Its answer, in memory from code_module_allocate. */
IMPORT("emit") char *code_rt_javascript_emit(uintptr_t function, const char *particle);

static CodeRtValue javascript_emit(CodeRtLink *link, CodeRtValue particle) {
    char *question = json_text(particle);
    if (!question) return code_rt_take_pending();
    code_rt_output_flush();
    char *text = code_rt_javascript_emit((uintptr_t)link->instance.state, question);
    CodeRtValue answer = json_value(text, "the answer");
    free(text);
    free(question);
    return answer == CODE_RT_FAILED ? code_rt_take_pending() : answer;
}

static bool javascript_serving(CodeRtLink *link) {
    (void)link;
    return false;
}

static const LinkKind javascript_kind = {.emit = javascript_emit, .serving = javascript_serving};

bool code_rt_open_javascript(CodeRtLink *link, const CodeRtLinkRow *row) {
    uintptr_t function = code_rt_javascript_link(row->path, row->alias);
    if (!function) {
        code_rt_fail("cannot link '%s': no function of that name is among the `modules` of load()",
                     row->path);
        return false;
    }
    link->kind = &javascript_kind;
    link->instance.state = (void *)function;
    return true;
}
