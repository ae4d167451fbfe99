/* The runtime's mutable state: one struct per executable or library. Only the thread that is
 * running Code touches it, but for `has_news`. */
#ifndef CODE_RT_STATE_H
#define CODE_RT_STATE_H

#include "value.h"

/* Blocks of up to this many bytes come from free lists, one per multiple of eight. */
#define CODE_RT_SMALL_BLOCK 256

/* The most unfinished invocations of one handler. The compiler's CountDepth has it too. */
#define CODE_RT_MAX_DEPTH 64

typedef struct CodeRtState {
    void *free_lists[CODE_RT_SMALL_BLOCK / 8 + 1];
    /* The answer on its way to an emitter's failure branch; owned. */
    CodeRtValue pending;
    /* A handler that would start below this address answers an Exception instead. */
    uintptr_t stack_limit;
    /* Where a character was last found as a key, by its low bits. Only a hint, as a String's is. */
    uint32_t character_positions[128];
    /* How many links made at run time have been closed. */
    uint64_t unlinkings;
    /* Whether a module has pushed since the last drain. Any thread may set it, atomically. */
    bool has_news;
    /* Whether some link may have pushes without saying so. */
    bool must_poll;
} CodeRtState;

extern CodeRtState code_rt_state;

/* Hands over the pending answer. */
CODE_RT_INLINE CodeRtValue code_rt_take_pending(void) {
    CodeRtValue answer = code_rt_state.pending;
    code_rt_state.pending = CODE_RT_NULL;
    return answer;
}

#endif
