/* On some texts cmark-gfm takes time or memory that grows with the square of their size, and it
 * cannot be asked to stop. So it is given an arena, which checks a budget and jumps out of the
 * library when that is spent. */
#define _GNU_SOURCE
#include "document.h"

#include "../../core/clock.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

enum {
    SPARE_BYTES = 16 << 20,
    BYTES_PER_BYTE = 400,
    SPARE_NANOSECONDS = 500 * 1000 * 1000,
    NANOSECONDS_PER_BYTE = 1000,
    ALLOCATIONS_BETWEEN_CHECKS = 512,
    BYTES_BETWEEN_CHECKS = 2048,
    CHUNK_BYTES = 64 * 1024,
    LARGEST_BLOCK = 1 << 29 /* the library aborts when a buffer nears twice this */
};

typedef struct Chunk {
    struct Chunk *older;
    uint64_t words[];
} Chunk;

typedef struct Arena {
    Chunk *newest;
    uint64_t *next; /* each block is its size and then its bytes */
    size_t words_left, allocations;
    uint64_t bytes_allowed;
    int64_t nanoseconds_allowed, deadline; /* the deadline is 0 until the first check */
    cmark_parser *parser;
    jmp_buf escape;
} Arena;

/* The library passes its allocator no context. */
static _Thread_local Arena *current;

static _Noreturn void give_up(Arena *arena, const char *resource) {
    code_rt_fail("'src' takes too much %s for its size", resource);
    longjmp(arena->escape, 1);
}

static void check_time(Arena *arena) {
    int64_t now = code_rt_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    if (!arena->deadline) arena->deadline = now + arena->nanoseconds_allowed;
    if (now > arena->deadline) give_up(arena, "time");
}

static void add_chunk(Arena *arena, size_t words) {
    size_t size = words * sizeof(uint64_t) > CHUNK_BYTES ? words * sizeof(uint64_t) : CHUNK_BYTES;
    if (size > arena->bytes_allowed) give_up(arena, "memory");
    arena->bytes_allowed -= size;
    Chunk *chunk = code_rt_realloc(NULL, sizeof *chunk + size);
    chunk->older = arena->newest;
    arena->newest = chunk;
    arena->next = chunk->words;
    arena->words_left = size / sizeof(uint64_t);
}

static void *allocate(size_t size) {
    Arena *arena = current;
    if (size > LARGEST_BLOCK) give_up(arena, "memory");
    if (++arena->allocations % ALLOCATIONS_BETWEEN_CHECKS == 0) check_time(arena);
    size_t words = 1 + (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words > arena->words_left) add_chunk(arena, words);
    uint64_t *block = arena->next;
    arena->next += words;
    arena->words_left -= words;
    *block = size;
    return block + 1;
}

static void *arena_calloc(size_t count, size_t size) {
    return memset(allocate(count * size), 0, count * size);
}

static void *arena_realloc(void *old, size_t size) {
    size_t old_size = old ? (size_t)((uint64_t *)old)[-1] : 0;
    if (old && size <= old_size) return old;
    void *block = allocate(size);
    return old ? memcpy(block, old, old_size) : block;
}

static void arena_free(void *block) {
    (void)block;
}

static cmark_mem allocator = {arena_calloc, arena_realloc, arena_free};

static cmark_node *parse(Arena *arena, CodeRtBytes text) {
    static pthread_once_t registered = PTHREAD_ONCE_INIT;
    static const char *const extensions[] = {"table", "strikethrough", "tasklist"};
    pthread_once(&registered, cmark_gfm_core_extensions_ensure_registered);
    cmark_parser *parser = arena->parser =
        cmark_parser_new_with_mem(CMARK_OPT_FOOTNOTES, &allocator);
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(extensions[i]));
    /* A blank line costs time, but no allocation. */
    for (; text.size > BYTES_BETWEEN_CHECKS; check_time(arena)) {
        cmark_parser_feed(parser, text.data, BYTES_BETWEEN_CHECKS);
        text = (CodeRtBytes){text.data + BYTES_BETWEEN_CHECKS, text.size - BYTES_BETWEEN_CHECKS};
    }
    cmark_parser_feed(parser, text.data, text.size);
    return cmark_parser_finish(parser);
}

/* The arena is the caller's, so that it is still defined after the jump. */
static __attribute__((noinline)) bool attempt(Arena *arena, CodeRtBytes text,
                                              bool (*use)(cmark_node *, void *), void *state) {
    if (setjmp(arena->escape)) return false;
    return use(parse(arena, text), state);
}

bool code_rt_with_document(CodeRtBytes text, bool (*use)(cmark_node *root, void *state),
                           void *state) {
    Arena arena = {.bytes_allowed = SPARE_BYTES + (uint64_t)text.size * BYTES_PER_BYTE,
                   .nanoseconds_allowed =
                       SPARE_NANOSECONDS + (int64_t)text.size * NANOSECONDS_PER_BYTE};
    current = &arena;
    bool used = attempt(&arena, text, use, state);
    current = NULL;
    for (Chunk *chunk = arena.newest, *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
    return used;
}

cmark_node *code_rt_document_node(cmark_node_type type) {
    return cmark_node_new_with_mem(type, &allocator);
}

const char *code_rt_document_html(cmark_node *root, bool raw) {
    return cmark_render_html_with_mem(root, CMARK_OPT_FOOTNOTES | (raw ? CMARK_OPT_UNSAFE : 0),
                                      cmark_parser_get_syntax_extensions(current->parser),
                                      &allocator);
}
