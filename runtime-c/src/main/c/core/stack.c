/* How far down the running thread's stack handlers may start. */
#include "private.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>

/* Below the limit there must be room for one handler and for whatever it calls in C. */
enum { LEAST_STACK_RESERVE = 32 << 10, MOST_STACK_RESERVE = 512 << 10, MOST_STACK = 1 << 30 };

typedef struct StackBounds {
    uintptr_t low, high;
} StackBounds;

/* pthread_getattr_np reads /proc for the first thread, which would slow every program's start. That
 * thread's stack ends within a page of the executable's name. */
static StackBounds first_thread_stack(void) {
    struct rlimit limit;
    uintptr_t high = getauxval(AT_EXECFN);
    if (!high || getrlimit(RLIMIT_STACK, &limit)) return (StackBounds){0, 0};
    return (StackBounds){high + 4096 - smaller_size(limit.rlim_cur, MOST_STACK), high};
}

static CODE_RT_COLD StackBounds find_stack(uintptr_t here) {
    StackBounds bounds = first_thread_stack();
    if (bounds.low < here && here < bounds.high) return bounds;
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    return (StackBounds){(uintptr_t)low, (uintptr_t)low + size};
}

void code_rt_limit_stack(void) {
    static _Thread_local StackBounds known;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (CODE_RT_UNLIKELY(!known.high)) known = find_stack(here);
    size_t reserve = (known.high - known.low) / 4;
    reserve = smaller_size(larger_size(reserve, LEAST_STACK_RESERVE), MOST_STACK_RESERVE);
    /* A host's coroutine runs on a stack of which nothing is known. */
    code_rt_state.stack_limit = known.low < here && here < known.high ? known.low + reserve : 0;
}
