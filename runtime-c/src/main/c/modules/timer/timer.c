/* The `timer` module. A thread sleeps until the earliest deadline and posts that delay. While the
 * program is behind, delays that are due stay pending. */
#define _GNU_SOURCE
#define CODE_RT_MODULE timer
#define CODE_RT_CONTRACT "../timer/timer.def"
#include "../framework/contract.h"

#include "../support/pushes.h"
#include "../support/system.h"

#include <errno.h>
#include <math.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>

/* In nanoseconds: how late the thread may be for a delay. */
enum { SLACK = 500000 };

typedef struct Delay {
    CodeRtMessage message;
    Self *timer;
    int64_t id;
    CodeRtMoment deadline;
    size_t place; /* in the heap, until it has fired */
    bool has_fired;
    CodeRtValue particle;
    struct Delay *next; /* once undelivered */
} Delay;

struct Self {
    CodeRtInstance *instance;
    int64_t last_id;
    bool started;
    /* Those handed back by a closed queue, perhaps on the thread, which may not release values. */
    Delay *_Atomic undelivered;
    pthread_t thread;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    Delay **heap; /* the pending delays, earliest first */
    size_t pending, capacity;
    void *by_id;           /* a tsearch tree of those neither delivered nor cancelled */
    size_t queued;         /* posted and not yet delivered */
    CodeRtMoment wakes_at; /* the thread, unless it is signalled */
    bool was_helped;       /* by the program, since the thread last looked */
    bool closing;
};

