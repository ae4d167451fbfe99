/* Transfers that run side by side on one background thread. */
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
    CodeRtJob *next, **link; /* the pool's */
};

typedef struct CodeRtTransferPool CodeRtTransferPool;

/* NULL if no thread can be started. */
CodeRtTransferPool *code_rt_pool_start(void);

/* The job's transfer has not failed. */
void code_rt_pool_add(CodeRtTransferPool *pool, CodeRtJob *job);

/* Fails the transfers that are still running, and frees the pool. */
void code_rt_pool_free(CodeRtTransferPool *pool);

#pragma GCC visibility pop

#endif
