/* Threads, time and signals, for modules that must leave the program's own undisturbed. */
#ifndef CODE_RT_SYSTEM_H
#define CODE_RT_SYSTEM_H

#include "../../core/core.h"
#include "../../platform/write_signals.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#pragma GCC visibility push(hidden)

/* Nanoseconds on the monotonic clock. */
typedef int64_t CodeRtMoment;

#define CODE_RT_NEVER INT64_MAX

CodeRtMoment code_rt_now(void);

/* That many milliseconds from now, or CODE_RT_NEVER if they do not fit. */
CodeRtMoment code_rt_after(double milliseconds);

/* The milliseconds left, rounded up, and between 0 and INT_MAX. */
int code_rt_milliseconds_until(CodeRtMoment moment);

struct timespec code_rt_timespec(CodeRtMoment moment);

/* Starts a thread that takes no signals. It returns 0 or an errno. */
int code_rt_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

#pragma GCC visibility pop

#endif
