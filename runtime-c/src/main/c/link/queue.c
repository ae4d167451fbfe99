/* The queues of pushes, and the sleep that a push ends. This is the only state that other threads
 * touch. They know a queue by a handle that is never reused, so one that pushes late finds nothing
 * rather than freed memory. */
#include "links.h"

#include <time.h>

struct Queue {
    Queue *next;
    uintptr_t handle;
    bool drops; /* its oldest when it holds CODE_INBOUND_CAPACITY; any other grows */
    bool dropped, drop_known;
    size_t first, size, capacity; /* a power of two */
    /* Posts that found it open and have not returned; it outlives them. */
    atomic_uint visitors;
    CodeRtMessage **messages;
};

static struct {
    pthread_mutex_t lock;
    Queue *open;
    uintptr_t last_handle;
    pthread_cond_t *sleeper;
    CodeRtInstance *borrower; /* whose `idle` is running in place of the sleep */

    void (*wake_host)(void *context);
    void *host_context;
    atomic_uint waking; /* calls to wake_host that have not returned */
} queues = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The link in the list that points at the queue, or at NULL. The lock is held. */
static Queue **queue_place(uintptr_t handle) {
    Queue **place = &queues.open;
    while (*place && (*place)->handle != handle) place = &(*place)->next;
    return place;
}

static CodeRtMessage *queue_shift(Queue *queue) {
    if (queue->size == 0) return NULL;
    CodeRtMessage *oldest = queue->messages[queue->first];
    queue->first = (queue->first + 1) & (queue->capacity - 1);
    queue->size--;
    return oldest;
}

static void queue_append(Queue *queue, CodeRtMessage *message) {
    if (queue->size == queue->capacity) {
        queue->capacity *= 2;
        queue->messages = code_rt_realloc(queue->messages, queue->capacity * sizeof message);
        memcpy(queue->messages + queue->size, queue->messages, queue->first * sizeof message);
    }
    queue->messages[(queue->first + queue->size++) & (queue->capacity - 1)] = message;
}

static uintptr_t queue_open(bool drops) {
    entry_gains_threads();
    Queue *queue = code_rt_calloc(1, sizeof *queue);
    queue->drops = drops;
    queue->capacity = 16;
    queue->messages = code_rt_calloc(queue->capacity, sizeof *queue->messages);
    pthread_mutex_lock(&queues.lock);
    queue->handle = ++queues.last_handle;
    queue->next = queues.open;
    queues.open = queue;
    pthread_mutex_unlock(&queues.lock);
    return queue->handle;
}

static void queue_close(uintptr_t handle) {
    if (!handle) return;
    pthread_mutex_lock(&queues.lock);
    Queue **place = queue_place(handle), *queue = *place;
    if (queue) *place = queue->next;
    pthread_mutex_unlock(&queues.lock);
    if (!queue) return;
    while (atomic_load(&queue->visitors) > 0) sched_yield();
    for (CodeRtMessage *message; (message = queue_shift(queue));)
        message->finish(message, CODE_RT_ABSENT);
    free(queue->messages);
    free(queue);
}

static CodeRtMessage *queue_take(uintptr_t handle) {
    if (!handle) return NULL;
    pthread_mutex_lock(&queues.lock);
    Queue *queue = *queue_place(handle);
    CodeRtMessage *message = queue ? queue_shift(queue) : NULL;
    pthread_mutex_unlock(&queues.lock);
    return message;
}

static bool queue_has_begun_to_drop(uintptr_t handle) {
    pthread_mutex_lock(&queues.lock);
    Queue *queue = *queue_place(handle);
    bool news = queue && queue->dropped && !queue->drop_known;
    if (news) queue->drop_known = true;
    pthread_mutex_unlock(&queues.lock);
    return news;
}

static void queue_note_news(void) {
    __atomic_store_n(&code_rt_state.has_news, true, __ATOMIC_SEQ_CST);
}

