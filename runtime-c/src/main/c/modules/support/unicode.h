/* The C library's Unicode tables, from a locale that is named and not inherited. The includer
 * defines _GNU_SOURCE. */
#ifndef CODE_RT_UNICODE_H
#define CODE_RT_UNICODE_H

#include "../../core/core.h"

#include <locale.h>
#include <wctype.h>

#pragma GCC visibility push(hidden)

/* The locale to give iswalnum_l and its kin; or 0, having failed, if the system has none. */
locale_t code_rt_unicode(void);

#pragma GCC visibility pop

#endif
