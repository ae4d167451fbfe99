/* Finding repeats in an Array. */
#ifndef CODE_RT_UNIQUE_H
#define CODE_RT_UNIQUE_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Writes to `positions` those of the elements that equal no earlier one, and returns how many. */
size_t code_rt_unique_positions(const CodeRtArray *array, uint32_t *positions);

#pragma GCC visibility pop

#endif
