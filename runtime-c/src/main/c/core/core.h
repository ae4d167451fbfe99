/* All of core, for the rest of the runtime and the bundled modules: what generated code sees, and
 * the services that it does not. The ownership rules of code_rt.h hold throughout. */
#ifndef CODE_RT_CORE_H
#define CODE_RT_CORE_H

#include "../code_rt.h"

#include <stdarg.h>
#include <string.h>

#pragma GCC visibility push(hidden)
#include "heap.h"
#include "kind.h"
#include "utf8.h"
#include "buffer.h"
#include "decimal.h"
#include "shape.h"
#include "builder.h"
#include "json.h"
#include "output.h"
#include "report.h"
#include "lifecycle.h"
#pragma GCC visibility pop

#endif