static void queue_wake(void) {
    pthread_mutex_lock(&queues.lock);
    queue_note_news();
    if (queues.sleeper) pthread_cond_signal(queues.sleeper);
    if (queues.borrower && queues.borrower->module->interrupt)
        queues.borrower->module->interrupt(queues.borrower);
    void (*wake_host)(void *) = ENTRY_IS_LIBRARY ? queues.wake_host : NULL;
    void *context = queues.host_context;
    if (wake_host) atomic_fetch_add(&queues.waking, 1);
    pthread_mutex_unlock(&queues.lock);
    if (!wake_host) return;
    wake_host(context);
    atomic_fetch_sub(&queues.waking, 1);
}

static void queue_set_host(void (*wake_host)(void *context), void *context) {
    pthread_mutex_lock(&queues.lock);
    queues.wake_host = wake_host;
    queues.host_context = context;
    pthread_mutex_unlock(&queues.lock);
    while (atomic_load(&queues.waking) > 0) sched_yield();
}

/* The message is made, and a dropped one finished, outside the lock: either may take long. */
static bool queue_post(uintptr_t handle, CodeRtMessage *(*make)(void *), void *argument,
                       bool wake) {
    pthread_mutex_lock(&queues.lock);
    Queue *queue = *queue_place(handle);
    if (queue) atomic_fetch_add(&queue->visitors, 1);
    pthread_mutex_unlock(&queues.lock);
    if (!queue) return false;

    CodeRtMessage *message = make(argument);
    pthread_mutex_lock(&queues.lock);
    bool overflows = queue->drops && queue->size == CODE_INBOUND_CAPACITY;
    CodeRtMessage *dropped = overflows ? queue_shift(queue) : NULL;
    queue->dropped |= overflows;
    queue_append(queue, message);
    pthread_mutex_unlock(&queues.lock);
    if (dropped) dropped->finish(dropped, CODE_RT_ABSENT);
    if (wake) queue_wake();
    atomic_fetch_sub(&queue->visitors, 1);
    return true;
}

static bool queue_has_news(void) {
    return __atomic_load_n(&code_rt_state.has_news, __ATOMIC_SEQ_CST);
}

static bool queue_take_news(void) {
    return queue_has_news() &&
           __atomic_exchange_n(&code_rt_state.has_news, false, __ATOMIC_SEQ_CST);
}

static void set_borrower(CodeRtInstance *instance) {
    pthread_mutex_lock(&queues.lock);
    queues.borrower = instance;
    pthread_mutex_unlock(&queues.lock);
}

static bool queue_lend_wait(CodeRtInstance *instance) {
    if (!instance->module || !instance->module->idle) return false;
    set_borrower(instance);
    bool spent = queue_has_news() || instance->module->idle(instance);
    set_borrower(NULL);
    if (spent) queue_note_news();
    return spent;
}

/* A native module may stop serving without a word, so the sleep lasts a second at most. */
static void queue_wait(void) {
    pthread_condattr_t attributes;
    pthread_cond_t sleeper;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&sleeper, &attributes);
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec++;

    pthread_mutex_lock(&queues.lock);
    queues.sleeper = &sleeper;
    if (!queue_has_news()) pthread_cond_timedwait(&sleeper, &queues.lock, &deadline);
    queues.sleeper = NULL;
    pthread_mutex_unlock(&queues.lock);
    pthread_cond_destroy(&sleeper);
    pthread_condattr_destroy(&attributes);
}

LINK_API void queues_hold_for_fork(void) {
    pthread_mutex_lock(&queues.lock);
}

/* What is waiting is the parent's to deliver. The child does not even finish those messages, which
 * could take a lock that some thread held when it was left behind. */
LINK_API void queues_resume_after_fork(bool in_child) {
    for (Queue *queue = queues.open; in_child && queue; queue = queue->next) {
        while (queue_shift(queue)) continue;
        atomic_store(&queue->visitors, 0);
    }
    if (in_child) atomic_store(&queues.waking, 0);
    pthread_mutex_unlock(&queues.lock);
}
