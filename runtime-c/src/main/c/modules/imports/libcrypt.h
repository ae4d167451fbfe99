/* What the modules call in libcrypt. */
#include "imports.h"

#define CODE_RT_LIBCRYPT(F)                                                                        \
    F(crypt_gensalt_rn)                                                                            \
    F(crypt_rn)

CODE_RT_LIBCRYPT(CODE_RT_IMPORT)
