/* How much of a terminal's line a text takes. */
#ifndef CODE_RT_CELLS_H
#define CODE_RT_CELLS_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* The cells of valid UTF-8; or -1, having failed, if that needs tables which the system lacks. */
int64_t code_rt_cells(CodeRtBytes text);

#pragma GCC visibility pop

#endif
