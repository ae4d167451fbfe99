/* Push { value } pushes its value at once. LastReply answers Reply { value }, the text of what the
 * program last answered to a push. */
#include "code_module.h"

#include <stdlib.h>

static void *queue;
static CodeEmitFn emit;
static char *reply;
static long long capacity;

void code_module_set_inbound(void *new_queue, CodeEmitFn new_emit) {
    queue = new_queue;
    emit = new_emit;
}

void code_module_inbound_reply(const CodeValue *particle, const CodeValue *result) {
    (void)particle;
    while (!reply || code_json_write(result, reply, capacity) < 0) {
        capacity = 2 * capacity + 256;
        reply = realloc(reply, (size_t)capacity);
        if (!reply) abort();
    }
}

static void push(CodeValue *out, const CodeValue *particle) {
    emit(queue, code_get(particle, "value"));
    code_null(out);
}

static void last_reply(CodeValue *out, const CodeValue *particle) {
    (void)particle;
    code_result(out, "Reply");
    code_set_text(out, "value", reply ? reply : "");
}

CODE_MODULE({"Push", push}, {"LastReply", last_reply})
