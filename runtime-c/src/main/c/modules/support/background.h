/* Slow work that a particle with `then` leaves to other threads. The functions are for the thread
 * that runs Code. */
#ifndef CODE_RT_BACKGROUND_H
#define CODE_RT_BACKGROUND_H

#include "../framework/dispatch.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtBackground CodeRtBackground;
typedef struct CodeRtTask CodeRtTask;

typedef struct CodeRtTaskKind {
    const char *particle; /* that a failure is blamed on */
    /* Runs on another thread, and so touches no value. */
    void (*work)(CodeRtTask *task);
    /* What the particle would have answered without `then`. It may fail. */
    CodeRtValue (*answer)(CodeRtTask *task);
    /* Makes `work` return soon, because the link is closing. It may be NULL. */
    void (*cancel)(CodeRtTask *task);
    /* Frees the task, which may not have been worked on. */
    void (*discard)(CodeRtTask *task);
} CodeRtTaskKind;

/* A module embeds this at the start of a struct of its own, and leaves the members alone. */
struct CodeRtTask {
    CodeRtMessage message;
    const CodeRtTaskKind *kind;
    CodeRtBackground *background;
    CodeRtValue then;
    CodeRtTask *next_waiting;
    CodeRtTask *next, **link; /* among those not yet delivered */
};

/* Threads start as they are needed, up to this many; further tasks wait their turn. */
CodeRtBackground *code_rt_background_new(CodeRtInstance *instance, size_t most_threads);

/* Consumes the task and the particle `then`, which is later pushed with the task's answer as its
 * field `result`. It may fail. */
bool code_rt_background_add_take(CodeRtBackground *background, CodeRtTask *task,
                                 const CodeRtTaskKind *kind, CodeRtValue then);

/* Whether some task has not been delivered. Both take NULL for a background never needed. */
bool code_rt_background_is_busy(const CodeRtBackground *background);
void code_rt_background_free(CodeRtBackground *background);

#pragma GCC visibility pop

#endif
