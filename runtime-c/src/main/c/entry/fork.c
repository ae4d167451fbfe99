/* A library whose host forks. The child keeps the program's variables, but has none of the parent's
 * other threads, and must not repeat its pushes or its random numbers. */
#include "library.h"

/* A call on another thread gets this long to return. It might be waiting for the one that forks. */
enum { FORK_PATIENCE_SECONDS = 1 };

static void before_fork(void) {
    if (entry_is_running_here()) {
        library.depth++;
    } else {
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec += FORK_PATIENCE_SECONDS;
        if (pthread_mutex_timedlock(&library.turn, &deadline) == 0) {
            atomic_store_explicit(&library.owner, code_rt_this_thread(), memory_order_relaxed);
            library.depth++;
        }
    }
    queues_hold_for_fork();
}

static void after_fork_in_parent(void) {
    queues_resume_after_fork(false);
    if (entry_is_running_here() && --library.depth == 0) library_give_up_turn();
}

/* That call will never finish here, so any value may be half made. Exceptions need fresh blocks. */
static void abandon_library(void) {
    pthread_mutex_init(&library.turn, NULL);
    atomic_store(&library.owner, 0);
    library.depth = 0;
    library.release_requested = false;
    library.stage = STAGE_ABANDONED;
    memset(code_rt_state.free_lists, 0, sizeof code_rt_state.free_lists);
    code_rt_state.pending = CODE_RT_NULL;
    code_rt_output_discard();
}

static void after_fork_in_child(void) {
    queues_resume_after_fork(true);
    library.is_in_child = true;
    if (!entry_is_running_here()) {
        abandon_library();
        return;
    }
    if (library.stage != STAGE_ABANDONED) bundled_renew_all();
    if (--library.depth == 0) library_give_up_turn();
}

/* The C library forgets these when it unloads this one. */
__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
