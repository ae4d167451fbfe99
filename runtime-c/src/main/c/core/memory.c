/* The allocator. Small blocks are carved from chunks, a run of one size at a time, and recycled
 * through the free lists. The others are malloc's, and a few of each middling size are kept. */
#include "private.h"

_Static_assert((sizeof(CodeRtString) | sizeof(CodeRtArray) | sizeof(CodeRtObject) |
                sizeof(CodeRtShape)) %
                       8 ==
                   0,
               "a block is whole words, or it would share a list with smaller ones");

CodeRtState code_rt_state = {.pending = CODE_RT_NULL};

enum { FIRST_CHUNK_BYTES = 16 << 10, LARGEST_CHUNK_BYTES = 1 << 20, RUN_BYTES = 1024 };

/* Freeing more than this many large blocks shows that the program keeps making them. */

enum { BUSY_FREES = 256, KEPT_BYTES = 16 << 20 };
/* Of each size class, freed blocks are kept until they add up to this. */
enum { SPARE_BYTES = 16 << 10 };

void code_rt_out_of_memory(void) {
    code_rt_fatal("out of memory");
}

void *code_rt_realloc(void *memory, size_t bytes) {
    memory = realloc(memory, bytes ? bytes : 1);
    if (!memory) code_rt_out_of_memory();
    return memory;
}

void *code_rt_calloc(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) code_rt_out_of_memory();
    return memory;
}

void *code_rt_grow_list(void *items, const void *first, size_t *capacity, size_t item_size) {
    size_t bytes = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 16;
    if (!items || items != first) return code_rt_realloc(items, *capacity * item_size);
    return memcpy(code_rt_realloc(NULL, *capacity * item_size), first, bytes);
}

static bool is_pooled(size_t bytes) {
#ifdef CODE_RT_CHECKING
    (void)bytes;
    return false;
#else
    return bytes <= CODE_RT_SMALL_BLOCK;
#endif
}

static bool has_size_class(size_t bytes) {
#ifdef CODE_RT_CHECKING
    (void)bytes;
    return false;
#else
    return bytes <= LARGEST_CLASSED_BLOCK;
#endif
}

/* A block that is not small is rounded up to one of eight sizes between two powers of two. */
typedef struct SizeClass {
    size_t bytes;
    struct CodeRtSpares *spares;
} SizeClass;

CODE_RT_INLINE SizeClass size_class(size_t bytes) {
    unsigned shift = 28 - (unsigned)__builtin_clz((unsigned)bytes - 1);
    size_t step = (bytes - 1) >> shift;
    return (SizeClass){(step + 1) << shift, &code_rt_core.heap.spares[8 * (shift - 5) + step - 8]};
}

/* What is asked of malloc for a block that is not pooled. */
CODE_RT_INLINE size_t rounded(size_t bytes) {
    return has_size_class(bytes) ? size_class(bytes).bytes : bytes;
}

/* Chunks double, so that a small program touches little memory and a large one seldom asks. */
static void add_chunk(void) {
    size_t bytes = larger_size(FIRST_CHUNK_BYTES, 2 * code_rt_core.heap.chunk_bytes);
    bytes = smaller_size(bytes, LARGEST_CHUNK_BYTES);
    void **chunk = code_rt_realloc(NULL, bytes);
    *chunk = code_rt_core.heap.chunks;
    code_rt_core.heap.chunks = chunk;
    code_rt_core.heap.chunk_bytes = bytes;
    code_rt_core.heap.unused = (char *)(chunk + 2);
    code_rt_core.heap.end = (char *)chunk + bytes;
}

/* Returns the first block of a new run, and lists the others in address order. */
static CODE_RT_OUT_OF_LINE void *carve_run(size_t bytes) {
    if ((size_t)(code_rt_core.heap.end - code_rt_core.heap.unused) < RUN_BYTES) add_chunk();
    size_t count = RUN_BYTES / (uint32_t)bytes;
    char *run = code_rt_core.heap.unused;
    code_rt_core.heap.unused += count * bytes;
    code_rt_core.heap.blocks += (long long)count;
    void *next = code_rt_state.free_lists[bytes / 8];
    for (char *block = run + (count - 1) * bytes; block > run; block -= bytes) {
        memcpy(block, &next, sizeof next);
        next = block;
    }
    code_rt_state.free_lists[bytes / 8] = next;
    return run;
}

