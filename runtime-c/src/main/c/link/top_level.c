/* The links that a program makes at top level, which it knows by their rows in the table. */
#include "links.h"

static CodeRtLink *open_row(int32_t row) {
    return links.top_level && links.top_level[row].kind ? &links.top_level[row] : NULL;
}

/* A list of exported values is laid out as an Object is. */
static CodeValue vars_as_object(const CodeVarList *vars) {
    return (CodeValue){
        .tag = CODE_OBJECT, .items = vars->values, .keys = vars->names, .len = vars->count};
}

static CodeRtValue read_vars(CodeRtLink *link) {
    const CodeVarList *vars = link->kind->vars ? link->kind->vars(link) : NULL;
    if (link->kind->vars) after_foreign_code();
    if (!vars) return code_rt_box_object(code_rt_object_of_take(NULL, 0));
    if (vars->count < 0) return code_rt_fail("native module reports a negative variable count");
    CodeValue object = vars_as_object(vars);
    return wire_decode(&object);
}

static int resolve_as_own(void *context, const char *reference, CodeHostModule *out) {
    (void)context, (void)reference, (void)out;
    return SUPPLY_OWN;
}

/* A library at top level is no guest, and opens its own modules. It is given a host only so that it
 * can say when it has pushes to deliver. */
static void listen_to_library(const CodeRtExports *exports) {
    static const CodeHostVtable host = {resolve_as_own, wake_for_library};
    if (!exports->drain) return;
    if (!exports->set_host_v2) {
        links.has_mute_libraries = code_rt_state.must_poll = true;
        return;
    }
    entry_gains_threads();
    exports->set_host_v2(&host, NULL);
}

CodeRtValue code_rt_link_open(int32_t row) {
    if (!links.top_level)
        links.top_level = code_rt_calloc((size_t)code_rt_linkage.count, sizeof(CodeRtLink));
    CodeRtLink *link = &links.top_level[row];
    if (!link->kind) {
        if (!code_rt_linkage.rows[row].open(link, &code_rt_linkage.rows[row]))
            return CODE_RT_FAILED;
        listen_to_library(&link->exports);
    }
    return read_vars(link);
}

CodeRtValue code_rt_link_emit(int32_t row, CodeRtValue particle) {
    CodeRtLink *link = open_row(row);
    if (link && link->kind == &bundled_kind)
        return code_rt_whole_modules[row]->emit(&link->instance, particle);
    if (link) return link->kind->emit(link, particle);
    CodeRtValue alias = string_of(code_rt_linkage.rows[row].alias);
    code_rt_fail_check(CODE_RT_CHECK_LINKED, alias);
    code_rt_drop(alias);
    return CODE_RT_FAILED;
}

CodeRtValue code_rt_link_is_bundled(int32_t row) {
    CodeRtLink *link = open_row(row);
    return code_rt_boolean(link && link->kind == &bundled_kind);
}

CodeRtInstance *code_rt_link_instance(int32_t row) {
    CodeRtLink *link = open_row(row);
    return link ? &link->instance : NULL;
}
