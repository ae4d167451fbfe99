/* Transfers that run side by side on one background thread. What waits to be sent, what runs and
 * what waits to be collected are each bounded. */
#ifndef CODE_RT_TRANSFER_POOL_H
#define CODE_RT_TRANSFER_POOL_H

#include "transfer.h"

#pragma GCC visibility push(hidden)

/* Its owner embeds this in a struct of its own. */
typedef struct CodeRtJob CodeRtJob;
struct CodeRtJob {
    CodeRtTransfer transfer;
    /* Called once, on the pool's thread, when the transfer has its outcome. */
    void (*done)(CodeRtJob *job);
    /* The pool's. */
    CodeRtJob *next, **link;
    size_t weight;
    CodeRtMoment new_until;
};

typedef struct CodeRtTransferPool CodeRtTransferPool;

/* NULL if no thread can be started. */
CodeRtTransferPool *code_rt_pool_start(void);

/* Waits until there is room for one more job. It returns false if there can be none before some
 * outcomes are collected. */
bool code_rt_pool_make_room(CodeRtTransferPool *pool);
void code_rt_pool_add(CodeRtTransferPool *pool, CodeRtJob *job);

/* Is told that the outcome of a job no longer waits. */
void code_rt_pool_collected(CodeRtTransferPool *pool, const CodeRtJob *job);

/* Fails the transfers that have no outcome yet, and frees the pool. */
void code_rt_pool_free(CodeRtTransferPool *pool);

#pragma GCC visibility pop

#endif
