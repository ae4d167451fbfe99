/* A deep copy of a wire value. The code_abi_new functions must have been defined. */
#ifndef CODE_ABI_CLONE_H
#define CODE_ABI_CLONE_H

#include "walk.h"

#include <stdio.h>

static inline void code_abi_clone_one(CodeAbiWalk *walk, CodeValue *out, const CodeValue *v) {
    if (v->tag == CODE_STR) {
        code_abi_new_string(out, v->str, strlen(v->str));
    } else if (code_abi_is_container(v)) {
        if (v->tag == CODE_ARRAY) {
            code_abi_new_array(out, v->len);
        } else {
            code_abi_new_object(out, v->keys, v->len, false);
        }
        code_abi_walk_enter(walk, v)->partner.pointer = out->items;
    } else {
        code_abi_reset(out, v->tag);
        if (v->tag == CODE_NUMBER) out->number = v->number;
        if (v->tag == CODE_BOOL) out->boolean = v->boolean != 0;
    }
}

/* Overwrites *out with a value that shares nothing with v; or, if v is malformed, with an Exception
 * that says so. */
static inline void code_abi_clone(CodeValue *out, const CodeValue *v) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    const char *flaw;
    CodeValue *slot = out;
    while (!(flaw = code_abi_flaw(&walk, v))) {
        code_abi_clone_one(&walk, slot, v);
        CodeAbiFrame *frame = code_abi_walk_resume(&walk);
        if (!frame) break;
        slot = code_slot_at(frame->partner.pointer, frame->next);
        v = code_abi_walk_next(frame);
    }
    if (flaw) {
        /* The slots not yet written are filled, so that the copy can be released. */
        code_abi_reset(slot, CODE_NULL);
        for (CodeAbiFrame *frame; (frame = code_abi_walk_resume(&walk));)
            code_abi_reset(code_slot_at(frame->partner.pointer, frame->next++), CODE_NULL);
        char message[96];
        snprintf(message, sizeof message, CODE_ABI_MALFORMED, flaw);
        code_make_exception(out, "core", message, NULL);
    }
    code_abi_walk_end(&walk);
}

#endif
