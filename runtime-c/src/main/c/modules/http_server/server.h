/* An HTTP server, which pushes each request to the program and sends what comes back. Unless a
 * comment says otherwise, the functions here are for the thread that runs Code. */
#ifndef CODE_RT_SERVER_H
#define CODE_RT_SERVER_H

#include "../framework/dispatch.h"

#include <microhttpd.h>
#include <netinet/in.h>

#pragma GCC visibility push(hidden)

/* `line` is the target and the method, each ended by a NUL; `headers` is a list as in http.h, and
 * `form` is form.h's. */
typedef struct CodeRtRequest {
    CodeRtBuffer line, headers, body, form;
    bool is_text; /* the body is UTF-8 */
    int64_t id;   /* from when it is delivered */
    char remote[INET6_ADDRSTRLEN];
} CodeRtRequest;

static inline const char *code_rt_method(const CodeRtRequest *request) {
    return request->line.data + strlen(request->line.data) + 1;
}

typedef struct CodeRtResponse {
    unsigned status;
    struct MHD_Response *content;
} CodeRtResponse;

typedef struct CodeRtServerSettings {
    size_t most_body_bytes;
    double timeout_seconds;
    bool needs_text; /* of a body, or else the request gets 415 */
    bool needs_form, needs_remote;
    bool takes_uploads; /* which need not be text */
    /* Both are called on the thread that runs Code. A response with no content is put off. */
    CodeRtValue (*particle)(CodeRtInstance *instance, CodeRtRequest *request);
    CodeRtResponse (*response)(CodeRtInstance *instance, CodeRtValue answer,
                               const CodeRtRequest *request);
} CodeRtServerSettings;

typedef struct CodeRtServer CodeRtServer;

/* Takes over the socket. On failure it returns NULL, with errno set. */
CodeRtServer *code_rt_server_start(CodeRtInstance *instance, int listener,
                                   const CodeRtServerSettings *settings);

/* Returns once no more connections are accepted. The server ends when the requests in progress have
 * their responses: before this returns, if there are none. */
void code_rt_server_stop(CodeRtServer *server);

/* The request with this id, if it has been delivered and its client awaits a response; or NULL. It
 * lasts until the next of these calls. */
CodeRtRequest *code_rt_server_unanswered(CodeRtServer *server, int64_t id);
void code_rt_server_respond(CodeRtRequest *request, CodeRtResponse response);

bool code_rt_server_is_working(CodeRtServer *server);

/* As `idle` and `interrupt` in CodeRtModule. */
bool code_rt_server_idle(CodeRtServer *server);
void code_rt_server_interrupt(CodeRtServer *server);

/* Ends it at once, if need be, and frees it. The instance's queue has been closed. */
void code_rt_server_free(CodeRtServer *server);

/* A response with a copy of these bytes and no header yet. Any thread may call it. */
CodeRtResponse code_rt_response(unsigned status, const char *bytes, size_t size);

#define CODE_RT_PLAIN_TEXT_TYPE "text/plain; charset=utf-8"

#pragma GCC visibility pop

#endif
