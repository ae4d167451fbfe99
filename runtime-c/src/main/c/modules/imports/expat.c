/* The stubs of expat. */
#include "expat.h"

CODE_RT_DEFINE_IMPORTS(expat, CODE_RT_EXPAT, "libexpat.so.1");
