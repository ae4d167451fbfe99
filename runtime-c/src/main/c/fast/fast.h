/* The inline fast paths of generated code. Each handles the common case and leaves the rest to
 * core. Ownership is as in code_rt.h. */
#ifndef CODE_RT_FAST_H
#define CODE_RT_FAST_H

#include "../code_abi.h"
#include "../code_rt.h"

#pragma GCC visibility push(hidden)
#include "control.h"
#include "numbers.h"
#include "strings.h"
#include "arrays.h"
#include "loans.h"
#include "objects.h"
#include "dynamic.h"
#include "../debug/variables.h"
#pragma GCC visibility pop

#endif
