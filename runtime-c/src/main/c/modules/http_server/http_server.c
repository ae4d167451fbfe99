/* The `http_server` module: its settings, and how a request looks to a program. */
#define _GNU_SOURCE
#define CODE_RT_MODULE http_server
#define CODE_RT_CONTRACT "../http_server/http_server.def"
#include "../framework/contract.h"

#include "../support/http.h"
#include "../support/pushes.h"
#include "../support/sequences.h"
#include "cookies.h"
#include "form.h"
#include "listener.h"
#include "response.h"

#include <errno.h>

/* Which of a Request's costlier fields its handler lists. */
typedef struct Listed {
    bool query, body, headers, bytes, remote, params, cookies, files;
} Listed;

struct Self {
    CodeRtInstance *instance;
    CodeRtBuffer host;
    uint16_t port;
    CodeRtServerSettings settings;
    CodeRtResponder responder;
    Listed listed;
    bool listened, mended;
    CodeRtServer *server; /* NULL unless that succeeded */
};

static CodeRtValue text_of(const char *text) {
    return code_rt_string_lossy(text, strlen(text));
}

static CodeRtValue upload_take(const CodeRtValue parts[4]) {
    return MAKE(Upload, parts[0], parts[1], parts[2], parts[3]);
}

/* The body becomes one of the two without being copied. */
static void add_body(RequestParts *parts, const Listed *listed, CodeRtRequest *request) {
    bool as_text = listed->body && request->is_text;
    if (listed->bytes)
        parts->bytes = as_text ? code_rt_byte_array(request->body.data, request->body.size)
                               : code_rt_buffer_finish_bytes(&request->body);
    if (as_text) parts->body = code_rt_buffer_finish(&request->body);
}

static CodeRtValue request_particle(CodeRtInstance *instance, CodeRtRequest *request) {
    Self *self = instance->state;
    const Listed *listed = &self->listed;
    const char *target = request->line.data;
    size_t path_size = strcspn(target, "?");
    const char *query = target + path_size + (target[path_size] == '?');
    const CodeRtValue none = CODE_RT_NULL;
    RequestParts parts = {
        .method = code_rt_name(code_rt_method(request)),
        .path = code_rt_string(target, path_size),
        .query = listed->query ? text_of(query) : none,
        .body = none,
        .headers =
            listed->headers ? code_rt_headers_object(&request->headers, &self->mended) : none,
        .bytes = none,
        .id = code_rt_number((double)request->id),
        .remote = listed->remote ? text_of(request->remote) : none,
        .params = listed->params ? code_rt_params_object(&request->form) : none,
        .cookies =
            listed->cookies ? code_rt_cookies_object(&request->headers, &self->mended) : none,
        .files = listed->files ? code_rt_files_array(&request->form, upload_take) : none};
    add_body(&parts, listed, request);
    return make_Request(parts);
}

static CodeRtResponse response_to(CodeRtInstance *instance, CodeRtValue answer,
                                  const CodeRtRequest *request) {
    return code_rt_response_to(&((Self *)instance->state)->responder, answer, request);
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
        .needs_text = code_rt_handles(self->instance, "Request", NULL) && !self->listed.bytes,
        .needs_form = self->listed.params || self->listed.files,
        .needs_remote = self->listed.remote,
        .takes_uploads = self->listed.files,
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

HANDLE(Respond) {
    CodeRtRequest *request = self->server ? code_rt_server_unanswered(self->server, in->id) : NULL;
    if (!request) return CODE_RT_FALSE;
    CodeRtReply reply = {in->status, in->body, in->bytes, in->content_type, in->headers, in->_file};
    code_rt_server_respond(request, code_rt_response_of(&self->responder, &reply, request));
    return CODE_RT_TRUE;
}

HANDLE(ServeFile) {
    const char *type = CODE_RT_PLAIN_TEXT_TYPE;
    CodeRtValue ticket = code_rt_find_file(&self->responder.files, in->root.data,
                                           (CodeRtBytes){in->path.data, in->path.size}, &type);
    if (ticket == CODE_RT_FAILED) return ticket;
    return REPLY(.status =
                     code_rt_number(ticket == CODE_RT_NULL ? MHD_HTTP_NOT_FOUND : MHD_HTTP_OK),
                 .content_type = text_of(type), ._file = ticket);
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
#define LISTED(field) .field = code_rt_handles(instance, "Request", #field)
    self->listed = (Listed){LISTED(query),  LISTED(body),   LISTED(headers), LISTED(bytes),
                            LISTED(remote), LISTED(params), LISTED(cookies), LISTED(files)};
    CodeRtValue fields[CODE_RT_MAX_FIELDS], ok;
    for (size_t i = 0; i < CODE_RT_MAX_FIELDS; i++) fields[i] = CODE_RT_ABSENT;
    code_rt_http_server_Config(instance, fields, &ok);
}

static void close_server(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (self->server) code_rt_server_free(self->server);
    code_rt_release_sent_bodies(&self->responder);
    code_rt_site_files_discard(&self->responder.files);
    code_rt_buffer_discard(&self->host);
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_server, .close = close_server,
              .question = "Request", .serving = is_serving, .idle = serve_while_idle,
              .interrupt = interrupt_server);
