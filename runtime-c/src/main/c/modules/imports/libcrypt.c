/* The stubs of libcrypt. */
#include "libcrypt.h"

CODE_RT_DEFINE_IMPORTS(libcrypt, CODE_RT_LIBCRYPT, "libcrypt.so.1", "libcrypt.so.2");
