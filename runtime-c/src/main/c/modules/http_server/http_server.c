/* The `http_server` module: its settings, and how requests and responses look to a program. */
#define _GNU_SOURCE
#define CODE_RT_MODULE http_server
#define CODE_RT_CONTRACT "../http_server/http_server.def"
#include "../framework/contract.h"

#include "../support/http.h"
#include "listener.h"
#include "../support/pushes.h"
#include "../support/ascii.h"
#include "server.h"

#include <errno.h>

/* Replacing bytes that are not UTF-8 can triple a body, and the result must still fit a String. */
#define MOST_BODY_BYTES (CODE_RT_MAX_STRING / 3)

struct Self {
    CodeRtInstance *instance;
    CodeRtBuffer host;
    uint16_t port;
    CodeRtServerSettings settings;
    bool listened;
    CodeRtServer *server; /* NULL unless that succeeded */
};

static CodeRtValue text_of(const char *text) {
    return code_rt_string_lossy(text, strlen(text));
}

static CodeRtValue request_particle(CodeRtRequest *request) {
    const char *target = code_rt_buffer_c(&request->line), *method = target + strlen(target) + 1;
    size_t path_size = strcspn(target, "?");
    return MAKE(Request, .method = code_rt_key(method, strlen(method)),
                .path = code_rt_string_lossy(target, path_size),
                .query = text_of(target[path_size] ? target + path_size + 1 : ""),
                .body = code_rt_buffer_finish_lossy(&request->body),
                .headers = code_rt_headers_object(&request->headers));
}

static unsigned status_of(CodeRtValue status) {
    if (!code_rt_is_number(status)) return MHD_HTTP_OK;
    double n = code_rt_as_number(status);
    return n >= 100 && n <= 999 ? (unsigned)n : MHD_HTTP_INTERNAL_SERVER_ERROR;
}

static void add_headers(CodeRtInstance *instance, struct MHD_Response *response,
                        CodeRtValue answer) {
    CodeRtPlainText type;
    code_rt_plain_text(&type, code_rt_get_borrow(answer, "content_type"));
    bool typed = type.size > 0 && code_rt_fits_header(&type) &&
                 MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type.data);

    for (CodeRtHeaders headers = {.fields = code_rt_get_borrow(answer, "headers")};
         code_rt_next_header(&headers);) {
        bool is_type = code_rt_header_is(&headers, "content-type");
        if (is_type && typed) continue;
        if (code_rt_header_is_valid(&headers) &&
            MHD_add_response_header(response, headers.name.data, headers.value.data)) {
            typed |= is_type;
        } else {
            code_rt_post_notice(instance, CODE_RT_NOTICE_WARN,
                                "left out the header '%s', whose name or value is not allowed",
                                headers.name.data);
        }
    }
    if (!typed)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, CODE_RT_PLAIN_TEXT_TYPE);
}

static CodeRtResponse response_to(CodeRtInstance *instance, CodeRtValue answer) {
    if (!code_rt_is_object(answer)) return code_rt_response(MHD_HTTP_NOT_FOUND, "", 0);
    CodeRtPlainText text;
    code_rt_plain_text(&text, code_rt_class_borrow(answer));
    if (code_rt_spells(text.data, text.size, "Exception")) {
        code_rt_plain_text(&text, code_rt_get_borrow(answer, "message"));
        code_rt_post_notice(instance, CODE_RT_NOTICE_WARN, "a request failed: %s", text.data);
        return code_rt_response(MHD_HTTP_INTERNAL_SERVER_ERROR, "", 0);
    }
    code_rt_plain_text(&text, code_rt_get_borrow(answer, "body"));
    CodeRtResponse response =
        code_rt_response(status_of(code_rt_get_borrow(answer, "status")), text.data, text.size);
    add_headers(instance, response.content, answer);
    return response;
}

HANDLE(Config) {
    if (self->listened) return code_rt_fail("the settings cannot change after Listen");
    if (strlen(in->host.data) != in->host.size) return code_rt_fail("'host' must not hold U+0000");
    code_rt_buffer_discard(&self->host);
    code_rt_buffer_append_c(&self->host, in->host.data);
    self->port = (uint16_t)in->port;
    self->settings = (CodeRtServerSettings){
        .most_body_bytes =
            in->max_body_bytes < MOST_BODY_BYTES ? (size_t)in->max_body_bytes : MOST_BODY_BYTES,
        .timeout_seconds = in->response_timeout_seconds,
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
    ((Self *)instance->state)->instance = instance;
    CodeRtValue fields[CODE_RT_MAX_FIELDS], ok;
    for (size_t i = 0; i < CODE_RT_MAX_FIELDS; i++) fields[i] = CODE_RT_ABSENT;
    code_rt_http_server_Config(instance, fields, &ok);
}

static void close_server(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (self->server) code_rt_server_free(self->server);
    code_rt_buffer_discard(&self->host);
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_server, .close = close_server,
              .question = "Request", .serving = is_serving, .idle = serve_while_idle,
              .interrupt = interrupt_server);
