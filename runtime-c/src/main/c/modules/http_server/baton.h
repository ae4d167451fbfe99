/* The right to run an event loop, which passes between the program's thread and a helper.
 *
 * The program runs the loop whenever it has nothing else to do, so a request that is answered
 * quickly never changes threads. The helper takes over when the program has stayed away for a few
 * milliseconds, and lets go when it comes back. */
#ifndef CODE_RT_BATON_H
#define CODE_RT_BATON_H

#include "../support/system.h"

#include <semaphore.h>
#include <stdatomic.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtBaton {
    pthread_mutex_t held;
    int bell;           /* an eventfd that ends the loop's waiting */
    atomic_uint visits; /* counts the program's comings and goings, so it is odd while it is here */
    atomic_bool parked; /* the helper sleeps until the program leaves */
    sem_t left;
} CodeRtBaton;

void code_rt_baton_start(CodeRtBaton *baton, int bell);
void code_rt_baton_discard(CodeRtBaton *baton);

/* For the program. */
void code_rt_baton_claim(CodeRtBaton *baton);
void code_rt_baton_leave(CodeRtBaton *baton);

/* For the helper: waits until the program has stayed away, and takes the baton. It must look
 * whether that is wanted back before each wait of the loop, and then hand it back. */
void code_rt_baton_take_over(CodeRtBaton *baton);
bool code_rt_baton_is_wanted(CodeRtBaton *baton);
void code_rt_baton_hand_back(CodeRtBaton *baton);

#pragma GCC visibility pop

#endif
