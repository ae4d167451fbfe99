/* What all of abi/ shares. These files are included into a module's own source, so every private
 * name has the prefix code_abi_. */
#ifndef CODE_ABI_BASE_H
#define CODE_ABI_BASE_H

#include "../code_abi.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A module's calls must reach its own copy of these functions, even in a host that exports the same
 * names. A compiled program hides its copy, so that it captures no one's. */
#if defined(__GNUC__) && defined(__ELF__)
#define CODE_ABI_EXPORT __attribute__((visibility("protected")))
#else
#define CODE_ABI_EXPORT
#endif

#ifdef CODE_FULL_RUNTIME
#define CODE_ABI_API
#else
#define CODE_ABI_API CODE_ABI_EXPORT
#endif

static inline void *code_abi_checked(void *memory) {
    if (!memory) code_runtime_error("out of memory");
    return memory;
}

static inline bool code_abi_is_container(const CodeValue *v) {
    return v->tag == CODE_ARRAY || v->tag == CODE_OBJECT;
}

/* Makes v a value of this kind that owns nothing, whatever it held. */
static inline void code_abi_reset(CodeValue *v, CodeTag tag) {
    memset(v, 0, sizeof *v);
    v->tag = tag;
}

/* A counted block is preceded by this, at the start of a malloc allocation. */
typedef struct CodeAbiBlock {
    long long count;
    long long reserved;
} CodeAbiBlock;

/* The block that v holds a reference to, or NULL. */
static inline CodeAbiBlock *code_abi_block_of(const CodeValue *v) {
    if (!v->heap) return NULL;
    const void *start = v->tag == CODE_OBJECT  ? (const void *)v->keys
                        : v->tag == CODE_ARRAY ? v->items
                        : v->tag == CODE_STR   ? (const void *)v->str
                                               : NULL;
    return start ? (CodeAbiBlock *)(uintptr_t)start - 1 : NULL;
}

#endif
