/* The stubs of libcrypto. */
#include "libcrypto.h"

#include <openssl/macros.h>
#include <openssl/opensslv.h>

CODE_RT_DEFINE_IMPORTS(libcrypto, CODE_RT_LIBCRYPTO,
                       "libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION));
