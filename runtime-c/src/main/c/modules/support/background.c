/* A pool of threads and its queue. A task belongs throughout to the thread that runs Code, which
 * alone may release its `then`; a worker only borrows it. */
#define _GNU_SOURCE
#include "background.h"

#include "../framework/fields.h"
#include "pushes.h"
#include "system.h"

struct CodeRtBackground {
    CodeRtInstance *instance;
    CodeRtTask *undelivered;
    pthread_t *threads;
    size_t thread_count, thread_capacity, most_threads;
    pthread_cond_t changed;
    pthread_mutex_t lock; /* guards what follows */
    CodeRtTask *waiting, **waiting_end;
    size_t unfinished; /* waiting or being worked on */
    bool closing;
};

static void *work(void *state) {
    CodeRtBackground *background = state;
    pthread_mutex_lock(&background->lock);
    while (!background->closing) {
        CodeRtTask *task = background->waiting;
        if (!task) {
            pthread_cond_wait(&background->changed, &background->lock);
            continue;
        }
        background->waiting = task->next_waiting;
        if (!background->waiting) background->waiting_end = &background->waiting;
        pthread_mutex_unlock(&background->lock);
        task->kind->work(task);
        code_rt_post(background->instance, &task->message);
        pthread_mutex_lock(&background->lock);
        background->unfinished--;
    }
    pthread_mutex_unlock(&background->lock);
    return NULL;
}

static CodeRtValue task_particle(CodeRtMessage *message) {
    CodeRtTask *task = (CodeRtTask *)message;
    CodeRtValue result = task->kind->answer(task);
    if (result == CODE_RT_FAILED) {
        code_rt_blame(task->background->instance->module->name, task->kind->particle);
        result = code_rt_take_pending();
    }
    return code_rt_with_last_field_take(code_rt_retain(task->then), "result", result);
}

static void free_task(CodeRtTask *task) {
    *task->link = task->next;
    if (task->next) task->next->link = task->link;
    code_rt_release(task->then);
    task->kind->discard(task);
}

/* A closed queue may refuse a task on a worker's thread, so that one is left for the end. */
static void finish_task(CodeRtMessage *message, CodeRtValue answer) {
    if (answer != CODE_RT_ABSENT) free_task((CodeRtTask *)message);
}

CodeRtBackground *code_rt_background_new(CodeRtInstance *instance, size_t most_threads) {
    CodeRtBackground *background = code_rt_calloc(1, sizeof *background);
    background->instance = instance;
    background->most_threads = most_threads;
    background->waiting_end = &background->waiting;
    pthread_mutex_init(&background->lock, NULL);
    pthread_cond_init(&background->changed, NULL);
    return background;
}

/* It returns 0 or an errno. */
static int add_thread(CodeRtBackground *background) {
    if (background->thread_count == background->thread_capacity)
        background->threads = code_rt_grow_list(background->threads, NULL,
                                                &background->thread_capacity, sizeof(pthread_t));
    int error =
        code_rt_start_thread(&background->threads[background->thread_count], work, background);
    if (!error) background->thread_count++;
    return error;
}

bool code_rt_background_add_take(CodeRtBackground *background, CodeRtTask *task,
                                 const CodeRtTaskKind *kind, CodeRtValue then) {
    *task = (CodeRtTask){.message = {task_particle, finish_task},
                         .kind = kind,
                         .background = background,
                         .then = then,
                         .next = background->undelivered,
                         .link = &background->undelivered};
    if (task->next) task->next->link = &task->next;
    background->undelivered = task;

    pthread_mutex_lock(&background->lock);
    size_t threads = background->thread_count;
    bool needs_thread = background->unfinished >= threads && threads < background->most_threads;
    int error = needs_thread ? add_thread(background) : 0;
    if (!error) {
        *background->waiting_end = task;
        background->waiting_end = &task->next_waiting;
        background->unfinished++;
        pthread_cond_signal(&background->changed);
    }
    pthread_mutex_unlock(&background->lock);
    if (!error) return true;
    if (kind->cancel) kind->cancel(task);
    free_task(task);
    code_rt_fail("cannot start a thread: %s", strerror(error));
    return false;
}

bool code_rt_background_is_busy(const CodeRtBackground *background) {
    return background && background->undelivered;
}

void code_rt_background_free(CodeRtBackground *background) {
    if (!background) return;
    pthread_mutex_lock(&background->lock);
    background->closing = true;
    pthread_cond_broadcast(&background->changed);
    pthread_mutex_unlock(&background->lock);
    for (CodeRtTask *task = background->undelivered; task; task = task->next)
        if (task->kind->cancel) task->kind->cancel(task);
    for (size_t i = 0; i < background->thread_count; i++)
        pthread_join(background->threads[i], NULL);
    while (background->undelivered) free_task(background->undelivered);
    pthread_cond_destroy(&background->changed);
    pthread_mutex_destroy(&background->lock);
    free(background->threads);
    free(background);
}
