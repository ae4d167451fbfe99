/* Blocks and their reference counts. Every counted block starts with a uint32_t count; one in
 * static data starts at 2, so that it is never freed and never taken for unshared.
 *
 * With CODE_RT_CHECKING defined every block is its own malloc, which sanitizers can watch. */
#ifndef CODE_RT_MEMORY_H
#define CODE_RT_MEMORY_H

#include "state.h"

/* `bytes` is a multiple of eight. Running out of memory is fatal. */
void *code_rt_allocate_slow(size_t bytes);
void code_rt_deallocate_slow(void *block, size_t bytes);

CODE_RT_INLINE void *code_rt_allocate(size_t bytes) {
#ifndef CODE_RT_CHECKING
    if (bytes <= CODE_RT_SMALL_BLOCK) {
        void *block = code_rt_state.free_lists[bytes / 8];
        if (CODE_RT_LIKELY(block)) {
            __builtin_memcpy(&code_rt_state.free_lists[bytes / 8], block, sizeof block);
            return block;
        }
    }
#endif
    return code_rt_allocate_slow(bytes);
}

CODE_RT_INLINE void code_rt_deallocate(void *block, size_t bytes) {
#ifndef CODE_RT_CHECKING
    if (bytes <= CODE_RT_SMALL_BLOCK) {
        __builtin_memcpy(block, &code_rt_state.free_lists[bytes / 8], sizeof block);
        code_rt_state.free_lists[bytes / 8] = block;
        return;
    }
#endif
    code_rt_deallocate_slow(block, bytes);
}

/* The blocks in use: those carved from chunks, less those on the free lists, plus the large ones.
 * Counting them here keeps a counter off the fast paths. */
long long code_rt_live_blocks(void);

/* Returns the chunks to the system. Nothing may be in use. */
void code_rt_free_chunks(void);

/* Frees a value whose count has reached zero. It neither recurses nor allocates. */
void code_rt_destroy(CodeRtValue v);

CODE_RT_INLINE uint32_t *code_rt_count(CodeRtValue v) {
    return (uint32_t *)code_rt_pointer(v);
}

/* Returns v, now with one more reference. */
CODE_RT_INLINE CodeRtValue code_rt_retain(CodeRtValue v) {
    if (code_rt_is_counted(v)) ++*code_rt_count(v);
    return v;
}

CODE_RT_INLINE void code_rt_release(CodeRtValue v) {
    if (code_rt_is_counted(v) && --*code_rt_count(v) == 0) code_rt_destroy(v);
}

/* These two for a value that is no Number. */
CODE_RT_INLINE CodeRtValue code_rt_retain_tagged(CodeRtValue v) {
    if (code_rt_tag_is_counted(v)) ++*code_rt_count(v);
    return v;
}

CODE_RT_INLINE void code_rt_release_tagged(CodeRtValue v) {
    if (code_rt_tag_is_counted(v) && --*code_rt_count(v) == 0) code_rt_destroy(v);
}

/* The first two out of line, for code that runs too seldom to be worth their size. */
void code_rt_keep(CodeRtValue v);
void code_rt_drop(CodeRtValue v);

#endif
