/* A libcurl multi handle. Other threads touch it only through curl_multi_wakeup, the one call that
 * the library allows them. */
#define _GNU_SOURCE
#include "transfer_pool.h"

#include <limits.h>
#include <stdlib.h>

#define CLOSED "the module was closed"

enum {
    MOST_RUNNING = 256, /* well within the usual limit on descriptors */
    /* A small server keeps only five connections waiting to be accepted. It ignores more, which
     * then try again after seconds. So only a few at a time may be both new and unanswered. */
    MOST_NEW_CONNECTIONS = 4,
    NEW_MILLISECONDS = 5,
    MOST_WAITING_BYTES = 64 << 20,
    MOST_UNCOLLECTED_BYTES = 64 << 20
};

struct CodeRtTransferPool {
    CURLM *multi;
    pthread_t thread;
    CodeRtJob *running; /* for that thread, like their count */
    size_t running_count;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    CodeRtJob *waiting, **waiting_end;
    size_t waiting_bytes, uncollected_bytes;
    bool closing;
};

/* Roughly the memory that a job holds. */
static size_t weigh(const CodeRtJob *job) {
    const CodeRtTransfer *transfer = &job->transfer;
    size_t weight = 2 * sizeof *job + transfer->body.size + transfer->received.capacity +
                    transfer->received_headers.capacity;
    for (const struct curl_slist *line = transfer->headers; line; line = line->next)
        weight += strlen(line->data);
    return weight;
}

static bool is_paused(const CodeRtTransferPool *pool) {
    return pool->uncollected_bytes > MOST_UNCOLLECTED_BYTES;
}

static void hand_over(CodeRtTransferPool *pool, CodeRtJob *job) {
    job->transfer.body.size = 0;
    job->weight = weigh(job);
    pthread_mutex_lock(&pool->lock);
    pool->uncollected_bytes += job->weight;
    pthread_cond_signal(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    job->done(job);
}

static void end_job(CodeRtTransferPool *pool, CodeRtJob *job) {
    *job->link = job->next;
    if (job->next) job->next->link = job->link;
    pool->running_count--;
    curl_easy_cleanup(job->transfer.handle);
    hand_over(pool, job);
}

static void send_request(CodeRtTransferPool *pool, CodeRtJob *job, CURL *handle) {
    code_rt_transfer_prepare(&job->transfer, handle);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, job);
    CURLMcode error = curl_multi_add_handle(pool->multi, handle);
    if (error == CURLM_OK) return;
    code_rt_transfer_fail(&job->transfer, "%s", curl_multi_strerror(error));
    end_job(pool, job);
}

static void begin_job(CodeRtTransferPool *pool, CodeRtJob *job) {
    job->link = &pool->running;
    job->next = pool->running;
    if (job->next) job->next->link = &job->next;
    pool->running = job;
    pool->running_count++;
    job->new_until = code_rt_after(NEW_MILLISECONDS);
    CURL *handle = curl_easy_init();
    if (!handle) code_rt_out_of_memory();
    send_request(pool, job, handle);
}

static bool uses_kept_connection(CURL *handle) {
    curl_off_t sent_at = 0;
    long connections = 0;
    curl_easy_getinfo(handle, CURLINFO_PRETRANSFER_TIME_T, &sent_at);
    curl_easy_getinfo(handle, CURLINFO_NUM_CONNECTS, &connections);
    return sent_at > 0 && connections == 0;
}

/* The milliseconds until another connection may be opened. The newest jobs come first. */
static int pause_before_connecting(const CodeRtTransferPool *pool) {
    CodeRtMoment now = code_rt_now();
    int count = 0;
    for (const CodeRtJob *job = pool->running; job && job->new_until > now; job = job->next)
        if (!uses_kept_connection(job->transfer.handle) && ++count == MOST_NEW_CONNECTIONS)
            return code_rt_milliseconds_until(job->new_until);
    return 0;
}

/* The milliseconds until the next job may begin, or INT_MAX if that takes more than time. The lock
 * is held for this and the next. */
static int pause_before_next_job(const CodeRtTransferPool *pool) {
    if (!pool->waiting) return INT_MAX;
    if (pool->closing) return 0;
    if (pool->running_count == MOST_RUNNING || is_paused(pool)) return INT_MAX;
    return pause_before_connecting(pool);
}

