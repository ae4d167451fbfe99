/* The normal end of a program or a library, and the check that it let go of everything. */
#include "links.h"

static void link_close(CodeRtLink *link) {
    const LinkKind *kind = link->kind;
    link->kind = NULL;
    if (kind && kind->close) kind->close(link);
    arena_free(&link->views);
}

static void link_end(CodeRtLink *link, bool unload) {
    if (!link->kind || !link->image.handle || (unload && !link_serving(link))) {
        link_close(link);
        return;
    }
    queue_close(link->instance.queue);
    link->kind = NULL;
    arena_free(&link->views);
    links.must_stay_loaded = true;
}

/* A process is about to end, so it leaves its top-level modules as they are. A library is not: if
 * it did the same, each time it was loaded would leave their memory and descriptors behind. */
static void links_end(bool free_values) {
    if (links.address_hooks) links.address_hooks->close_all();
    if (free_values) code_rt_program.release();
    for (int32_t row = 0; links.top_level && row < code_rt_linkage.count; row++)
        link_end(&links.top_level[row], ENTRY_IS_LIBRARY);
    wire_forget_shapes();
    bundled_forget_routes();
    code_rt_stop();
}

static void link_cut_short(CodeRtLink *link) {
    if (link->kind == &bundled_kind && link->instance.module->cut_short)
        link->instance.module->cut_short(&link->instance);
}

_Noreturn void code_rt_exit(int status) {
    for (int32_t row = 0; links.top_level && row < code_rt_linkage.count; row++)
        link_cut_short(&links.top_level[row]);
    for (Address *address = links.address_lists[ADDRESSES_ALL].first; address;
         address = address->places[ADDRESSES_ALL].next)
        link_cut_short(&address->link);
    int error = code_rt_output_finish();
    if (error) code_rt_fatal("cannot write to standard output: %s", strerror(error));
    exit(status);
}

#ifndef CODE_ABI_SUPPLIED

/* Counts the blocks under an archive's exported values that have not been counted yet. */
static long long count_exported_blocks(const CodeVarList *vars) {
    long long count = 0;
    CodeValue object = vars_as_object(vars);
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    if (!code_abi_flaw(&walk, &object)) code_abi_walk_enter(&walk, &object);
    for (CodeAbiFrame *frame; (frame = code_abi_walk_resume(&walk));) {
        const CodeValue *v = code_abi_walk_next(frame);
        CodeAbiBlock *block = code_abi_block_of(v);
        if (code_abi_flaw(&walk, v) || (block && block->reserved++)) continue;
        count += block != NULL;
        if (code_abi_is_container(v)) code_abi_walk_enter(&walk, v);
    }
    code_abi_walk_end(&walk);
    return count;
}

/* Follows links_end. The check is fatal. */
LINK_API void links_check_leaks(void) {
    long long wire_blocks = atomic_load(&code_abi_live_blocks);
    for (int32_t row = 0; links.top_level && row < code_rt_linkage.count; row++)
        if (links.top_level[row].vars)
            wire_blocks -= count_exported_blocks(links.top_level[row].vars);
    code_abi_report_leaks(code_rt_live_blocks() + (wire_blocks > 0 ? wire_blocks : 0));
}

#endif
