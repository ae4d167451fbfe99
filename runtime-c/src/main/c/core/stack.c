/* How far down the running thread's stack handlers may start. */
#include "private.h"

#include "../platform/platform.h"

/* Below the limit there must be room for one handler and for whatever it calls in C. */
enum { LEAST_STACK_RESERVE = 32 << 10, MOST_STACK_RESERVE = 512 << 10 };

static CODE_RT_COLD CodeRtStackBounds find_stack(uintptr_t here) {
    return code_rt_find_stack(here);
}

void code_rt_limit_stack(void) {
    static _Thread_local CodeRtStackBounds known;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (CODE_RT_UNLIKELY(!known.high)) known = find_stack(here);
    size_t reserve = (known.high - known.low) / 4;
    reserve = smaller_size(larger_size(reserve, LEAST_STACK_RESERVE), MOST_STACK_RESERVE);
    /* A host's coroutine runs on a stack of which nothing is known. */
    code_rt_state.stack_limit = known.low < here && here < known.high ? known.low + reserve : 0;
}
