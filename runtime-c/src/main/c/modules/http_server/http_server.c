/* The `http_server` module: its settings, and how a request looks to a program. */
#define _GNU_SOURCE
#define CODE_RT_MODULE http_server
#define CODE_RT_CONTRACT "../http_server/http_server.def"
#include "../framework/contract.h"

#include "../support/http.h"
#include "../support/pushes.h"
#include "listener.h"
#include "response.h"

#include <errno.h>

struct Self {
    CodeRtInstance *instance;
    CodeRtBuffer host;
    uint16_t port;
    CodeRtServerSettings settings;
    CodeRtResponder responder;
    bool takes_bytes, listened, mended;
    CodeRtServer *server; /* NULL unless that succeeded */
};

static CodeRtValue text_of(const char *text) {
    return code_rt_string_lossy(text, strlen(text));
}

/* The body becomes one of the two without being copied. */
static CodeRtValue request_particle(CodeRtInstance *instance, CodeRtRequest *request) {
    Self *self = instance->state;
    CodeRtValue bytes = CODE_RT_NULL, body = CODE_RT_NULL;
    if (self->takes_bytes)
        bytes = request->is_text ? code_rt_byte_array(request->body.data, request->body.size)
                                 : code_rt_buffer_finish_bytes(&request->body);
    if (request->is_text) body = code_rt_buffer_finish(&request->body);

    const char *target = code_rt_buffer_c(&request->line), *method = target + strlen(target) + 1;
    size_t path_size = strcspn(target, "?");
    return MAKE(Request, .method = code_rt_key(method, strlen(method)),
                .path = code_rt_string(target, path_size),
                .query = text_of(target[path_size] ? target + path_size + 1 : ""), .body = body,
                .headers = code_rt_headers_object(&request->headers, &self->mended),
                .bytes = bytes);
}

static CodeRtResponse response_to(CodeRtInstance *instance, CodeRtValue answer) {
    return code_rt_response_to(&((Self *)instance->state)->responder, answer);
}

HANDLE(Config) {
    if (self->listened) return code_rt_fail("the settings cannot change after Listen");
    if (strlen(in->host.data) != in->host.size) return code_rt_fail("'host' must not hold U+0000");
    code_rt_buffer_discard(&self->host);
    code_rt_buffer_append_c(&self->host, in->host.data);
    self->port = (uint16_t)in->port;
    self->settings = (CodeRtServerSettings){
        .most_body_bytes = (size_t)(in->max_body_bytes < CODE_RT_MAX_STRING ? in->max_body_bytes
                                                                            : CODE_RT_MAX_STRING),
        .timeout_seconds = in->response_timeout_seconds,
        .needs_text = code_rt_handles(self->instance, "Request", NULL) && !self->takes_bytes,
        .particle = request_particle,
        .response = response_to,
    };
    return CODE_RT_TRUE;
}

/* It returns NULL, or why it could not. */
static const char *start_serving(Self *self, const char *host) {
    const char *reason = NULL;
    int listener = code_rt_listen(host, &self->port, &reason);
    if (listener < 0) return reason;
    self->server = code_rt_server_start(self->instance, listener, &self->settings);
    return self->server ? NULL : strerror(errno);
}

HANDLE(Listen) {
    if (self->listened)
        return REPLY(.ok = CODE_RT_FALSE, .port = code_rt_number(0),
                     .message = text_of("a link listens only once"));
    self->listened = true;
    const char *host = code_rt_buffer_c(&self->host), *reason = start_serving(self, host);
    if (!reason) {
        code_rt_post_notice(self->instance, CODE_RT_NOTICE_INFO, "listening on %s port %u", host,
                            self->port);
        return REPLY(.ok = CODE_RT_TRUE, .port = code_rt_number(self->port),
                     .message = text_of(""));
    }
    CodeRtBuffer message = {0};
    code_rt_buffer_printf(&message, "cannot listen on %.255s port %u: %s", host, self->port,
                          reason);
    code_rt_post_notice(self->instance, CODE_RT_NOTICE_EXCEPTION, "%s", code_rt_buffer_c(&message));
    return REPLY(.ok = CODE_RT_FALSE, .port = code_rt_number(0),
                 .message = code_rt_buffer_finish_lossy(&message));
}

HANDLE(Stop) {
    if (!self->listened) return code_rt_fail("the server has not been told to Listen");
    if (self->server) code_rt_server_stop(self->server);
    return CODE_RT_TRUE;
}

static bool is_serving(CodeRtInstance *instance) {
    Self *self = instance->state;
    code_rt_release_sent_bodies(&self->responder);
    return self->server && code_rt_server_is_working(self->server);
}

static bool serve_while_idle(CodeRtInstance *instance) {
    Self *self = instance->state;
    return self->server && code_rt_server_idle(self->server);
}

static void interrupt_server(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (self->server) code_rt_server_interrupt(self->server);
}

/* An empty Config puts the contract's defaults in place. */
static void open_server(CodeRtInstance *instance) {
    Self *self = instance->state;
    self->instance = self->responder.instance = instance;
    self->takes_bytes = code_rt_handles(instance, "Request", "bytes");
    CodeRtValue fields[CODE_RT_MAX_FIELDS], ok;
    for (size_t i = 0; i < CODE_RT_MAX_FIELDS; i++) fields[i] = CODE_RT_ABSENT;
    code_rt_http_server_Config(instance, fields, &ok);
}

static void close_server(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (self->server) code_rt_server_free(self->server);
    code_rt_release_sent_bodies(&self->responder);
    code_rt_buffer_discard(&self->host);
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_server, .close = close_server,
              .question = "Request", .serving = is_serving, .idle = serve_while_idle,
              .interrupt = interrupt_server);
