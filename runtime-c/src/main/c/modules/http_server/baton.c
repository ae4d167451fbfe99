/* The helper watches the count of visits, so that a visit costs the program no system call. */
#define _GNU_SOURCE
#include "baton.h"

#include <sys/eventfd.h>

static const struct timespec patience = {.tv_nsec = 2 * 1000 * 1000};

void code_rt_baton_start(CodeRtBaton *baton, int bell) {
    *baton = (CodeRtBaton){.bell = bell};
    pthread_mutex_init(&baton->held, NULL);
    sem_init(&baton->left, 0, 0);
}

void code_rt_baton_discard(CodeRtBaton *baton) {
    sem_destroy(&baton->left);
    pthread_mutex_destroy(&baton->held);
}

void code_rt_baton_claim(CodeRtBaton *baton) {
    baton->visits++;
    if (pthread_mutex_trylock(&baton->held) == 0) return;
    eventfd_write(baton->bell, 1);
    pthread_mutex_lock(&baton->held);
}

void code_rt_baton_leave(CodeRtBaton *baton) {
    pthread_mutex_unlock(&baton->held);
    baton->visits++;
    if (atomic_exchange(&baton->parked, false)) sem_post(&baton->left);
}

void code_rt_baton_take_over(CodeRtBaton *baton) {
    for (;;) {
        unsigned seen = baton->visits;
        nanosleep(&patience, NULL);
        if (baton->visits != seen) continue;
        if (seen % 2 == 0) break;
        /* The program is waiting in the loop, perhaps for hours. */
        baton->parked = true;
        if (baton->visits == seen) sem_wait(&baton->left);
    }
    pthread_mutex_lock(&baton->held);
}

bool code_rt_baton_is_wanted(CodeRtBaton *baton) {
    return baton->visits % 2 == 1;
}

void code_rt_baton_hand_back(CodeRtBaton *baton) {
    pthread_mutex_unlock(&baton->held);
}
