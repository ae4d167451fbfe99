/* The clocks. The includer defines _GNU_SOURCE before its first system header. */
#ifndef CODE_RT_CLOCK_H
#define CODE_RT_CLOCK_H

#include "../platform/platform.h"

static inline int64_t code_rt_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int64_t code_rt_unix_seconds(void) {
    return code_rt_nanoseconds(CLOCK_REALTIME) / 1000000000;
}

/* The minutes that local time is now ahead of UTC, or 0 if that is unknown. */
static inline int64_t code_rt_timezone_offset(void) {
    return code_rt_utc_offset((time_t)code_rt_unix_seconds()) / 60;
}

#endif
