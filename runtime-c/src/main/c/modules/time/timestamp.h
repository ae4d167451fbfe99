/* Times as text: in the form of RFC 3339 when `pattern` is NULL, and otherwise as strftime's. */
#ifndef CODE_RT_TIMESTAMP_H
#define CODE_RT_TIMESTAMP_H

#include "zone.h"

#pragma GCC visibility push(hidden)

/* Both may fail. */
CodeRtValue code_rt_format_time(double ms, const char *pattern, const CodeRtZone *zone);
CodeRtValue code_rt_parse_time(const char *text, const char *pattern, const CodeRtZone *zone);

#pragma GCC visibility pop

#endif
