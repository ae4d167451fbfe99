/* A module that pushes, from a dispatch and from threads, and counts the replies. */
#include "runtime.c"

#include "fields.h"

#include <pthread.h>

enum { THREADS = 4 };

static void *queue;
static CodeEmitFn emit;
static CodeValue last_reply;
static int replies;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t answered = PTHREAD_COND_INITIALIZER;
static pthread_t threads[THREADS];
static int each, started, unanswered, outstanding, holding;

uint32_t code_module_abi_version(void) {
    return CODE_ABI_VERSION;
}

void code_module_set_inbound(void *new_queue, CodeEmitFn new_emit) {
    queue = new_queue;
    emit = new_emit;
    emit(NULL, &NOTHING);
    emit(queue, NULL);
    emit(queue, &PARTICLE("Hello", "n", NUMBER(0)));
}

/* It holds back rather than overflow the queue, so every push is answered. */
static void *push_ticks(void *unused) {
    for (int i = 1; i <= each; i++) {
        pthread_mutex_lock(&lock);
        while (outstanding >= CODE_INBOUND_CAPACITY / 2) pthread_cond_wait(&answered, &lock);
        outstanding++;
        pthread_mutex_unlock(&lock);
        CodeValue tick = {0};
        code_object(&tick, (const char *[]){"_class", "n"}, (Slot[]){{TEXT("Tick")}, {NUMBER(i)}},
                    2);
        emit(queue, &tick);
        code_release(&tick);
    }
    return unused;
}

void code_module_inbound_reply(const CodeValue *particle, const CodeValue *result) {
    static char json[256];
    replies++;
    code_json_write(result, json, sizeof json);
    code_str(&last_reply, json);
    if (!started || !code_is_particle(particle, "Tick")) return;
    CHECK(field(result, "n")->number == field(particle, "n")->number);
    pthread_mutex_lock(&lock);
    outstanding--;
    pthread_cond_broadcast(&answered);
    pthread_mutex_unlock(&lock);
    if (--unanswered == 0)
        while (started > 0) pthread_join(threads[--started], NULL);
}

int code_module_serving(void) {
    return unanswered > 0 || holding;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    int count = (int)field(particle, "count")->number;
    code_null(out);
    if (is_class(particle, "Push")) emit(queue, field(particle, "value"));
    if (is_class(particle, "PushFlawed")) emit(queue, &PARTICLE("Tick", "n", TEXT(NULL)));
    if (is_class(particle, "Burst"))
        for (int i = 1; i <= count; i++) emit(queue, &PARTICLE("Tick", "n", NUMBER(i)));
    if (is_class(particle, "Start")) {
        unanswered = THREADS * (each = count);
        while (started < THREADS)
            CHECK(!pthread_create(&threads[started++], NULL, push_ticks, NULL));
    }
    if (is_class(particle, "Hold")) holding = count;
    if (is_class(particle, "Replies")) code_number(out, replies);
    if (is_class(particle, "LastReply")) code_copy(out, &last_reply);
}