static CodeRtJob *take_next_job(CodeRtTransferPool *pool) {
    if (pause_before_next_job(pool) > 0) return NULL;
    CodeRtJob *job = pool->waiting;
    if (!(pool->waiting = job->next)) pool->waiting_end = &pool->waiting;
    pool->waiting_bytes -= job->weight;
    pthread_cond_signal(&pool->changed);
    return job;
}

/* It returns whether the pool is still open. */
static bool begin_waiting_jobs(CodeRtTransferPool *pool) {
    for (;;) {
        pthread_mutex_lock(&pool->lock);
        CodeRtJob *job = take_next_job(pool);
        bool open = !pool->closing;
        pthread_mutex_unlock(&pool->lock);
        if (!job) return open;
        if (!open) code_rt_transfer_fail(&job->transfer, CLOSED);
        (job->transfer.failed ? hand_over : begin_job)(pool, job);
    }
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
            end_job(pool, job);
        }
    }
}

static void fail_running_jobs(CodeRtTransferPool *pool, const char *reason) {
    while (pool->running) {
        curl_multi_remove_handle(pool->multi, pool->running->transfer.handle);
        code_rt_transfer_fail(&pool->running->transfer, "%s", reason);
        end_job(pool, pool->running);
    }
}

static void *run_pool(void *state) {
    CodeRtTransferPool *pool = state;
    while (begin_waiting_jobs(pool)) {
        CURLMcode error = curl_multi_perform(pool->multi, &(int){0});
        collect_results(pool);
        /* After an error no transfer can go on, but the handle can take new ones. */
        if (error != CURLM_OK) fail_running_jobs(pool, curl_multi_strerror(error));
        pthread_mutex_lock(&pool->lock);
        int pause = pause_before_next_job(pool);
        pthread_mutex_unlock(&pool->lock);
        /* It wakes for its own timeouts too. */
        if (pause > 0) curl_multi_poll(pool->multi, NULL, 0, pause, NULL);
    }
    fail_running_jobs(pool, CLOSED);
    return NULL;
}

static void free_pool(CodeRtTransferPool *pool) {
    curl_multi_cleanup(pool->multi);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

CodeRtTransferPool *code_rt_pool_start(void) {
    CodeRtTransferPool *pool = code_rt_calloc(1, sizeof *pool);
    pool->multi = curl_multi_init();
    pool->waiting_end = &pool->waiting;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    if (pool->multi && code_rt_start_thread(&pool->thread, run_pool, pool) == 0) return pool;
    free_pool(pool);
    return NULL;
}

bool code_rt_pool_make_room(CodeRtTransferPool *pool) {
    pthread_mutex_lock(&pool->lock);
    if (pool->waiting_bytes > MOST_WAITING_BYTES) code_rt_output_flush();
    while (pool->waiting_bytes > MOST_WAITING_BYTES && !is_paused(pool))
        pthread_cond_wait(&pool->changed, &pool->lock);
    bool has_room = pool->waiting_bytes <= MOST_WAITING_BYTES;
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

void code_rt_pool_add(CodeRtTransferPool *pool, CodeRtJob *job) {
    job->next = NULL;
    job->weight = weigh(job);
    pthread_mutex_lock(&pool->lock);
    bool is_first = !pool->waiting;
    *pool->waiting_end = job;
    pool->waiting_end = &job->next;
    pool->waiting_bytes += job->weight;
    pthread_mutex_unlock(&pool->lock);
    if (is_first) curl_multi_wakeup(pool->multi);
}

void code_rt_pool_collected(CodeRtTransferPool *pool, const CodeRtJob *job) {
    pthread_mutex_lock(&pool->lock);
    bool was_paused = is_paused(pool);
    pool->uncollected_bytes -= job->weight;
    pthread_mutex_unlock(&pool->lock);
    if (was_paused) curl_multi_wakeup(pool->multi);
}

void code_rt_pool_free(CodeRtTransferPool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    curl_multi_wakeup(pool->multi);
    pthread_join(pool->thread, NULL);
    free_pool(pool);
}