static int compare_ids(const void *first, const void *second) {
    const Delay *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static bool fires_before(const Delay *a, const Delay *b) {
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->id < b->id;
}

static void put(Self *self, size_t place, Delay *delay) {
    self->heap[place] = delay;
    delay->place = place;
}

/* Fills the hole at `place` with `delay`, moving it up or down until the heap is in order. */
static void settle(Self *self, size_t place, Delay *delay) {
    Delay **heap = self->heap;
    for (; place > 0 && fires_before(delay, heap[(place - 1) / 2]); place = (place - 1) / 2)
        put(self, place, heap[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < self->pending; place = child) {
        if (child + 1 < self->pending && fires_before(heap[child + 1], heap[child])) child++;
        if (!fires_before(heap[child], delay)) break;
        put(self, place, heap[child]);
    }
    put(self, place, delay);
}

static void schedule(Self *self, Delay *delay) {
    if (self->pending == self->capacity)
        self->heap = code_rt_grow_list(self->heap, NULL, &self->capacity, sizeof(Delay *));
    settle(self, self->pending++, delay);
    if (!tsearch(delay, &self->by_id, compare_ids)) code_rt_out_of_memory();
}

static void unschedule(Self *self, Delay *delay) {
    Delay *last = self->heap[--self->pending];
    if (last != delay) settle(self, delay->place, last);
}

static void forget(Self *self, Delay *delay) {
    tdelete(delay, &self->by_id, compare_ids);
}

static CodeRtValue deliver_delay(CodeRtMessage *message) {
    Delay *delay = (Delay *)message;
    Self *self = delay->timer;
    pthread_mutex_lock(&self->lock);
    forget(self, delay);
    if (self->queued-- == CODE_RT_MOST_QUEUED) pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return code_rt_retain(delay->particle);
}

static void free_delay(Delay *delay) {
    code_rt_release(delay->particle);
    free(delay);
}

static void finish_delay(CodeRtMessage *message, CodeRtValue answer) {
    Delay *delay = (Delay *)message;
    if (answer == CODE_RT_ABSENT) {
        delay->next = atomic_exchange(&delay->timer->undelivered, delay);
    } else {
        free_delay(delay);
    }
}

/* The earliest delay, unless the program is behind. */
static Delay *next_delay(const Self *self) {
    return self->pending > 0 && self->queued < CODE_RT_MOST_QUEUED ? self->heap[0] : NULL;
}

static void fire(Self *self, Delay *delay) {
    unschedule(self, delay);
    delay->has_fired = true;
    self->queued++;
    code_rt_post(self->instance, &delay->message);
}

/* While the program fires its own delays, this only looks now and then, and need not be woken. */
static void *keep_time(void *state) {
    Self *self = state;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        Delay *next = next_delay(self);
        CodeRtMoment now = code_rt_now();
        if (next && next->deadline <= now) {
            fire(self, next);
            continue;
        }
        self->wakes_at = next ? next->deadline : CODE_RT_NEVER;
        if (self->was_helped && self->wakes_at > now + SLACK) self->wakes_at = now + SLACK;
        self->was_helped = false;
        if (self->wakes_at == CODE_RT_NEVER) {
            pthread_cond_wait(&self->changed, &self->lock);
        } else {
            struct timespec deadline = code_rt_timespec(self->wakes_at);
            pthread_cond_timedwait(&self->changed, &self->lock, &deadline);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* A program that is about to sleep takes a delay that is due without the thread's help. */
static bool fire_if_due(CodeRtInstance *instance) {
    Self *self = instance->state;
    pthread_mutex_lock(&self->lock);
    Delay *next = next_delay(self);
    bool is_due = next && next->deadline <= code_rt_now();
    if (is_due) fire(self, next);
    self->was_helped |= is_due;
    pthread_mutex_unlock(&self->lock);
    return is_due;
}

HANDLE(Delay) {
    int error = self->started ? 0 : code_rt_start_thread(&self->thread, keep_time, self);
    if (error) return code_rt_fail("cannot start a thread: %s", strerror(error));
    self->started = true;
    CodeRtValue particle = code_rt_then_particle(in->then);
    if (particle == CODE_RT_FAILED) return particle;

    CodeRtValue id = code_rt_number((double)++self->last_id);
    Delay *delay = code_rt_realloc(NULL, sizeof *delay);
    *delay = (Delay){.message = {deliver_delay, finish_delay},
                     .timer = self,
                     .id = self->last_id,
                     .deadline = code_rt_after(floor(in->ms)),
                     .particle = code_rt_with_last_field_take(particle, "_delay_id", id)};
    pthread_mutex_lock(&self->lock);
    schedule(self, delay);
    if (delay->place == 0 && delay->deadline < self->wakes_at - SLACK)
        pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return id;
}

/* A delay that has fired stays in the queue, but no longer keeps the link from being unlinked. */
HANDLE(Cancel) {
    pthread_mutex_lock(&self->lock);
    Delay **found = tfind(&(Delay){.id = in->id}, &self->by_id, compare_ids);
    Delay *delay = found ? *found : NULL;
    bool stops = delay && !delay->has_fired;
    if (delay) forget(self, delay);
    if (stops) unschedule(self, delay);
    pthread_mutex_unlock(&self->lock);
    if (stops) free_delay(delay);
    return code_rt_boolean(stops);
}

HANDLE(Sleep) {
    code_rt_output_flush();
    struct timespec deadline = code_rt_timespec(code_rt_after(in->ms));
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL) == EINTR) continue;
    return CODE_RT_NULL;
}

static bool has_delays(CodeRtInstance *instance) {
    Self *self = instance->state;
    pthread_mutex_lock(&self->lock);
    bool any = self->by_id != NULL;
    pthread_mutex_unlock(&self->lock);
    return any;
}

static void open_timer(CodeRtInstance *instance) {
    Self *self = instance->state;
    self->instance = instance;
    pthread_mutex_init(&self->lock, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

static void close_timer(CodeRtInstance *instance) {
    Self *self = instance->state;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    if (self->started) pthread_join(self->thread, NULL);
    while (self->by_id) forget(self, *(Delay **)self->by_id);
    while (self->pending > 0) free_delay(self->heap[--self->pending]);
    for (Delay *delay = self->undelivered, *next; delay; delay = next) {
        next = delay->next;
        free_delay(delay);
    }
    free(self->heap);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

static void inherit_ids(CodeRtInstance *instance, const void *parent_state) {
    ((Self *)instance->state)->last_id = ((const Self *)parent_state)->last_id;
}

DEFINE_MODULE(.inherit = inherit_ids, .state_size = sizeof(Self), .open = open_timer,
              .close = close_timer, .serving = has_delays, .idle = fire_if_due);
