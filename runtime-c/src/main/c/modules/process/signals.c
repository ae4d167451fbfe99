/* A signal handler may not take the queue's lock, so it only raises a flag and posts a semaphore,
 * and a thread does the pushing. The state is static because a signal belongs to the whole process,
 * and its handler is given no argument that could lead anywhere else. */
#define _GNU_SOURCE
#include "signals.h"

#include "../support/ascii.h"
#include "../support/system.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

static const struct {
    const char *name;
    int number;
} known[CODE_RT_SIGNALS] = {{"INT", SIGINT}, {"TERM", SIGTERM}, {"HUP", SIGHUP}};

typedef struct Claim {
    CodeRtInstance *instance; /* NULL while unclaimed */
    const CodeRtValue *particle;
    struct sigaction before;
} Claim;

static struct {
    atomic_bool raised[CODE_RT_SIGNALS];
    sem_t stirred;
    pthread_t thread;     /* runs while there is a claim */
    pthread_mutex_t lock; /* guards what follows, for that thread */
    Claim claims[CODE_RT_SIGNALS];
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

typedef struct Arrival {
    CodeRtMessage message;
    const CodeRtValue *particle;
} Arrival;

static CodeRtValue arrival_particle(CodeRtMessage *message) {
    return code_rt_retain(*((Arrival *)message)->particle);
}

static void finish_arrival(CodeRtMessage *message, CodeRtValue answer) {
    (void)answer;
    free(message);
}

static void on_signal(int number) {
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++)
        if (known[i].number == number) watch.raised[i] = true;
    sem_post(&watch.stirred);
}

static bool any_claim(void) {
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++)
        if (watch.claims[i].instance) return true;
    return false;
}

static void *push_signals(void *unused) {
    for (bool needed = true; needed;) {
        sem_wait(&watch.stirred);
        pthread_mutex_lock(&watch.lock);
        for (size_t i = 0; i < CODE_RT_SIGNALS; i++) {
            if (!atomic_exchange(&watch.raised[i], false) || !watch.claims[i].instance) continue;
            Arrival *arrival = code_rt_realloc(NULL, sizeof *arrival);
            *arrival = (Arrival){{arrival_particle, finish_arrival}, watch.claims[i].particle};
            code_rt_post(watch.claims[i].instance, &arrival->message);
        }
        needed = any_claim();
        pthread_mutex_unlock(&watch.lock);
    }
    return unused;
}

size_t code_rt_signal_named(const char *name, size_t size) {
    size_t signal = 0;
    while (signal < CODE_RT_SIGNALS && !code_rt_spells(name, size, known[signal].name)) signal++;
    return signal;
}

bool code_rt_signal_claim(size_t signal, CodeRtInstance *instance, const CodeRtValue *particle) {
    int error = 0;
    pthread_mutex_lock(&watch.lock);
    if (!any_claim()) {
        sem_init(&watch.stirred, 0, 0);
        error = code_rt_start_thread(&watch.thread, push_signals, NULL);
    }
    if (!error) {
        Claim *claim = &watch.claims[signal];
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        if (!claim->instance) sigaction(known[signal].number, &action, &claim->before);
        claim->instance = instance;
        claim->particle = particle;
    }
    pthread_mutex_unlock(&watch.lock);
    if (error) code_rt_fail("cannot start a thread: %s", strerror(error));
    return !error;
}

void code_rt_signals_give_up(CodeRtInstance *instance) {
    if (!any_claim()) return;
    pthread_mutex_lock(&watch.lock);
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++) {
        if (watch.claims[i].instance != instance) continue;
        sigaction(known[i].number, &watch.claims[i].before, NULL);
        watch.claims[i].instance = NULL;
    }
    pthread_mutex_unlock(&watch.lock);
    if (any_claim()) return;
    sem_post(&watch.stirred);
    pthread_join(watch.thread, NULL);
    sem_destroy(&watch.stirred);
}
