/* The runtime. Included by a hand-written module, it defines the functions of code_abi.h, in ISO C,
 * and nothing else. The files in entry/ define CODE_FULL_RUNTIME to get the link layer too, which
 * stands on core/core.c. */
#ifndef CODE_RUNTIME_C
#define CODE_RUNTIME_C

#include "code_abi.h"

#ifdef CODE_ABI_SUPPLIED /* by the program that a static library is linked into */
#include "abi/supplied.h"
#else
#include "abi/values.c"
#include "abi/equal.c"
#endif
#include "abi/move.c"
#include "abi/json_write.c"
#include "abi/json_read.c"

#ifdef CODE_FULL_RUNTIME
#include "link/links.h"
#include "link/decode.c"
#include "link/encode.c"
#include "link/loans.c"
#include "link/queue.c"
#include "link/bundled.c"
#include "link/system_library.c"
#include "link/marker.c"
#include "link/native.c"
#include "link/declared.c"
#include "link/shared_object.c"
#include "link/guest.c"
#include "link/top_level.c"
#include "link/address_table.c"
#include "link/address.c"
#include "link/hosting.c"
#include "link/generation2.c"
#include "link/drain.c"
#include "link/unexamined.c"
#include "link/ending.c"
#include "link/core_particles.c"
#include "link/trace.c"
#endif

#endif
