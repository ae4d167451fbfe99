/* All that the runtime needs and that differs between systems and their C libraries. The includer
 * defines _GNU_SOURCE before its first system header. Nothing here knows of core. */
#ifndef CODE_RT_PLATFORM_H
#define CODE_RT_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

typedef struct CodeRtStackBounds {
    uintptr_t low, high;
} CodeRtStackBounds;

/* The stack of the calling thread, of which `here` is an address; or zeros. It may be slow. */
static inline CodeRtStackBounds code_rt_find_stack(uintptr_t here);

/* Sixteen bytes that differ between processes. They are cheap, and must not be shown. */
static inline void code_rt_process_seed(uint64_t seed[2]);

/* As getentropy: at most 256 fresh random bytes and 0, or -1 with errno set. */
static inline int code_rt_entropy(void *bytes, size_t size);

/* The seconds that local time is ahead of UTC at that moment, or 0 if that is unknown. */
static inline int64_t code_rt_utc_offset(time_t moment);

/* A number for the calling thread, never 0. It costs less than pthread_self. */
static inline uintptr_t code_rt_this_thread(void);

/* Between these, a request to cancel the calling thread waits. The second is given what the first
 * returned. Neither changes errno. */
static inline int code_rt_hold_cancellation(void);
static inline void code_rt_release_cancellation(int before);

#ifdef __wasi__
#include "wasi.h"
#else
#include "linux.h"
#endif

#endif
