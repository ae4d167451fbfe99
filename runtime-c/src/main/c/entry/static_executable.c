/* An executable that is linked with no shared library, and so can load none. */
#define CODE_RT_NO_SHARED_OBJECTS
#include "executable.c"
