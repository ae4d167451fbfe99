/* The cookies of a request. */
#ifndef CODE_RT_COOKIES_H
#define CODE_RT_COOKIES_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* An Object of those in a list of headers. *mended is for code_rt_report_mending. */
CodeRtValue code_rt_cookies_object(const CodeRtBuffer *headers, bool *mended);

#pragma GCC visibility pop

#endif
