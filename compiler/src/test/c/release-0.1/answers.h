/* What both kinds of module do, which is what counter.code does, and a push. They define `ENTRY`
 * for the names of their entry points, and `answer`, which copies a value to the program. */
#include <string.h>

#define TEXT(s) ((Value){.tag = STR, .str = s})
#define PARTICLE(name, field)                                                                      \
    ((Value){.tag = OBJECT,                                                                        \
             .keys = (const char *[]){"_class", "value"},                                          \
             .items = (Slot[]){{TEXT(name)}, {field}},                                             \
             .len = 2})

static void *queue;
static Emit emit;
static double total, replied;

static const Value *field(const Value *object, const char *name) {
    static const Value nothing = {.tag = NOTHING};
    for (long long i = 0; object->tag == OBJECT && i < object->len; i++)
        if (strcmp(object->keys[i], name) == 0) return &((Slot *)object->items)[i].value;
    return &nothing;
}

static int is(const Value *particle, const char *name) {
    return strcmp(field(particle, "_class")->str, name) == 0;
}

uint32_t ENTRY(abi_version)(void) {
    return 1;
}

const VarList *ENTRY(vars)(void) {
    static const char *names[] = {"name", "limit"};
    static Slot values[] = {{{.tag = STR, .str = "counter"}}, {{.number = 7}}};
    static const VarList list = {2, names, values};
    return &list;
}

void ENTRY(set_inbound)(void *new_queue, Emit new_emit) {
    queue = new_queue;
    emit = new_emit;
}

void ENTRY(inbound_reply)(const Value *particle, const Value *result) {
    if (is(particle, "Rang")) replied = field(result, "value")->number;
}

int ENTRY(serving)(void) {
    return 0;
}

static void dispatch_common(Value *out, const Value *particle) {
    const Value *value = field(particle, "value");
    if (is(particle, "Ring")) emit(queue, &PARTICLE("Rang", *value));
    if (is(particle, "Add"))
        answer(out, &PARTICLE("Total", (Value){.number = total += value->number}));
    else if (is(particle, "Echo"))
        answer(out, &PARTICLE("Echoed", *value));
    else if (is(particle, "Replied"))
        answer(out, &PARTICLE("Reply", (Value){.number = replied}));
    else
        answer(out, &(Value){.tag = NOTHING});
}
