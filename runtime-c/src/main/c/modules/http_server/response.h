/* From a handler's answer to a response. It is all for the thread that runs Code. */
#ifndef CODE_RT_RESPONSE_H
#define CODE_RT_RESPONSE_H

#include "server.h"
#include "site.h"

#include <stdatomic.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtResponder {
    CodeRtInstance *instance;
    CodeRtSiteFiles files;
    /* A large body is sent from the value itself, and comes back here on whichever thread. */
    struct CodeRtLentBody *_Atomic returned;
} CodeRtResponder;

/* The fields of a Response or a Respond, borrowed. Each may be CODE_RT_ABSENT. */
typedef struct CodeRtReply {
    CodeRtValue status, body, bytes, content_type, headers, file;
} CodeRtReply;

/* What cannot be sent as it is gets a Warn Log. */
CodeRtResponse code_rt_response_of(CodeRtResponder *responder, const CodeRtReply *reply,
                                   const CodeRtRequest *request);

/* The same for a handler's answer, which is borrowed. To Later, the response has no content. */
CodeRtResponse code_rt_response_to(CodeRtResponder *responder, CodeRtValue answer,
                                   const CodeRtRequest *request);

/* Lets go of the bodies that have been sent. It is due now and then, and after the server ends. */
void code_rt_release_sent_bodies(CodeRtResponder *responder);

#pragma GCC visibility pop

#endif
