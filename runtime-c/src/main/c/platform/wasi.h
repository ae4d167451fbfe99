/* platform.h for WebAssembly, with wasi-libc. */
#include <unistd.h>

/* The linker is told to put the stack first, below the data, so that an overflow traps. */
static inline CodeRtStackBounds code_rt_find_stack(uintptr_t here) {
    extern char __global_base;
    (void)here;
    return (CodeRtStackBounds){0, (uintptr_t)&__global_base};
}

static inline int code_rt_entropy(void *bytes, size_t size) {
    return getentropy(bytes, size);
}

static inline void code_rt_process_seed(uint64_t seed[2]) {
    seed[0] = seed[1] = 0;
    code_rt_entropy(seed, 2 * sizeof *seed);
}

/* WASI has no time zones. */
static inline int64_t code_rt_utc_offset(time_t moment) {
    (void)moment;
    return 0;
}

static inline uintptr_t code_rt_this_thread(void) {
    return 1;
}

static inline int code_rt_hold_cancellation(void) {
    return 0;
}

static inline void code_rt_release_cancellation(int before) {
    (void)before;
}
