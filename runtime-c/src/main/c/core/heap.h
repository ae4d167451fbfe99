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

CODE_RT_INLINE size_t code_rt_whole_words(size_t bytes) {
    return (bytes + 7) & ~(size_t)7;
}

#endif
