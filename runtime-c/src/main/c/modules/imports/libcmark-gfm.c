/* The stubs of cmark-gfm and its extensions. */
#include "libcmark-gfm.h"

#include <cmark-gfm_version.h>

CODE_RT_DEFINE_IMPORTS(libcmark_gfm, CODE_RT_LIBCMARK_GFM,
                       "libcmark-gfm-extensions.so." CMARK_GFM_VERSION_STRING);
