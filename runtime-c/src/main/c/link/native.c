/* Links to native code, whether a .so or an archive: emits, pushes and replies, all as copies. */
#include "links.h"

#include <stdio.h>
#include <stdio_ext.h>

/* Foreign code writes through stdio and a program does not, so each flushes before the other's
 * turn. */
static inline void before_foreign_code(void) {
    code_rt_output_flush();
}

static inline void after_foreign_code(void) {
    if (__fpending(stdout)) fflush(stdout);
}

static inline CodeRtValue generation1_dispatch(CodeRtLink *link, const CodeValue *question) {
    CodeValue answer = {0};
    const CodeHostModule *supplied = link->supplied.dispatch ? &link->supplied : NULL;
    if (supplied) {
        supplied->dispatch(supplied->ctx, &answer, question);
    } else {
        link->exports.dispatch(&answer, question);
    }
    after_foreign_code();
    CodeRtValue value = wire_decode_answer(&answer);
    if (supplied) {
        supplied->release(supplied->ctx, &answer);
    } else {
        link->exports.release_value(&answer);
    }
    return value;
}

/* The answer may borrow from the particle, which therefore goes last. */
static CodeRtValue native_emit(CodeRtLink *link, CodeRtValue particle) {
    CodeValue question;
    if (!wire_encode(&question, particle)) return code_rt_take_pending();
    before_foreign_code();
    CodeRtValue answer = is_generation2(link) ? generation2_dispatch(link, &question)
                                              : generation1_dispatch(link, &question);
    code_release(&question);
    return answer;
}

typedef struct NativePush {
    CodeRtMessage message;
    CodeValue particle;
    CodeInboundReplyFn reply; /* set when it is delivered, like what follows */
    bool is_generation2;
} NativePush;

static CodeRtValue pushed_particle(CodeRtMessage *message) {
    return wire_decode_answer(&((NativePush *)message)->particle);
}

static void finish_push(CodeRtMessage *message, CodeRtValue answer) {
    NativePush *push = (NativePush *)message;
    if (push->reply && answer != CODE_RT_ABSENT) {
        CodeValue result;
        wire_encode_answer(&result, answer);
        before_foreign_code();
        if (push->is_generation2) {
            generation2_reply(push->reply, &push->particle, &result);
        } else {
            push->reply(&push->particle, &result);
        }
        after_foreign_code();
        code_release(&result);
    }
    code_release(&push->particle);
    free(push);
}

static CodeRtMessage *copy_push(void *value) {
    NativePush *push = code_rt_calloc(1, sizeof *push);
    push->message = (CodeRtMessage){pushed_particle, finish_push};
    code_abi_clone(&push->particle, *(const CodeValue **)value);
    return &push->message;
}

/* The CodeEmitFn that modules are given. */
static void push_from_module(void *queue, const CodeValue *value) {
    if (queue && value) queue_post((uintptr_t)queue, copy_push, &value, true);
}

/* Gives a message that was taken from a link's queue its answer, and frees it. */
static void finish_message(const CodeRtLink *link, CodeRtMessage *message, CodeRtValue answer) {
    if (link->exports.inbound_reply) {
        ((NativePush *)message)->reply = link->exports.inbound_reply;
        ((NativePush *)message)->is_generation2 = is_generation2(link);
    }
    message->finish(message, answer);
}

static const CodeVarList *native_vars(CodeRtLink *link) {
    const CodeVarList *vars = link->exports.vars ? link->exports.vars() : NULL;
    return vars && is_generation2(link) ? generation2_vars(link, vars) : vars;
}

static bool native_serving(CodeRtLink *link) {
    return link->exports.serving && link->exports.serving();
}

static void wake_for_library(void *context) {
    (void)context;
    queue_wake();
}

/* Gives a library its turn to deliver its own pushes. */
static void native_drain(const CodeRtLink *link) {
    before_foreign_code();
    link->exports.drain();
    after_foreign_code();
}

static void native_open(CodeRtLink *link, const LinkKind *kind) {
    link->kind = kind;
    if (!link->exports.set_inbound) return;
    link->instance.queue = queue_open(true);
    link->exports.set_inbound((void *)link->instance.queue,
                              is_generation2(link) ? generation2_push : push_from_module);
    after_foreign_code();
}

static const CodeVarList *archive_vars(CodeRtLink *link) {
    return link->vars = native_vars(link);
}

/* An archive is part of the artifact, so any thread that it starts runs the artifact's code. */
static void archive_close(CodeRtLink *link) {
    queue_close(link->instance.queue);
    if (ENTRY_IS_LIBRARY && (link->instance.queue || link->exports.drain) &&
        code_rt_image_has_company())
        links.must_stay_loaded = true;
}

static const LinkKind archive_kind = {native_emit, archive_vars, native_serving, archive_close};

bool code_rt_open_archive(CodeRtLink *link, const CodeRtLinkRow *row) {
    /* The compiler has checked an archive's symbols, but not those of a C file. */
    const CodeRtExports *exports = row->exports;
    if (!exports->abi_version || !exports->dispatch) {
        code_rt_fail("native module '%s' missing '%s'", row->path,
                     exports->abi_version ? "code_module_dispatch" : "code_module_abi_version");
        return false;
    }
    before_foreign_code();
    uint32_t version = exports->abi_version();
    if (version != CODE_ABI_VERSION) {
        code_rt_fail(CODE_RT_WRONG_VERSION, row->path, version, CODE_ABI_VERSION);
        return false;
    }
    link->exports = *exports;
    link->exports.release_value = code_release;
    native_open(link, &archive_kind);
    return true;
}
