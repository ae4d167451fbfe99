/* A module of ABI generation 2. It includes none of our headers, so that it checks the layout. */
#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#ifndef VERSION
#define VERSION 2
#endif

enum { NUMBER, STRING, BOOLEAN, NOTHING, ARRAY, OBJECT };

typedef struct List List;

typedef struct Value {
    int tag, heap;
    union {
        double number;
        const char *text;
        int boolean[2]; /* the second is stale */
        List *list;
    };
} Value;

struct List {
    long long len;
    const char **keys;
    Value slots[2]; /* or as many as `len` */
};

typedef struct Vars {
    long long count;
    const char **names;
    Value *values;
} Vars;

typedef struct StandIn {
    void (*dispatch)(void *context, Value *out, const Value *particle);
    void (*release)(void *context, Value *v);
    const Vars *(*vars)(void *context);
    int (*serving)(void *context);
    void *context;
} StandIn;

typedef struct Host {
    int (*resolve)(void *context, const char *reference, StandIn *out);
} Host;

static_assert(sizeof(Value) == 16 && offsetof(List, slots) == 16, "generation 2");

static void *queue, *host_context;
static void (*emit)(void *queue, const Value *value);
static const Host *host;
static StandIn stand_in;
static int holds_lent_answer;
static double reply_sum;

static List pair = {2, NULL, {{NUMBER, .number = 1.5}, {STRING, .text = "é"}}};
static List flags = {
    2, (const char *[]){"no", "empty"}, {{BOOLEAN, .boolean = {0, -1}}, {OBJECT, .list = NULL}}};

static const Value *slot(const Value *container, long long index) {
    return (const Value *)((const char *)container->list + 16) + index;
}

static const Value *field(const Value *object, const char *name) {
    assert(object->tag == OBJECT && object->heap == 0);
    for (long long i = 0; i < object->list->len; i++)
        if (strcmp(object->list->keys[i], name) == 0) return slot(object, i);
    abort();
}

static int is_class(const Value *particle, const char *name) {
    return strcmp(field(particle, "_class")->text, name) == 0;
}

unsigned code_module_abi_version(void) {
    return VERSION;
}

const Vars *code_module_vars(void) {
    static Value values[] = {{ARRAY, .list = &pair}, {OBJECT, .list = &flags}};
    static const char *names[] = {"pair", "flags"};
    static const Vars vars = {2, names, values};
    return &vars;
}

void code_module_set_inbound(void *new_queue, void (*new_emit)(void *, const Value *)) {
    queue = new_queue;
    emit = new_emit;
}

void code_module_inbound_reply(const Value *particle, const Value *result) {
    reply_sum += field(particle, "n")->number + field(result, "n")->number;
}

void code_module_set_host(const Host *new_host, void *context) {
    host = new_host;
    host_context = context;
}

void code_module_set_base(void) {
    abort();
}

void code_release(Value *v) {
    if (holds_lent_answer) stand_in.release(stand_in.context, v);
    holds_lent_answer = 0;
}

static Value flawed(const char *flaw) {
    static List negative = {.len = -1}, keyless = {.len = 1};
    static List loop = {1, NULL, {{ARRAY, .list = &loop}}};
    if (strcmp(flaw, "tag") == 0) return (Value){.tag = 9};
    if (strcmp(flaw, "text") == 0) return (Value){STRING, .text = NULL};
    if (strcmp(flaw, "length") == 0) return (Value){ARRAY, .list = &negative};
    if (strcmp(flaw, "keys") == 0) return (Value){OBJECT, .list = &keyless};
    return loop.slots[0];
}

void code_module_dispatch(Value *out, const Value *particle) {
    *out = (Value){.tag = NOTHING};
    if (is_class(particle, "Echo")) *out = *field(particle, "value");
    if (is_class(particle, "Push")) emit(queue, field(particle, "value"));
    if (is_class(particle, "Replies")) *out = (Value){NUMBER, .number = reply_sum};
    if (is_class(particle, "Flawed")) *out = flawed(field(particle, "flaw")->text);
    if (is_class(particle, "IsBare"))
        *out = (Value){BOOLEAN, .boolean = {field(particle, "value")->list == NULL, -1}};
    if (is_class(particle, "Link"))
        assert(host->resolve(host_context, field(particle, "ref")->text, &stand_in) == 1);
    if (is_class(particle, "FirstVar")) *out = stand_in.vars(stand_in.context)->values[0];
    if (is_class(particle, "Forward")) {
        stand_in.dispatch(stand_in.context, out, field(particle, "particle"));
        holds_lent_answer = 1;
    }
}
