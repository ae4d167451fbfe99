/* Links to C files that have a contract. Every particle goes by way of
 * modules/framework/declared.c, which is linked only into programs that have such a link, and comes
 * back here. */
#include "links.h"

#pragma GCC visibility push(hidden)

bool code_rt_wire_encode(CodeValue *out, CodeRtValue v) {
    return wire_encode(out, v);
}

CodeRtValue code_rt_wire_decode(const CodeValue *v) {
    return wire_decode(v);
}

void code_rt_wire_dispatch(int32_t row, CodeValue *answer, const CodeValue *question) {
    before_foreign_code();
    links.top_level[row].exports.dispatch(answer, question);
    after_foreign_code();
}

#pragma GCC visibility pop

static CodeRtValue declared_emit(CodeRtLink *link, CodeRtValue particle) {
    return code_rt_linkage.rows[link - links.top_level].module->emit(NULL, particle);
}

static const LinkKind declared_kind = {declared_emit, archive_vars, native_serving, archive_close};

bool code_rt_open_declared(CodeRtLink *link, const CodeRtLinkRow *row) {
    if (!code_rt_open_archive(link, row)) return false;
    link->kind = &declared_kind;
    return true;
}
