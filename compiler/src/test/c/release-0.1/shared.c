/* A `.so` of release 0.1, with the entry points of a library built from Code. Its values are in
 * blocks of its own, which only its own code_release can free. */
#include "abi.h"

#include <stdlib.h>
#include <string.h>

#define ENTRY(name) code_module_##name

static const Host *host;
static void *host_context;

static void answer(Value *out, const Value *v) {
    *out = *v;
    out->heap = v->tag == STR || v->tag >= ARRAY;
    if (v->tag == STR) out->str = strdup(v->str);
    if (v->tag < ARRAY) return;
    Slot *parts = out->items = calloc((size_t)v->len + 1, sizeof(Slot));
    out->keys = calloc((size_t)v->len + 1, sizeof(char *));
    for (long long i = 0; i < v->len; i++) {
        answer(&parts[i].value, &((Slot *)v->items)[i].value);
        if (v->tag == OBJECT) out->keys[i] = strdup(v->keys[i]);
    }
}

void code_release(Value *v) {
    if (v->tag == STR) free((char *)v->str);
    if (v->tag < ARRAY) return;
    for (long long i = 0; i < v->len; i++) {
        code_release(&((Slot *)v->items)[i].value);
        free((char *)v->keys[i]);
    }
    free(v->items);
    free(v->keys);
}

#include "answers.h"

void ENTRY(set_host_v2)(const Host *new_host, void *context) {
    host = new_host;
    host_context = context;
}

void ENTRY(set_host)(const Host *new_host, void *context) {
    ENTRY(set_host_v2)(new_host, context);
}

void ENTRY(drain)(void) {}

void ENTRY(release)(void) {}

static void ask_the_host(Value *out, const Value *particle) {
    HostModule module = {0};
    Value reply = {0};
    if (host->resolve(host_context, "env", &module) != 1) abort();
    module.dispatch(module.context, &reply, &PARTICLE("Get", *field(particle, "value")));
    answer(out, &reply);
    module.release(module.context, &reply);
}

void ENTRY(dispatch)(Value *out, const Value *particle) {
    if (is(particle, "Ask"))
        ask_the_host(out, particle);
    else
        dispatch_common(out, particle);
}
