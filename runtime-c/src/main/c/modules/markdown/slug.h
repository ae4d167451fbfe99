/* The names by which headings are linked to. */
#ifndef CODE_RT_SLUG_H
#define CODE_RT_SLUG_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* The text's runs of letters and digits with their combining marks, in lower case and joined by
 * `-`. It may fail. */
CodeRtValue code_rt_slug(CodeRtBytes text);

/* The slug, or the first of slug-1, slug-2 and so on that is not a key of *taken, to which it is
 * added. */
CodeRtValue code_rt_unique_slug_take(CodeRtValue slug, CodeRtObject **taken);

#pragma GCC visibility pop

#endif
