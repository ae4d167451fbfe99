/* The stubs of PCRE2. */
#include "libpcre2-8.h"

CODE_RT_DEFINE_IMPORTS(libpcre2_8, CODE_RT_PCRE2, "libpcre2-8.so.0");
