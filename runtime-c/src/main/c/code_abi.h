/* The native module ABI of the Code language, version 1.
 *
 * A module answers particles. As a `.so` it carries its own copy of the functions below, most
 * simply by including runtime.c, and exports:
 *
 *     uint32_t code_module_abi_version(void);      returns CODE_ABI_VERSION
 *     void code_module_dispatch(CodeValue *out, const CodeValue *particle);
 *     void code_release(CodeValue *v);             frees what dispatch wrote
 *
 * and any of:
 *
 *     const CodeVarList *code_module_vars(void);   the fields of the link's alias
 *     void code_module_set_inbound(void *queue, CodeEmitFn emit);   lets it push particles
 *     void code_module_inbound_reply(const CodeValue *particle, const CodeValue *result);
 *     int code_module_serving(void);               non-zero keeps the program waiting
 *     void code_module_release(void);              the last call before it is unloaded
 *     void code_module_drain(void);                its turn to deliver its own pushes
 *
 * Values are copied across that boundary, and each side frees only what it made. What a module is
 * passed is valid until it returns.
 *
 * As a `.a` it shares the program's copy of the functions, so it defines no code_release, and it
 * may retain what it is passed. Its entry points start with a prefix of its own, as in
 * geo_code_module_dispatch. It has no `release`. */
#ifndef CODE_ABI_H
#define CODE_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CODE_ABI_VERSION 1

typedef enum { CODE_NUMBER, CODE_STR, CODE_BOOL, CODE_NULL, CODE_ARRAY, CODE_OBJECT } CodeTag;

/* Only the fields that belong to the tag mean anything. Zero bytes are the Number 0. */
typedef struct CodeValue {
    CodeTag tag;
    int heap; /* 1 if this value holds a reference to a counted block */
    double number;
    const char *str; /* UTF-8 */
    int boolean;
    void *items;       /* an Array's elements or an Object's values: use code_slot_at */
    const char **keys; /* an Object's keys, an ordinary array */
    long long len;     /* of `items` */
} CodeValue;

/* The distance between values in a buffer. It is more than sizeof(CodeValue). */
#define CODE_VALUE_SLOT_SIZE 80

static inline CodeValue *code_slot_at(void *base, long long index) {
    return (CodeValue *)(void *)((char *)base + index * CODE_VALUE_SLOT_SIZE);
}

/* Queues a copy of `value` for the program's handlers. Any thread may call it. */
typedef void (*CodeEmitFn)(void *queue, const CodeValue *value);

/* Is told what the program answered to a push: null if no handler took it. */
typedef void (*CodeInboundReplyFn)(const CodeValue *particle, const CodeValue *result);

/* The most pushes that wait in one queue. One more drops the oldest. */
#define CODE_INBOUND_CAPACITY 256

/* Exported values. They stay the module's, and stay valid as long as it is loaded. */
typedef struct CodeVarList {
    long long count;
    const char **names;
    CodeValue *values; /* use code_slot_at */
} CodeVarList;

/* A module that a host supplies to its guest. `vars` and `serving` may be NULL. `ctx` is a handle
 * that the guest only passes back. */
typedef struct CodeHostModule {
    void (*dispatch)(void *ctx, CodeValue *out, const CodeValue *particle);
    void (*release)(void *ctx, CodeValue *v);
    const CodeVarList *(*vars)(void *ctx);
    int (*serving)(void *ctx);
    void *ctx;
} CodeHostModule;

typedef struct CodeHostVtable {
    /* Is asked for each module that the guest links. It fills *out and returns 1, or returns 0 and
     * the link fails. Under code_module_set_host_v2, 2 lets the guest open the module itself. */
    int (*resolve)(void *host_ctx, const char *ref, CodeHostModule *out);
    /* Read only by code_module_set_host_v2, and may be NULL. It is called, on any thread, when the
     * guest has work for code_module_drain. */
    void (*wake)(void *host_ctx);
} CodeHostVtable;

/* Every shared library built from Code exports both. A host calls one before anything else. */
void code_module_set_host(const CodeHostVtable *host, void *host_ctx);
void code_module_set_host_v2(const CodeHostVtable *host, void *host_ctx);

/* Every shared library built from Code exports these too, and an archive has them with its prefix.
 * The particle and its answer are JSON in UTF-8, where a class is "_class". Text that is not JSON
 * answers an Exception, so the result is never NULL. It goes to code_module_free. */
