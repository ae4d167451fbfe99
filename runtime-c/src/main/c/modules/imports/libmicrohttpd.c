/* The stubs of libmicrohttpd. */
#include "libmicrohttpd.h"

CODE_RT_DEFINE_IMPORTS(libmicrohttpd, CODE_RT_LIBMICROHTTPD, "libmicrohttpd.so.12");
