/* A libcurl multi handle. Other threads touch it only through curl_multi_wakeup, the one call that
 * the library allows them. */
#define _GNU_SOURCE
#include "transfer_pool.h"

#include <limits.h>
#include <stdlib.h>

struct CodeRtTransferPool {
    CURLM *multi;
    pthread_t thread;
    CodeRtJob *running;   /* for that thread */
    pthread_mutex_t lock; /* guards what follows */
    CodeRtJob *waiting, **waiting_end;
    bool closing;
};

static void end_job(CodeRtJob *job) {
    *job->link = job->next;
    if (job->next) job->next->link = job->link;
    curl_easy_cleanup(job->transfer.handle);
    job->done(job);
}

static void send_request(CodeRtTransferPool *pool, CodeRtJob *job, CURL *handle) {
    code_rt_transfer_prepare(&job->transfer, handle);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, job);
    CURLMcode error = curl_multi_add_handle(pool->multi, handle);
    if (error == CURLM_OK) return;
    code_rt_transfer_fail(&job->transfer, "%s", curl_multi_strerror(error));
    end_job(job);
}

static void begin_job(CodeRtTransferPool *pool, CodeRtJob *job) {
    job->link = &pool->running;
    job->next = pool->running;
    if (job->next) job->next->link = &job->next;
    pool->running = job;
    CURL *handle = curl_easy_init();
    if (!handle) code_rt_out_of_memory();
    send_request(pool, job, handle);
}

/* It returns whether the pool is still open. */
static bool begin_waiting_jobs(CodeRtTransferPool *pool) {
    pthread_mutex_lock(&pool->lock);
    CodeRtJob *job = pool->waiting;
    bool open = !pool->closing;
    pool->waiting = NULL;
    pool->waiting_end = &pool->waiting;
    pthread_mutex_unlock(&pool->lock);
    for (CodeRtJob *next; job; job = next) {
        next = job->next;
        begin_job(pool, job);
    }
    return open;
}

static void collect_results(CodeRtTransferPool *pool) {
    for (CURLMsg *report; (report = curl_multi_info_read(pool->multi, &(int){0}));) {
        if (report->msg != CURLMSG_DONE) continue;
        /* The report does not survive the removal of its handle. */
        CURL *handle = report->easy_handle;
        CURLcode result = report->data.result;
        char *private;
        curl_easy_getinfo(handle, CURLINFO_PRIVATE, &private);
        curl_multi_remove_handle(pool->multi, handle);
        CodeRtJob *job = (CodeRtJob *)(void *)private;
        if (code_rt_transfer_redirects(&job->transfer, result)) {
            send_request(pool, job, handle);
        } else {
            end_job(job);
        }
    }
}

static void fail_running_jobs(CodeRtTransferPool *pool, const char *reason) {
    while (pool->running) {
        curl_multi_remove_handle(pool->multi, pool->running->transfer.handle);
        code_rt_transfer_fail(&pool->running->transfer, "%s", reason);
        end_job(pool->running);
    }
}

static void *run_pool(void *state) {
    CodeRtTransferPool *pool = state;
    while (begin_waiting_jobs(pool)) {
        CURLMcode error = curl_multi_perform(pool->multi, &(int){0});
        collect_results(pool);
        /* After an error no transfer can go on, but the handle can take new ones. */
        if (error != CURLM_OK) fail_running_jobs(pool, curl_multi_strerror(error));
        curl_multi_poll(pool->multi, NULL, 0, INT_MAX, NULL); /* it wakes for its own timeouts */
    }
    fail_running_jobs(pool, "the module was closed");
    return NULL;
}

static void free_pool(CodeRtTransferPool *pool) {
    curl_multi_cleanup(pool->multi);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

CodeRtTransferPool *code_rt_pool_start(void) {
    CodeRtTransferPool *pool = code_rt_calloc(1, sizeof *pool);
    pool->multi = curl_multi_init();
    pool->waiting_end = &pool->waiting;
    pthread_mutex_init(&pool->lock, NULL);
    if (pool->multi && code_rt_start_thread(&pool->thread, run_pool, pool) == 0) return pool;
    free_pool(pool);
    return NULL;
}

void code_rt_pool_add(CodeRtTransferPool *pool, CodeRtJob *job) {
    job->next = NULL;
    pthread_mutex_lock(&pool->lock);
    *pool->waiting_end = job;
    pool->waiting_end = &job->next;
    pthread_mutex_unlock(&pool->lock);
    curl_multi_wakeup(pool->multi);
}

void code_rt_pool_free(CodeRtTransferPool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    curl_multi_wakeup(pool->multi);
    pthread_join(pool->thread, NULL);
    free_pool(pool);
}
