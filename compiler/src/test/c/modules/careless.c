/* A module that does not say it is serving, yet leaves a thread that pushes and a key's destructor.
 */
#include "fields.h"

#include <pthread.h>
#include <time.h>

static void *queue;
static CodeEmitFn emit;
static pthread_key_t key;
static double starts;

uint32_t code_module_abi_version(void) {
    return CODE_ABI_VERSION;
}

void code_release(CodeValue *v) {
    (void)v;
}

void code_module_set_inbound(void *new_queue, CodeEmitFn new_emit) {
    queue = new_queue;
    emit = new_emit;
}

static void *linger(void *unused) {
    pthread_setspecific(key, &key);
    for (int i = 0; i < 20; i++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        emit(queue, &PARTICLE("Late", "text", TEXT("in the module's own memory")));
    }
    return unused;
}

static void forget(void *value) {
    (void)value;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    (void)particle;
    pthread_t thread;
    CHECK(!pthread_key_create(&key, forget) && !pthread_create(&thread, NULL, linger, NULL));
    pthread_detach(thread);
    *out = NUMBER(++starts);
}
