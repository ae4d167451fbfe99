/* One HTTP request and its outcome, through libcurl. A transfer holds no value of the runtime, so
 * it may pass from thread to thread. */
#ifndef CODE_RT_TRANSFER_H
#define CODE_RT_TRANSFER_H

#include "../support/system.h"

#include <curl/curl.h>

#pragma GCC visibility push(hidden)

/* How much of the response has come. */
typedef enum CodeRtReceiving {
    CODE_RT_NO_HEAD,
    CODE_RT_IN_HEAD,
    CODE_RT_PAST_HEAD
} CodeRtReceiving;

typedef struct CodeRtTransfer {
    /* The request; following a redirect rewrites it. */
    const char *method; /* static */
    CURLU *url;
    struct curl_slist *headers;
    bool has_body;
    CodeRtBytes body; /* its owner's */
    bool wants_text;
    size_t most_bytes;
    double milliseconds;
    CodeRtMoment deadline; /* 0 until it is first sent */
    int redirects;
    /* The outcome. */
    bool failed;
    long status;
    CodeRtBuffer received;         /* the response's body, or why there is none */
    CodeRtBuffer received_headers; /* a list as in http.h */
    /* While it runs. */
    CURL *handle;
    bool sent;
    CodeRtReceiving receiving;
    bool redirected;
    char error[CURL_ERROR_SIZE];
} CodeRtTransfer;

/* These two build the request of a transfer that starts out zeroed, and may make it fail. */
void code_rt_transfer_aim(CodeRtTransfer *transfer, CodeRtBytes url);
void code_rt_transfer_add_header(CodeRtTransfer *transfer, const char *name, const char *value);

/* Gives it a failure as its outcome, unless it has one. */
void code_rt_transfer_fail(CodeRtTransfer *transfer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* To run a transfer that has not failed: prepare a handle, perform it, and report the result. That
 * says whether there is a redirect to follow, by doing the same again. */
void code_rt_transfer_prepare(CodeRtTransfer *transfer, CURL *handle);
bool code_rt_transfer_redirects(CodeRtTransfer *transfer, CURLcode result);

/* Appends its method and where it went, without the credentials or query, which may be secret. */
void code_rt_transfer_describe(const CodeRtTransfer *transfer, CodeRtBuffer *out);

void code_rt_transfer_discard(CodeRtTransfer *transfer);

#pragma GCC visibility pop

#endif
