/* platform.h for Linux, with musl or with glibc from 2.17 on. What that release lacks a function
 * for is asked of the kernel directly. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif

/* pthread_getattr_np reads /proc for the first thread, which would slow every program's start. That
 * thread's stack ends within a page of the executable's name. */
static inline CodeRtStackBounds code_rt_first_thread_stack(void) {
    enum { MOST_STACK = 1 << 30 };
    struct rlimit limit;
    uintptr_t high = getauxval(AT_EXECFN);
    if (!high || getrlimit(RLIMIT_STACK, &limit)) return (CodeRtStackBounds){0, 0};
    uintptr_t size = limit.rlim_cur < MOST_STACK ? limit.rlim_cur : MOST_STACK;
    return (CodeRtStackBounds){high + 4096 - size, high};
}

static inline CodeRtStackBounds code_rt_find_stack(uintptr_t here) {
    CodeRtStackBounds bounds = code_rt_first_thread_stack();
    if (bounds.low < here && here < bounds.high) return bounds;
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    return (CodeRtStackBounds){(uintptr_t)low, (uintptr_t)low + size};
}

/* The kernel gives each process these bytes, and libc's stack guard is made of them. */
static inline void code_rt_process_seed(uint64_t seed[2]) {
    const void *random = (const void *)getauxval(AT_RANDOM);
    seed[0] = (uintptr_t)&random;
    seed[1] = (uintptr_t)&code_rt_process_seed;
    if (random) memcpy(seed, random, 2 * sizeof *seed);
}

static inline int code_rt_entropy(void *bytes, size_t size) {
    ssize_t got;
#ifdef SYS_getrandom
    while ((got = syscall(SYS_getrandom, bytes, size, 0)) < 0 && errno == EINTR) continue;
    if (got >= 0) return 0;
#endif
    int device = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (device < 0) return -1;
    got = read(device, bytes, size);
    close(device);
    return got == (ssize_t)size ? 0 : -1;
}

static inline int64_t code_rt_utc_offset(time_t moment) {
    struct tm local;
    tzset();
    return localtime_r(&moment, &local) ? local.tm_gmtoff : 0;
}

/* A file in memory that is closed on exec, or -1. /proc shows its name. */
static inline int code_rt_anonymous_file(const char *name) {
    enum { CLOSE_ON_EXEC = 1 };
#if defined(SYS_memfd_create)
    enum { MEMFD_CREATE = SYS_memfd_create };
#elif defined(__x86_64__)
    enum { MEMFD_CREATE = 319 };
#else
    enum { MEMFD_CREATE = 279 };
#endif
    return (int)syscall(MEMFD_CREATE, name, CLOSE_ON_EXEC);
}

static inline uintptr_t code_rt_this_thread(void) {
#if defined(__x86_64__)
    uintptr_t thread;
    __asm__("mov %%fs:0, %0" : "=r"(thread));
    return thread;
#elif defined(__aarch64__)
    return (uintptr_t)__builtin_thread_pointer();
#else
    return (uintptr_t)pthread_self();
#endif
}

static inline int code_rt_hold_cancellation(void) {
    int before;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before);
    return before;
}

static inline void code_rt_release_cancellation(int before) {
    pthread_setcancelstate(before, &before);
}