/* A program that fails ends without freeing its values, which LeakSanitizer would report. Leaks are
 * left to code_rt_live_blocks. */
void __lsan_ignore_object(void *memory) __attribute__((weak));

static void *as_block(void *memory) {
    if (__lsan_ignore_object) __lsan_ignore_object(memory);
    return memory;
}

CODE_RT_OUT_OF_LINE void *code_rt_allocate_slow(size_t bytes) {
    if (is_pooled(bytes)) return carve_run(bytes);
    code_rt_core.heap.blocks++;
    if (has_size_class(bytes)) {
        SizeClass class = size_class(bytes);
        void *block = class.spares->first;
        if (block) {
            memcpy(&class.spares->first, block, sizeof block);
            class.spares->bytes -= class.bytes;
            return block;
        }
    }
    return as_block(code_rt_realloc(NULL, rounded(bytes)));
}

/* glibc gives back the top of its heap when that is twice the largest mapped block freed so far. A
 * program that keeps making and dropping a table of many rows would fault every page in again each
 * time; freeing one large block, never touched, raises the threshold as a flat table would. */
static CODE_RT_COLD void keep_freed_pages(void) {
    void *volatile block = malloc(KEPT_BYTES / 2);
    free(block);
}

void code_rt_deallocate_slow(void *block, size_t bytes) {
    code_rt_core.heap.blocks--;
    if (has_size_class(bytes)) {
        SizeClass class = size_class(bytes);
        if (class.spares->bytes < SPARE_BYTES) {
            memcpy(block, &class.spares->first, sizeof block);
            class.spares->first = block;
            class.spares->bytes += class.bytes;
            return;
        }
    }
    if (bytes > 1024 && ++code_rt_core.heap.large_frees == BUSY_FREES) keep_freed_pages();
    free(block);
}

void *code_rt_adopt(void *memory, size_t bytes) {
    code_rt_core.heap.blocks++;
    return as_block(code_rt_realloc(memory, rounded(bytes)));
}

void *code_rt_allocate_zeroed(size_t bytes) {
    if (has_size_class(bytes)) return memset(code_rt_allocate(bytes), 0, bytes);
    code_rt_core.heap.blocks++;
    return as_block(code_rt_calloc(1, bytes));
}

void *code_rt_reallocate(void *block, size_t old_bytes, size_t new_bytes) {
    if (new_bytes > LARGEST_CLASSED_BLOCK) free_dead_pairs();
    if (old_bytes > LARGEST_CLASSED_BLOCK && new_bytes > LARGEST_CLASSED_BLOCK)
        return as_block(code_rt_realloc(block, new_bytes));
    void *moved = code_rt_allocate(new_bytes);
    code_rt_copy_bytes(moved, block, smaller_size(old_bytes, new_bytes));
    code_rt_deallocate(block, old_bytes);
    return moved;
}

long long code_rt_live_blocks(void) {
    long long live = code_rt_core.heap.blocks;
    for (size_t i = 0; i < CODE_RT_COUNT_OF(code_rt_state.free_lists); i++)
        for (void *block = code_rt_state.free_lists[i]; block; memcpy(&block, block, sizeof block))
            live--;
    return live;
}

/* Frees memory that is linked through its first words. */
static void free_chain(void **first) {
    for (void **next; first; first = next) {
        next = *first;
        free(first);
    }
}

void code_rt_free_chunks(void) {
    free_chain(code_rt_core.heap.chunks);
    for (size_t i = 0; i < CODE_RT_COUNT_OF(code_rt_core.heap.spares); i++)
        free_chain(code_rt_core.heap.spares[i].first);
    memset(&code_rt_core.heap, 0, sizeof code_rt_core.heap);
    memset(code_rt_state.free_lists, 0, sizeof code_rt_state.free_lists);
}
