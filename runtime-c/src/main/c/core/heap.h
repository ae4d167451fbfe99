/* The allocator's services to the rest of the runtime. Running out of memory is fatal in all. */
#ifndef CODE_RT_HEAP_H
#define CODE_RT_HEAP_H

#include "memory.h"

_Noreturn void code_rt_out_of_memory(void);

/* realloc and calloc for memory that is not a block: it goes back through free, and
 * code_rt_live_blocks does not count it. Any thread may call them. */
void *code_rt_realloc(void *memory, size_t bytes);
void *code_rt_calloc(size_t count, size_t size);

/* Doubles a work list of `*capacity` items and returns its new place. A list may start out in
 * `first`, the caller's own storage, or as NULL; once it has left `first` the caller frees it. */
void *code_rt_grow_list(void *items, const void *first, size_t *capacity, size_t item_size);

/* code_rt_allocate, zeroed; and a block resized, which keeps the bytes that fit. */
void *code_rt_allocate_zeroed(size_t bytes);
void *code_rt_reallocate(void *block, size_t old_bytes, size_t new_bytes);

/* Makes a block of memory from code_rt_realloc. `bytes` is above CODE_RT_SMALL_BLOCK. */
void *code_rt_adopt(void *memory, size_t bytes);

/* memcpy, without the call when there is little to copy, which is most of the time. */
CODE_RT_INLINE void code_rt_copy_bytes(char *to, const char *from, size_t size) {
    if (size > 64) {
        /* Knowing a bound on the size, gcc would use a string instruction, which is slower. */
        __asm__("" : "+r"(size));
        memcpy(to, from, size);
    } else if (size > 32) {
        memcpy(to, from, 32);
        memcpy(to + size - 32, from + size - 32, 32);
    } else if (size > 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

CODE_RT_INLINE size_t code_rt_whole_words(size_t bytes) {
    return (bytes + 7) & ~(size_t)7;
}

#endif
