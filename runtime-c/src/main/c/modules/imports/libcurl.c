/* The stubs of libcurl. */
#include "libcurl.h"

CODE_RT_DEFINE_IMPORTS(libcurl, CODE_RT_LIBCURL, "libcurl.so.4");
