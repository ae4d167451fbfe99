/* Threads and time. */
#define _GNU_SOURCE
#include "system.h"

#include "../../core/clock.h"

#include <limits.h>

enum { PER_MILLISECOND = 1000000, PER_SECOND = 1000000000 };

CodeRtMoment code_rt_now(void) {
    return code_rt_nanoseconds(CLOCK_MONOTONIC);
}

CodeRtMoment code_rt_after(double milliseconds) {
    double span = milliseconds * PER_MILLISECOND;
    return span < 0x1p62 ? code_rt_now() + (CodeRtMoment)span : CODE_RT_NEVER;
}

int code_rt_milliseconds_until(CodeRtMoment moment) {
    CodeRtMoment left = moment - code_rt_now();
    if (left <= 0) return 0;
    left = (left - 1) / PER_MILLISECOND + 1;
    return left < INT_MAX ? (int)left : INT_MAX;
}

struct timespec code_rt_timespec(CodeRtMoment moment) {
    return (struct timespec){moment / PER_SECOND, moment % PER_SECOND};
}

int code_rt_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}
