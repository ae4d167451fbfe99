/* The `time` module. */
#define _GNU_SOURCE
#define CODE_RT_MODULE time
#define CODE_RT_CONTRACT "../time/time.def"
#include "../framework/contract.h"

#include "../../core/clock.h"
#include "calendar.h"
#include "timestamp.h"

struct Self {
    CodeRtZone *zones;
};

static CodeRtValue whole(int64_t n) {
    return code_rt_number((double)n);
}

HANDLE(Timestamp) {
    return whole(code_rt_unix_seconds());
}

HANDLE(Millis) {
    return whole(code_rt_nanoseconds(CLOCK_REALTIME) / 1000000);
}

HANDLE(Monotonic) {
    return code_rt_number((double)code_rt_nanoseconds(CLOCK_MONOTONIC) / 1e6);
}

HANDLE(TimezoneOffset) {
    return whole(code_rt_timezone_offset());
}

HANDLE(DaysFromDate) {
    return whole(code_rt_day_number((CodeRtDate){in->year, in->month, in->day}));
}

HANDLE(DateFromDays) {
    CodeRtDate date = code_rt_date_of(in->days);
    return REPLY(whole(date.year), whole(date.month), whole(date.day),
                 whole(code_rt_weekday(in->days)));
}

HANDLE(Format) {
    const CodeRtZone *zone = code_rt_zone_borrow(&self->zones, in->zone.data);
    if (!zone) return CODE_RT_FAILED;
    return code_rt_format_time(in->ms, in->has_pattern ? in->pattern.data : NULL, zone);
}

HANDLE(Parse) {
    const CodeRtZone *zone = code_rt_zone_borrow(&self->zones, in->zone.data);
    if (!zone) return CODE_RT_FAILED;
    return code_rt_parse_time(in->text.data, in->has_pattern ? in->pattern.data : NULL, zone);
}

static void close_time(CodeRtInstance *instance) {
    code_rt_zones_free(((Self *)instance->state)->zones);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_time);
