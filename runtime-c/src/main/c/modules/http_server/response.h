/* From a handler's answer to a response. It is all for the thread that runs Code. */
#ifndef CODE_RT_RESPONSE_H
#define CODE_RT_RESPONSE_H

#include "server.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtResponder {
    CodeRtInstance *instance;
    /* A large body is sent from the value itself, and comes back here on whichever thread. */
    struct CodeRtLentBody *_Atomic returned;
} CodeRtResponder;

/* The answer is borrowed. One that cannot be sent as it is gets a Warn Log. */
CodeRtResponse code_rt_response_to(CodeRtResponder *responder, CodeRtValue answer);

/* Lets go of the bodies that have been sent. It is due now and then, and after the server ends. */
void code_rt_release_sent_bodies(CodeRtResponder *responder);

#pragma GCC visibility pop

#endif
