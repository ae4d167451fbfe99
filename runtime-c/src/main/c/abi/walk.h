/* Walking a wire value without recursion, and without trusting whoever made it. */
#ifndef CODE_ABI_WALK_H
#define CODE_ABI_WALK_H

#include "base.h"

/* A container on the way down, and what the walker keeps beside it. */
typedef struct CodeAbiFrame {
    const CodeValue *container;
    long long next;
    union {
        void *pointer;
        uint64_t word;
    } partner;
} CodeAbiFrame;

/* It points into itself, so it is not to be copied. */
typedef struct CodeAbiWalk {
    CodeAbiFrame *frames;
    size_t depth, capacity;
    size_t anchor; /* see code_abi_walk_loops */
    CodeAbiFrame first[8];
} CodeAbiWalk;

static inline void code_abi_walk_start(CodeAbiWalk *walk) {
    walk->frames = walk->first;
    walk->depth = 0;
    walk->capacity = sizeof walk->first / sizeof *walk->first;
    walk->anchor = walk->capacity / 2;
}

static inline void code_abi_walk_end(CodeAbiWalk *walk) {
    if (walk->frames != walk->first) free(walk->frames);
}

static inline CodeAbiFrame *code_abi_walk_enter(CodeAbiWalk *walk, const CodeValue *container) {
    if (walk->depth == walk->capacity) {
        CodeAbiFrame *frames = code_abi_checked(malloc(2 * walk->capacity * sizeof *frames));
        memcpy(frames, walk->frames, walk->capacity * sizeof *frames);
        code_abi_walk_end(walk);
        walk->frames = frames;
        walk->anchor = walk->capacity;
        walk->capacity *= 2;
    }
    CodeAbiFrame *frame = &walk->frames[walk->depth++];
    frame->container = container;
    frame->next = 0;
    return frame;
}

/* The innermost frame, or NULL. */
static inline CodeAbiFrame *code_abi_walk_top(CodeAbiWalk *walk) {
    return walk->depth ? &walk->frames[walk->depth - 1] : NULL;
}

/* Leaves the containers that are done. Returns the innermost that is not, or NULL. */
static inline CodeAbiFrame *code_abi_walk_resume(CodeAbiWalk *walk) {
    CodeAbiFrame *frame;
    while ((frame = code_abi_walk_top(walk)) && frame->next >= frame->container->len) walk->depth--;
    return frame;
}

static inline CodeValue *code_abi_walk_next(CodeAbiFrame *frame) {
    return code_slot_at(frame->container->items, frame->next++);
}

/* Brent's test: a path that goes round for ever must meet the frame half way up the stack again. */
static inline bool code_abi_walk_loops(const CodeAbiWalk *walk, const CodeValue *container) {
    return walk->depth > walk->anchor && walk->frames[walk->anchor].container == container;
}

#define CODE_ABI_MALFORMED "malformed value from native code: it has %s"

/* What is wrong with v itself, which is next in the walk, or NULL. Its parts are not looked at. */
static inline const char *code_abi_flaw(const CodeAbiWalk *walk, const CodeValue *v) {
    /* Copied, because an enum that holds none of its constants may not be loaded as one. */
    int tag;
    memcpy(&tag, &v->tag, sizeof tag);
    if (tag < CODE_NUMBER || tag > CODE_OBJECT) return "an unknown tag";
    if (tag == CODE_STR) return v->str ? NULL : "a NULL string";
    if (tag < CODE_ARRAY || v->len == 0) return NULL;
    if (v->len < 0) return "a negative length";
    if (v->len > INT32_MAX) return "an impossible length";
    if (!v->items || (tag == CODE_OBJECT && !v->keys)) return "a NULL buffer";
    if (tag == CODE_OBJECT)
        for (long long i = 0; i < v->len; i++)
            if (!v->keys[i]) return "a NULL key";
    return code_abi_walk_loops(walk, v) ? "a container inside itself" : NULL;
}

#endif
