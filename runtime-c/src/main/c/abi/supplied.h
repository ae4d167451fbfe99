/* The three code_abi_new functions of values.c, for code that must make its values through someone
 * else's copy of the header's functions. */
#ifndef CODE_ABI_SUPPLIED_H
#define CODE_ABI_SUPPLIED_H

#include "base.h"

static inline void code_abi_new_string(CodeValue *out, const char *text, size_t size) {
    (void)size;
    code_abi_reset(out, CODE_NULL);
    code_str_owned(out, text);
}

/* An Object if there are keys, and otherwise an Array; of zeros, which own nothing. */
static inline void code_abi_new_container(CodeValue *out, const char **keys, long long len) {
    enum { FEW = 16 };
    static CodeValue few[FEW * CODE_VALUE_SLOT_SIZE / sizeof(CodeValue) + 1];
    void *zeros = len <= FEW ? few : code_abi_checked(calloc((size_t)len, CODE_VALUE_SLOT_SIZE));
    code_abi_reset(out, CODE_NULL);
    if (keys) {
        code_object(out, keys, zeros, len);
    } else {
        code_array(out, zeros, len);
    }
    if (len > FEW) free(zeros);
}

static inline void code_abi_new_array(CodeValue *out, long long len) {
    code_abi_new_container(out, NULL, len);
}

static inline void code_abi_new_object(CodeValue *out, const char **keys, long long len,
                                       bool keys_are_static) {
    (void)keys_are_static;
    const char *no_keys[] = {""};
    code_abi_new_container(out, len > 0 ? keys : no_keys, len);
}

#endif
