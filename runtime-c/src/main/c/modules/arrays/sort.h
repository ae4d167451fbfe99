/* Stable sorting. */
#ifndef CODE_RT_SORT_H
#define CODE_RT_SORT_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Writes to `positions` those of the keys, in sorted order. The keys are all Strings, or all
 * Numbers and none a NaN. Equal keys keep their order, whichever the direction. */
void code_rt_sort_positions(const CodeRtArray *keys, bool descending, uint32_t *positions);

#pragma GCC visibility pop

#endif
