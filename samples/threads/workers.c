/* Calls into one instance of a library take turns. So each thread opens an instance of its own, and
 * the threads share nothing. Usage: workers THREADS CALLS, where each thread makes CALLS calls. */
#include "code_host.h"
#include "scores.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_THREADS = 64 };

typedef struct Worker {
    pthread_t thread;
    long calls;
    double points, scored;
} Worker;

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void *work(void *argument) {
    static const char *const words[] = {"quiz", "plain", "zigzag", "words"};
    Worker *worker = argument;
    char *error;
    CodeLibrary *library = code_host_open("build/libscores.so", &error);
    if (!library) fail(error);
    scores_fn_Score score = (scores_fn_Score)code_host_function(library, "scores_Score");

    scores_answer_Score answer = {0};
    double points = 0;
    for (long i = 0; i < worker->calls; i++) {
        if (score(words[i % 4], &answer, &error) == CODE_ENTRY_EXCEPTION) fail(error);
        points += answer.points;
    }
    worker->points = points;
    worker->scored = answer.scored;
    code_host_close(library);
    return NULL;
}

int main(int argc, char **argv) {
    static Worker workers[MOST_THREADS];
    int threads = argc == 3 ? atoi(argv[1]) : 0;
    if (threads < 1 || threads > MOST_THREADS) fail("usage: workers THREADS CALLS");
    for (int i = 0; i < threads; i++) {
        workers[i].calls = atol(argv[2]);
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i])) fail("no more threads");
    }
    for (int i = 0; i < threads; i++) {
        pthread_join(workers[i].thread, NULL);
        printf("thread %d: %.0f words, %.0f points\n", i, workers[i].scored, workers[i].points);
    }
}
