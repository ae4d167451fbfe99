/* A signal handler may not take the queue's lock, so it only counts and posts a semaphore, and a
 * thread does the pushing, with one push of each signal in the queue at a time. The state is static
 * because a signal belongs to the whole process, and its handler is given no argument that could
 * lead anywhere else. */
#define _GNU_SOURCE
#include "signals.h"

#include "../support/ascii.h"
#include "../support/system.h"

#include <errno.h>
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
    atomic_size_t raised[CODE_RT_SIGNALS]; /* and not yet pushed */
    atomic_bool queued[CODE_RT_SIGNALS];
    sem_t stirred;
    pthread_t thread;     /* runs while there is a claim */
    pthread_mutex_t lock; /* guards what follows, for that thread */
    Claim claims[CODE_RT_SIGNALS];
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

typedef struct Arrival {
    CodeRtMessage message;
    size_t signal;
    const CodeRtValue *particle;
} Arrival;

static CodeRtValue arrival_particle(CodeRtMessage *message) {
    const Arrival *arrival = (Arrival *)message;
    watch.queued[arrival->signal] = false;
    if (watch.raised[arrival->signal] > 0) sem_post(&watch.stirred);
    return code_rt_retain(*arrival->particle);
}

static void finish_arrival(CodeRtMessage *message, CodeRtValue answer) {
    if (answer == CODE_RT_ABSENT) watch.queued[((Arrival *)message)->signal] = false;
    free(message);
}

static void on_signal(int number) {
    int error = errno;
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++)
        if (known[i].number == number) watch.raised[i]++;
    sem_post(&watch.stirred);
    errno = error;
}

static bool any_claim(void) {
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++)
        if (watch.claims[i].instance) return true;
    return false;
}

static void push_if_raised(size_t signal) {
    const Claim *claim = &watch.claims[signal];
    if (watch.raised[signal] == 0 || atomic_exchange(&watch.queued[signal], true)) return;
    watch.raised[signal]--;
    Arrival *arrival = code_rt_realloc(NULL, sizeof *arrival);
    *arrival = (Arrival){.message = {.particle = arrival_particle, .finish = finish_arrival},
                         .signal = signal,
                         .particle = claim->particle};
    code_rt_post(claim->instance, &arrival->message);
}

/* The thread also takes the claimed signals, in case the program was started with them blocked. */
static void *push_signals(void *unused) {
    for (bool needed = true; needed;) {
        sem_wait(&watch.stirred);
        sigset_t blocked;
        sigfillset(&blocked);
        pthread_mutex_lock(&watch.lock);
        for (size_t i = 0; i < CODE_RT_SIGNALS; i++) {
            if (!watch.claims[i].instance) continue;
            sigdelset(&blocked, known[i].number);
            push_if_raised(i);
        }
        needed = any_claim();
        pthread_mutex_unlock(&watch.lock);
        pthread_sigmask(SIG_SETMASK, &blocked, NULL);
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
        sem_post(&watch.stirred);
    }
    pthread_mutex_unlock(&watch.lock);
    if (error) code_rt_fail("cannot start a thread: %s", strerror(error));
    return !error;
}

bool code_rt_signals_await_delivery(const CodeRtInstance *instance) {
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++)
        if (watch.claims[i].instance == instance && (watch.raised[i] > 0 || watch.queued[i]))
            return true;
    return false;
}

void code_rt_signals_give_up(CodeRtInstance *instance) {
    if (!any_claim()) return;
    pthread_mutex_lock(&watch.lock);
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++) {
        if (watch.claims[i].instance != instance) continue;
        sigaction(known[i].number, &watch.claims[i].before, NULL);
        watch.claims[i].instance = NULL;
        watch.raised[i] = 0;
    }
    pthread_mutex_unlock(&watch.lock);
    sem_post(&watch.stirred);
    if (any_claim()) return;
    pthread_join(watch.thread, NULL);
    sem_destroy(&watch.stirred);
}

void code_rt_signals_forget_parent(void) {
    pthread_mutex_init(&watch.lock, NULL);
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++) {
        if (watch.claims[i].instance) sigaction(known[i].number, &watch.claims[i].before, NULL);
        watch.claims[i].instance = NULL;
        watch.raised[i] = 0;
        watch.queued[i] = false;
    }
}
