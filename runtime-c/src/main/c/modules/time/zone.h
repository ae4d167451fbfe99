/* The system's time zones. The C library offers only one at a time, chosen through the environment
 * of the whole process, which no module may change while other threads run. */
#ifndef CODE_RT_ZONE_H
#define CODE_RT_ZONE_H

#include "zone_rule.h"

#pragma GCC visibility push(hidden)

/* Also a list of the zones that have been read, which starts as NULL. */
typedef struct CodeRtZone CodeRtZone;

/* The zone of this name, which lasts as long as the list; or NULL, having failed. */
const CodeRtZone *code_rt_zone_borrow(CodeRtZone **zones, const char *name);

void code_rt_zones_free(CodeRtZone *zones);

/* The offset at that many seconds since 1970 began. */
CodeRtOffset code_rt_offset_at(const CodeRtZone *zone, int64_t moment);

/* The first moment at which the zone's clocks show `local`, unless they skip it. */
bool code_rt_moment_of(const CodeRtZone *zone, int64_t local, int64_t *moment);

#pragma GCC visibility pop

#endif
