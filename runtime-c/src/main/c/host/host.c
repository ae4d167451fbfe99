/* code_host.h. It is archived beside runtime.c, but uses only the header's functions, so a host may
 * just as well bring its own copy of those. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "../code_host.h"

#include "../abi/supplied.h"
#include "../abi/clone.h"
#include "../link/image.h"

#include <math.h>

struct CodeLibrary {
    CodeRtImage image;
    CodeRtExports exports;
};

/* Hands the message, which may be NULL, to a caller that wants it. */
static void report(char **error, char *message) {
    if (error) {
        *error = message;
    } else {
        free(message);
    }
}

/* Opening and closing hold locks and descriptors, so a thread's cancellation waits for them. */
CodeLibrary *code_host_open(const char *path, char **error) {
    int cancellation = code_rt_hold_cancellation();
    CodeLibrary *library = code_abi_checked(malloc(sizeof *library));
    char *with_slash = code_rt_image_path(path);
    char *message =
        code_rt_image_load(&library->image, &library->exports, with_slash, CODE_ABI_VERSION);
    free(with_slash);
    if (message) {
        free(library);
        library = NULL;
    }
    report(error, message);
    code_rt_release_cancellation(cancellation);
    return library;
}

/* A Code library answers null to what is not a particle, unless it did not start. Any other module
 * has no top level, and need not expect such a question. */
int code_host_start(CodeLibrary *library, char **error) {
    CodeValue nothing = {.tag = CODE_NULL}, answer = nothing;
    if (library->exports.set_host) code_host_dispatch(library, &answer, &nothing);
    bool failed = code_is_particle(&answer, "Exception");
    const char *message = "did not start";
    for (long long i = 0; failed && i < answer.len; i++) {
        const CodeValue *field = code_slot_at(answer.items, i);
        if (strcmp(answer.keys[i], "message") == 0 && field->tag == CODE_STR) message = field->str;
    }
    report(error, failed ? code_rt_image_text("%s", message) : NULL);
    code_release(&answer);
    return !failed;
}

void code_host_dispatch(CodeLibrary *library, CodeValue *out, const CodeValue *particle) {
    CodeValue answer = {0}, copy;
    library->exports.dispatch(&answer, particle);
    code_abi_clone(&copy, &answer);
    library->exports.release_value(&answer);
    code_move(out, &copy);
}

/* JSON has no infinity and no NaN. v shares nothing, so it is changed in place. */
static void nullify_non_finite(CodeValue *v) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    while (v) {
        if (v->tag == CODE_NUMBER && !isfinite(v->number)) code_abi_reset(v, CODE_NULL);
        if (code_abi_is_container(v)) code_abi_walk_enter(&walk, v);
        CodeAbiFrame *frame = code_abi_walk_resume(&walk);
        v = frame ? code_abi_walk_next(frame) : NULL;
    }
    code_abi_walk_end(&walk);
}

/* A String by itself would be written without its quotes, so v is written as [v] and unwrapped. */
static char *json_of(CodeValue *v) {
    CodeValue list = {.tag = CODE_ARRAY, .items = v, .len = 1};
    for (size_t capacity = 256;; capacity *= 4) {
        char *text = code_abi_checked(malloc(capacity));
        long long size = code_json_write(&list, text, (long long)capacity);
        if (size >= 0) {
            text[size - 1] = '\0';
            return memmove(text, text + 1, (size_t)size - 1);
        }
        free(text);
    }
}

char *code_host_dispatch_json(CodeLibrary *library, const char *json) {
    CodeValue value = {0};
    if (!json || !code_json_read(json, (long long)strlen(json), &value)) return NULL;
    code_host_dispatch(library, &value, &value);
    nullify_non_finite(&value);
    char *text = json_of(&value);
    code_release(&value);
    return text;
}

int code_host_drain(CodeLibrary *library) {
    if (library->exports.drain) library->exports.drain();
    return library->exports.serving && library->exports.serving();
}

CodeFunction code_host_function(CodeLibrary *library, const char *name) {
    CodeFunction function;
    code_rt_image_find(&library->image, name, &function);
    return function;
}

void code_host_close(CodeLibrary *library) {
    if (!library) return;
    int cancellation = code_rt_hold_cancellation();
    if (library->exports.release) library->exports.release();
    code_rt_image_unload(&library->image, &library->exports);
    free(library);
    code_rt_release_cancellation(cancellation);
}
