/* All that generated code sees of the runtime. It includes no large system header, because every
 * generated unit pays to parse it.
 *
 * Ownership: a result is a new reference and arguments are borrowed, unless the name says
 * otherwise. A `_take` function consumes its first argument, and any other that its comment names;
 * a `_borrow` function returns a value that lives only as long as its first argument is unchanged.
 * A function that fails consumes nothing, leaves an Exception in code_rt_state.pending, and returns
 * CODE_RT_FAILED or false. */
#ifndef CODE_RT_H
#define CODE_RT_H

#pragma GCC visibility push(hidden)
#include "core/value.h"
#include "core/state.h"
#include "core/memory.h"
#include "core/text.h"
#include "core/array.h"
#include "core/object.h"
#include "core/operators.h"
#include "core/failure.h"
#include "core/program.h"
#pragma GCC visibility pop

#endif
