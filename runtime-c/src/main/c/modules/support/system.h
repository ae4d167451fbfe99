/* Threads, time and signals, for modules that must leave the program's own undisturbed. */
#ifndef CODE_RT_SYSTEM_H
#define CODE_RT_SYSTEM_H

#include "../../core/core.h"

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

/* Between these two calls, a write to a closed pipe or past the limit on file size is an error on
 * this thread, and not the end of the process. Neither changes errno. */
sigset_t code_rt_hold_write_signals(void);
void code_rt_release_write_signals(const sigset_t *before);

#pragma GCC visibility pop

#endif