char *code_module_dispatch_json(const char *particle);
void code_module_free(char *answer);

/* A function that writes *out releases what was there, so *out must be zeroed or valid. Its other
 * arguments may be parts of *out. None of these functions can fail, and any thread may call them on
 * values of its own. */
void code_number(CodeValue *out, double n);
void code_bool(CodeValue *out, int b);
void code_null(CodeValue *out);

/* code_str keeps the pointer, so `s` must outlive the value; code_str_owned copies the text. */
void code_str(CodeValue *out, const char *s);
void code_str_owned(CodeValue *out, const char *s);

/* Both retain the values, which the caller must still release. The keys' text is copied. */
void code_array(CodeValue *out, void *items, long long len);
void code_object(CodeValue *out, const char **keys, void *values, long long len);

/* Gives an Array that nothing else holds room for `room` elements, which is at least its length.
 * They may move. The caller writes further slots in place, and adds to `len`. */
void code_array_reserve(CodeValue *array, long long room);

/* Exception { source, message, innerException }, which is how a module says that it could not do
 * its work. It copies the texts and retains `inner`, which may be NULL. */
void code_make_exception(CodeValue *out, const char *source, const char *message,
                         const CodeValue *inner);

/* code_copy shares src's block; code_move takes over src's reference and zeroes src. */
void code_copy(CodeValue *out, const CodeValue *src);
void code_move(CodeValue *out, CodeValue *src);

/* code_release leaves *v as it was: zero it before it is written or released again. */
void code_retain(const CodeValue *v);
void code_release(CodeValue *v);

int code_values_equal(const CodeValue *a, const CodeValue *b);
int code_is_particle(const CodeValue *a, const char *name);

/* Writes v as interpolation does, with a NUL, and returns the length; -1 if it is not below cap. */
long long code_json_write(const CodeValue *v, char *out, long long cap);

/* Returns 1 and the value, or 0 with *out untouched. */
int code_json_read(const char *text, long long len, CodeValue *out);

/* With CODE_CHECK_LEAKS set, ends the process if this copy of the runtime has blocks in use. */
void code_check_leaks(void);

/* Ends the whole process with a message. A module answers an Exception instead. */
#ifdef __cplusplus
[[noreturn]] void code_runtime_error(const char *message);
#else
_Noreturn void code_runtime_error(const char *message);
#endif

#ifdef __cplusplus
/* Declared so that a module's definitions have C linkage. */
uint32_t code_module_abi_version(void);
void code_module_dispatch(CodeValue *out, const CodeValue *particle);
const CodeVarList *code_module_vars(void);
void code_module_set_inbound(void *queue, CodeEmitFn emit);
void code_module_inbound_reply(const CodeValue *particle, const CodeValue *result);
int code_module_serving(void);
void code_module_release(void);
void code_module_drain(void);
}
#define CODE_ABI_ASSERT(condition) static_assert(condition, "the layout of the ABI")
#else
#define CODE_ABI_ASSERT(condition) _Static_assert(condition, "the layout of the ABI")
#endif

/* Compiled modules depend on these; a flag such as -fshort-enums or -m32 must not change them.
 * WebAssembly has its own layout, and no modules but those that are linked in. */
#ifndef __wasm__
CODE_ABI_ASSERT(sizeof(CodeTag) == 4 && sizeof(CodeValue) == 56);
CODE_ABI_ASSERT(offsetof(CodeValue, heap) == 4 && offsetof(CodeValue, number) == 8);
CODE_ABI_ASSERT(offsetof(CodeValue, str) == 16 && offsetof(CodeValue, boolean) == 24);
CODE_ABI_ASSERT(offsetof(CodeValue, items) == 32 && offsetof(CodeValue, keys) == 40);
CODE_ABI_ASSERT(offsetof(CodeValue, len) == 48);
CODE_ABI_ASSERT(sizeof(CodeVarList) == 24 && offsetof(CodeVarList, values) == 16);
CODE_ABI_ASSERT(sizeof(CodeHostModule) == 40 && offsetof(CodeHostModule, ctx) == 32);
CODE_ABI_ASSERT(offsetof(CodeHostVtable, wake) == 8);
#endif
#undef CODE_ABI_ASSERT

#endif
