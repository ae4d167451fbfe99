/* A Markdown text parsed by cmark-gfm, within limits on time and memory. */
#ifndef CODE_RT_DOCUMENT_H
#define CODE_RT_DOCUMENT_H

#include "../../core/core.h"

#include <cmark-gfm.h>

#pragma GCC visibility push(hidden)

/* Calls `use` with the text's tree, and returns what it does; or fails if a limit is passed. That
 * may also cut `use` short in any call of the library, so whatever it holds meanwhile must be
 * reachable from `state`. Nothing that the library allocates is to be freed, and none of it lasts
 * beyond this call. */
bool code_rt_with_document(CodeRtBytes text, bool (*use)(cmark_node *root, void *state),
                           void *state);

/* These are for `use`. */
cmark_node *code_rt_document_node(cmark_node_type type);
const char *code_rt_document_html(cmark_node *root, bool raw);

#pragma GCC visibility pop

#endif
