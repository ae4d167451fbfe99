/* Between the two calls here, a write to a closed pipe or past the limit on file size is an error
 * on this thread, and not the end of the process. Neither changes errno. */
#ifndef CODE_RT_WRITE_SIGNALS_H
#define CODE_RT_WRITE_SIGNALS_H

#ifdef __wasi__

typedef int CodeRtSignalMask;

static inline CodeRtSignalMask code_rt_hold_write_signals(void) {
    return 0;
}

static inline void code_rt_release_write_signals(const CodeRtSignalMask *before) {
    (void)before;
}

#else

#include <errno.h>
#include <signal.h>
#include <time.h>

typedef sigset_t CodeRtSignalMask;

static inline sigset_t code_rt_write_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    return signals;
}

static inline CodeRtSignalMask code_rt_hold_write_signals(void) {
    sigset_t signals = code_rt_write_signals(), before;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    return before;
}

static inline void code_rt_release_write_signals(const CodeRtSignalMask *before) {
    int error = errno;
    sigset_t ours = code_rt_write_signals();
    /* One that a host had blocked already is the host's to collect. */
    if (sigismember(before, SIGPIPE)) sigdelset(&ours, SIGPIPE);
    if (sigismember(before, SIGXFSZ)) sigdelset(&ours, SIGXFSZ);
    while (sigtimedwait(&ours, NULL, &(struct timespec){0, 0}) > 0) continue;
    pthread_sigmask(SIG_SETMASK, before, NULL);
    errno = error;
}

#endif
#endif
