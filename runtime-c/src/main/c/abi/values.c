/* Making, sharing and freeing wire values, and the count of their blocks. */
#include "base.h"

#include <stdatomic.h>
#include <stdio.h>

static atomic_llong code_abi_live_blocks;
static atomic_int code_abi_counting;

/* Blocks are counted only for the leak check, since threads that share this copy of the functions
 * would otherwise all wait on the counter. */
static inline bool code_abi_counts_blocks(void) {
    enum { UNKNOWN, NO, YES };
    int known = atomic_load_explicit(&code_abi_counting, memory_order_relaxed);
    if (known == UNKNOWN) {
        known = getenv("CODE_CHECK_LEAKS") ? YES : NO;
        atomic_store_explicit(&code_abi_counting, known, memory_order_relaxed);
    }
    return known == YES;
}

static inline void code_abi_count_blocks(long long change) {
    if (code_abi_counts_blocks())
        atomic_fetch_add_explicit(&code_abi_live_blocks, change, memory_order_relaxed);
}

static inline void *code_abi_allocate(size_t bytes) {
    CodeAbiBlock *block = code_abi_checked(malloc(sizeof *block + bytes));
    block->count = 1;
    block->reserved = 0;
    code_abi_count_blocks(1);
    return block + 1;
}

static inline void code_abi_free(CodeAbiBlock *block) {
    code_abi_count_blocks(-1);
    free(block);
}

static inline size_t code_abi_bytes_for(long long count, size_t each) {
    if ((unsigned long long)count > SIZE_MAX / 2 / each) code_runtime_error("out of memory");
    return (size_t)count * each;
}

/* The three code_abi_new functions overwrite *out without releasing it. They leave a container's
 * slots for the caller to fill. supplied.h has the same three. */
static inline void code_abi_new_string(CodeValue *out, const char *text, size_t size) {
    char *copy = code_abi_allocate(size + 1);
    memcpy(copy, text, size + 1);
    code_abi_reset(out, CODE_STR);
    out->heap = 1;
    out->str = copy;
}

static inline void code_abi_new_array(CodeValue *out, long long len) {
    code_abi_reset(out, CODE_ARRAY);
    if (len <= 0) return;
    out->heap = 1;
    out->items = code_abi_allocate(code_abi_bytes_for(len, CODE_VALUE_SLOT_SIZE));
    out->len = len;
}

/* One block holds the key pointers, the slots and, unless they are static, the keys' text. */
static inline void code_abi_new_object(CodeValue *out, const char **keys, long long len,
                                       bool keys_are_static) {
    code_abi_reset(out, CODE_OBJECT);
    if (len <= 0) return;
    /* A key gets the room of a double, so that the slots are aligned with any size of pointer. */
    size_t fixed = code_abi_bytes_for(len, sizeof(double) + CODE_VALUE_SLOT_SIZE), text_size = 0;
    if (!keys_are_static)
        for (long long i = 0; i < len; i++) text_size += (keys[i] ? strlen(keys[i]) : 0) + 1;
    out->heap = 1;
    out->keys = code_abi_allocate(fixed + text_size);
    out->items = (char *)out->keys + (size_t)len * sizeof(double);
    out->len = len;
    char *text = (char *)out->keys + fixed;
    for (long long i = 0; i < len; i++) {
        const char *key = keys[i] ? keys[i] : "";
        if (!keys_are_static) {
            size_t size = strlen(key) + 1;
            key = memcpy(text, key, size);
            text += size;
        }
        out->keys[i] = key;
    }
}

CODE_ABI_API void code_retain(const CodeValue *v) {
    CodeAbiBlock *block = code_abi_block_of(v);
    if (block) block->count++;
}

/* A container that is being freed, last slot first. */
typedef struct CodeAbiDying {
    CodeAbiBlock *block;
    void *items;
    long long remaining;
    CodeValue *parent; /* the dead slot that holds the enclosing container's record */
} CodeAbiDying;

/* It needs no stack: on the way down, the record of a container is kept in the slot just left. */
#ifdef CODE_ABI_EXPORT_RELEASE
CODE_ABI_EXPORT
#else
CODE_ABI_API
#endif
void code_release(CodeValue *v) {
    CodeAbiBlock *block = code_abi_block_of(v);
    if (!block || --block->count > 0) return;
    CodeAbiDying dying = {block, v->items, v->tag != CODE_STR && v->items ? v->len : 0, NULL};
    for (;;) {
        while (dying.remaining > 0) {
            CodeValue *slot = code_slot_at(dying.items, --dying.remaining);
            block = code_abi_block_of(slot);
            if (!block || --block->count > 0) continue;
            CodeAbiDying child = {block, slot->items, slot->tag == CODE_STR ? 0 : slot->len, slot};
            memcpy(slot, &dying, sizeof dying);
            dying = child;
        }
        code_abi_free(dying.block);
        if (!dying.parent) return;
        memcpy(&dying, dying.parent, sizeof dying);
    }
}

