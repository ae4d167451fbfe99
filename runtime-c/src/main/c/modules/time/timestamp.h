/* Times as text: in the form of RFC 3339 when `pattern` is NULL, and otherwise as strftime's. */
#ifndef CODE_RT_TIMESTAMP_H
#define CODE_RT_TIMESTAMP_H

#include "zone.h"

#pragma GCC visibility push(hidden)

/* The years 0 to 9999, in seconds. */
#define CODE_RT_FIRST_MOMENT INT64_C(-62167219200)
#define CODE_RT_END_MOMENT INT64_C(253402300800)

/* Both may fail. */
CodeRtValue code_rt_format_time(double ms, const char *pattern, const CodeRtZone *zone);
CodeRtValue code_rt_parse_time(const char *text, const char *pattern, const CodeRtZone *zone);

#pragma GCC visibility pop

#endif
