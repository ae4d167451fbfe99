/* The thread that turns a session's input and resizes into events. */
#ifndef CODE_RT_READER_H
#define CODE_RT_READER_H

#include "../support/system.h"
#include "events.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtReader {
    /* Is given each event, on the reader's thread. */
    void (*deliver)(struct CodeRtReader *reader, const CodeRtEvent *event);
    pthread_t thread;
    int stir; /* an eventfd that ends its wait */
    bool running;
    atomic_bool stopping;
    atomic_int unhandled; /* It stops reading while these are many, so that none is lost. */
} CodeRtReader;

/* It may fail. */
bool code_rt_reader_start(CodeRtReader *reader);
void code_rt_reader_stop(CodeRtReader *reader);

/* Is called once for each event that was delivered, when it has been handled or discarded. */
void code_rt_reader_acknowledge(CodeRtReader *reader);

#pragma GCC visibility pop

#endif