/* The new value is complete before the old one goes, since it may have been made from its parts. */
static inline void code_abi_assign(CodeValue *out, const CodeValue *fresh) {
    if (out->heap) code_release(out);
    *out = *fresh;
}

CODE_ABI_API void code_copy(CodeValue *out, const CodeValue *src) {
    CodeValue fresh = *src;
    code_retain(&fresh);
    code_abi_assign(out, &fresh);
}

static inline CodeValue *code_abi_replace(CodeValue *out, CodeTag tag) {
    if (out->heap) code_release(out);
    code_abi_reset(out, tag);
    return out;
}

CODE_ABI_API void code_number(CodeValue *out, double n) {
    code_abi_replace(out, CODE_NUMBER)->number = n;
}

CODE_ABI_API void code_bool(CodeValue *out, int b) {
    code_abi_replace(out, CODE_BOOL)->boolean = b != 0;
}

CODE_ABI_API void code_null(CodeValue *out) {
    code_abi_replace(out, CODE_NULL);
}

CODE_ABI_API void code_str(CodeValue *out, const char *s) {
    code_abi_replace(out, CODE_STR)->str = s;
}

CODE_ABI_API void code_str_owned(CodeValue *out, const char *s) {
    CodeValue fresh;
    code_abi_new_string(&fresh, s ? s : "", s ? strlen(s) : 0);
    code_abi_assign(out, &fresh);
}

static inline void code_abi_fill(CodeValue *container, void *values) {
    for (long long i = 0; i < container->len; i++) {
        *code_slot_at(container->items, i) = *code_slot_at(values, i);
        code_retain(code_slot_at(values, i));
    }
}

CODE_ABI_API void code_array(CodeValue *out, void *items, long long len) {
    CodeValue fresh;
    code_abi_new_array(&fresh, len);
    code_abi_fill(&fresh, items);
    code_abi_assign(out, &fresh);
}

CODE_ABI_API void code_array_reserve(CodeValue *array, long long room) {
    CodeAbiBlock *block = code_abi_block_of(array);
    if (array->tag != CODE_ARRAY || room < array->len || (block ? block->count > 1 : array->len))
        code_runtime_error("code_array_reserve needs an Array that nothing else holds");
    size_t bytes = code_abi_bytes_for(room, CODE_VALUE_SLOT_SIZE);
    array->heap = 1;
    array->items = block
                       ? (CodeAbiBlock *)code_abi_checked(realloc(block, sizeof *block + bytes)) + 1
                       : code_abi_allocate(bytes);
}

CODE_ABI_API void code_object(CodeValue *out, const char **keys, void *values, long long len) {
    CodeValue fresh;
    code_abi_new_object(&fresh, keys, len, false);
    code_abi_fill(&fresh, values);
    code_abi_assign(out, &fresh);
}

CODE_ABI_API void code_make_exception(CodeValue *out, const char *source, const char *message,
                                      const CodeValue *inner) {
    const char *keys[] = {"_class", "source", "message", "innerException"};
    CodeValue fresh;
    code_abi_new_object(&fresh, keys, 4, false);
    for (int i = 0; i < 4; i++) code_abi_reset(code_slot_at(fresh.items, i), CODE_NULL);
    code_str(code_slot_at(fresh.items, 0), "Exception");
    code_str_owned(code_slot_at(fresh.items, 1), source);
    code_str_owned(code_slot_at(fresh.items, 2), message);
    if (inner) code_copy(code_slot_at(fresh.items, 3), inner);
    code_abi_assign(out, &fresh);
}

CODE_ABI_API int code_is_particle(const CodeValue *a, const char *name) {
    if (a->tag != CODE_OBJECT) return 0;
    for (long long i = 0; i < a->len; i++) {
        if (strcmp(a->keys[i], "_class") != 0) continue;
        const CodeValue *class_name = code_slot_at(a->items, i);
        return class_name->tag == CODE_STR && strcmp(class_name->str, name) == 0;
    }
    return 0;
}

CODE_ABI_API _Noreturn void code_runtime_error(const char *message) {
    fflush(stdout);
    fprintf(stderr, "error: %s\n", message);
    exit(1);
}

static inline void code_abi_report_leaks(long long blocks) {
    if (blocks <= 0) return;
    char message[64];
    snprintf(message, sizeof message, "%lld heap block(s) leaked", blocks);
    code_runtime_error(message);
}

CODE_ABI_API void code_check_leaks(void) {
    if (getenv("CODE_CHECK_LEAKS")) code_abi_report_leaks(atomic_load(&code_abi_live_blocks));
}
