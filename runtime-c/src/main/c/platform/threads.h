/* POSIX threads, as far as the link layer uses them. WebAssembly has one thread, so there its locks
 * do nothing and its waits end at once. */
#ifndef CODE_RT_THREADS_H
#define CODE_RT_THREADS_H

#ifndef __wasi__
#include <pthread.h>
#include <sched.h>
#else
#include <sched.h>
#include <sys/types.h>
#include <time.h>

static inline int code_rt_only_thread(const void *lock) {
    (void)lock;
    return 0;
}

#define pthread_mutex_t char
#define pthread_cond_t char
#define pthread_condattr_t char
#define PTHREAD_MUTEX_INITIALIZER 0
#define pthread_mutex_lock(mutex) code_rt_only_thread(mutex)
#define pthread_mutex_unlock(mutex) code_rt_only_thread(mutex)
#define pthread_condattr_init(attributes) code_rt_only_thread(attributes)
#define pthread_condattr_setclock(attributes, clock) code_rt_only_thread(attributes)
#define pthread_condattr_destroy(attributes) code_rt_only_thread(attributes)
#define pthread_cond_init(condition, attributes) code_rt_only_thread(condition)
#define pthread_cond_signal(condition) code_rt_only_thread(condition)
#define pthread_cond_timedwait(condition, mutex, deadline) code_rt_only_thread(deadline)
#define pthread_cond_destroy(condition) code_rt_only_thread(condition)
#endif

#endif
