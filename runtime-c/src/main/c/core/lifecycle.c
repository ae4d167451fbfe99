/* Starting and stopping core. */
#include "private.h"

#include "../platform/platform.h"

/* The seed outlives code_rt_stop, as do the hashes cached in literals. The process's own seed is
 * mixed, so that the order of a table gives nothing away. */
void code_rt_start(void) {
    if (code_rt_core.seed[1]) return;
    uint64_t random[2];
    code_rt_process_seed(random);
    uint64_t first = mix_hash(random[0], random[1]);
    uint64_t second = mix_hash(~random[0], random[1] + first);
    code_rt_core.seed[0] = first;
    code_rt_core.seed[1] = second | 1;
}

static void free_pointers(CodeRtPointers *list) {
    free(list->items);
    *list = (CodeRtPointers){0};
}

void code_rt_stop(void) {
    code_rt_output_flush();
    free_shadows();
    free_unpacked();
    free_key_cache();
    free_numerals();
    free_shape_tables();
    for (size_t i = 0; i < code_rt_core.viewed_literals.size; i++)
        drop_wide_view((CodeRtString *)code_rt_core.viewed_literals.items[i]);
    for (size_t i = 0; i < code_rt_core.indexed_shapes.size; i++)
        free_index((CodeRtShape *)code_rt_core.indexed_shapes.items[i]);
    free_pointers(&code_rt_core.viewed_literals);
    free_pointers(&code_rt_core.indexed_shapes);
    free_pointers(&code_rt_core.report.sites);
    free_return_traces();
}
