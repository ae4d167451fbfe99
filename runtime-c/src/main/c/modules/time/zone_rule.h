/* The yearly rule that ends a zone's file, such as CET-1CEST,M3.5.0,M10.5.0/3. */
#ifndef CODE_RT_ZONE_RULE_H
#define CODE_RT_ZONE_RULE_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtOffset {
    int32_t seconds; /* ahead of UTC */
    const char *abbreviation;
} CodeRtOffset;

/* RFC 3339 can write no larger offset, and finding a local time's moment looks no further. */
static inline bool code_rt_is_offset(int32_t seconds) {
    return seconds > -24 * 3600 && seconds < 24 * 3600;
}

/* One of the two parts of the year, and when it ends by its own clocks. */
typedef struct CodeRtSeason {
    char abbreviation[16];
    int32_t offset;
    char form; /* 'M' for a month's weekday, 'J' for a day that skips leap days, or else 0 */
    long month, week, day;
    int32_t time;
} CodeRtSeason;

typedef struct CodeRtZoneRule {
    CodeRtSeason standard, summer;
    bool has_summer;
} CodeRtZoneRule;

/* Whether the text up to `end` is such a rule. */
bool code_rt_read_zone_rule(CodeRtZoneRule *rule, const char *text, char end);

CodeRtOffset code_rt_offset_by(const CodeRtZoneRule *rule, int64_t moment);

#pragma GCC visibility pop

#endif
