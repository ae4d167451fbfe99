/* The parameters and uploads of a request, from its query and from a form in its body. */
#ifndef CODE_RT_FORM_H
#define CODE_RT_FORM_H

#include "server.h"

#pragma GCC visibility push(hidden)

/* Whether the body is of the kind that holds uploads. Any thread may call it. */
bool code_rt_is_multipart(const CodeRtRequest *request);

/* Fills the request's `form`. It returns NULL, or why the request is malformed. It is for the
 * holder of the baton. */
const char *code_rt_read_form(CodeRtRequest *request);

/* What `form` holds. These are for the thread that runs Code. */
CodeRtValue code_rt_params_object(const CodeRtBuffer *form);
CodeRtValue code_rt_files_array(const CodeRtBuffer *form,
                                CodeRtValue (*upload_take)(const CodeRtValue parts[4]));

#pragma GCC visibility pop

#endif
