/* A library under a host, which decides what each of its links gets. */
#include "links.h"

static const CodeVarList *supplied_vars(CodeRtLink *link) {
    return link->supplied.vars ? link->supplied.vars(link->supplied.ctx) : NULL;
}

static bool supplied_serving(CodeRtLink *link) {
    return link->supplied.serving && link->supplied.serving(link->supplied.ctx);
}

static const LinkKind supplied_kind = {
    .emit = native_emit, .vars = supplied_vars, .serving = supplied_serving};

static Supply guest_ask_host(CodeRtLink *link, const char *reference) {
    if (!ENTRY_IS_LIBRARY || !links.hosted) return SUPPLY_OWN;
    CodeHostModule module = {0};
    before_foreign_code();
    int answer = links.resolve ? links.resolve(links.host_context, reference, &module) : 0;
    after_foreign_code();
    if (answer == SUPPLY_OWN && links.host_is_v2) return SUPPLY_OWN;
    if (answer == 0) {
        code_rt_fail("module '%s' is not offered by the host", reference);
        return SUPPLY_REFUSED;
    }
    if (!module.dispatch || !module.release) {
        code_rt_fail("the host offered a module with no dispatch");
        return SUPPLY_REFUSED;
    }
    link->supplied = module;
    link->kind = &supplied_kind;
    return SUPPLY_GIVEN;
}
