/* The life of a request, from its first line to its response.
 *
 * A complete request is posted as an exchange. Those of one round of the server's loop are handed
 * over together, and most have their answers by the next round, when the library asks again. Only
 * the rest are suspended, which costs three system calls each, and come back on the `answered`
 * list. An exchange whose time runs out, or whose client leaves, is abandoned, and is freed when
 * the program has done with it. One that timed out before its turn came is not delivered.
 *
 * A handler that answers Later leaves its exchange on the `unanswered` list, for Respond. */
#define _GNU_SOURCE
#include "exchange.h"

#include "../support/pushes.h"
#include "form.h"
#include "head.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/eventfd.h>

typedef struct CodeRtExchange Exchange;
struct CodeRtExchange {
    CodeRtMessage message;
    CodeRtServer *server;
    CodeRtRequest request;
    const char *target_end; /* in the library's memory */
    bool too_large;
    uint64_t round; /* in which it was posted */

    /* For the thread that runs Code. */
    bool delivered, in_handler;
    CodeRtResponse early; /* from a Respond that came before the handler ended */
    Exchange *older, **link;

    /* Once it is posted, the server's lock guards these. */
    CodeRtConnection *connection; /* NULL when abandoned */
    CodeRtResponse response;      /* its content is NULL until answered */
    bool suspended, timed_out;
    Exchange *next;
};

CodeRtResponse code_rt_response(unsigned status, const char *bytes, size_t size) {
    struct MHD_Response *content =
        MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    if (!content) code_rt_out_of_memory();
    return (CodeRtResponse){status, content};
}

static CodeRtResponse refusal(unsigned status, const char *reason) {
    CodeRtResponse response = code_rt_response(status, reason, strlen(reason));
    MHD_add_response_header(response.content, MHD_HTTP_HEADER_CONTENT_TYPE,
                            CODE_RT_PLAIN_TEXT_TYPE);
    return response;
}

static CodeRtResponse unavailable(void) {
    return refusal(MHD_HTTP_SERVICE_UNAVAILABLE, "the server cannot take the request now");
}

static void free_exchange(Exchange *exchange) {
    code_rt_buffer_discard(&exchange->request.line);
    code_rt_buffer_discard(&exchange->request.headers);
    code_rt_buffer_discard(&exchange->request.body);
    code_rt_buffer_discard(&exchange->request.form);
    free(exchange);
}

/* The program's side of an exchange. */

static CodeRtValue deliver(CodeRtMessage *message) {
    Exchange *exchange = (Exchange *)message;
    CodeRtServer *server = exchange->server;
    pthread_mutex_lock(&server->lock);
    exchange->delivered = !exchange->timed_out;
    pthread_mutex_unlock(&server->lock);
    if (!exchange->delivered) return CODE_RT_ABSENT;
    server->queued--;
    server->in_handlers++;
    code_rt_sweep_exchanges(server);
    exchange->in_handler = true;
    exchange->older = server->unanswered;
    exchange->link = &server->unanswered;
    if (exchange->older) exchange->older->link = &exchange->older;
    server->unanswered = exchange;

    CodeRtRequest *request = &exchange->request;
    request->id = ++server->last_id;
    CodeRtValue particle = server->settings.particle(server->instance, request);
    code_rt_buffer_discard(&request->body);
    code_rt_buffer_discard(&request->form);
    return particle;
}

static void unlist(Exchange *exchange) {
    *exchange->link = exchange->older;
    if (exchange->older) exchange->older->link = exchange->link;
}

static bool is_awaited(Exchange *exchange) {
    pthread_mutex_lock(&exchange->server->lock);
    bool awaited = exchange->connection;
    pthread_mutex_unlock(&exchange->server->lock);
    return awaited;
}

/* The program has then done with the exchange. */
static void hand_in(Exchange *exchange, CodeRtResponse response) {
    CodeRtServer *server = exchange->server;
    bool delivered = exchange->delivered;
    if (delivered) unlist(exchange);
    pthread_mutex_lock(&server->lock);
    bool awaited = exchange->connection;
    bool rings = server->queued == 0; /* a round's quick answers are announced together */
    exchange->response = response;
    if (awaited && exchange->suspended) {
        rings = !server->answered;
        exchange->next = server->answered;
        server->answered = exchange;
    }
    pthread_mutex_unlock(&server->lock);

    if (awaited) {
        if (rings && server->helping) eventfd_write(server->bell, 1);
        return;
    }
    if (delivered && exchange->suspended)
        code_rt_post_notice(server->instance, CODE_RT_NOTICE_WARN,
                            "an answer came too late, and was discarded");
    MHD_destroy_response(response.content);
    free_exchange(exchange);
}

static void take_answer(CodeRtMessage *message, CodeRtValue answer) {
    Exchange *exchange = (Exchange *)message;
    CodeRtServer *server = exchange->server;
    if (!exchange->delivered) {
        server->queued--;
        hand_in(exchange, unavailable());
        return;
    }
    /* Even an answer that is not needed may be a failure to report. */
    CodeRtResponse response =
        server->settings.response(server->instance, answer, &exchange->request);
    if (exchange->early.content) {
        if (response.content) MHD_destroy_response(response.content);
        response = exchange->early;
    }
    server->in_handlers--;
    exchange->in_handler = false;
    if (response.content) {
        hand_in(exchange, response);
    } else if (!is_awaited(exchange)) {
        server->abandoned = true;
    } else if (server->queued == 0 && server->helping) {
        eventfd_write(server->bell, 1); /* for the quick answers before it */
    }
}

void code_rt_sweep_exchanges(CodeRtServer *server) {
    if (!server->abandoned || !atomic_exchange(&server->abandoned, false)) return;
    for (Exchange *exchange = server->unanswered, *older; exchange; exchange = older) {
        older = exchange->older;
        if (exchange->in_handler || is_awaited(exchange)) continue;
        unlist(exchange);
        free_exchange(exchange);
    }
}

void code_rt_refuse_unanswered(CodeRtServer *server) {
    code_rt_sweep_exchanges(server);
    while (server->unanswered) hand_in(server->unanswered, unavailable());
}

CodeRtRequest *code_rt_server_unanswered(CodeRtServer *server, int64_t id) {
    Exchange *exchange = server->unanswered;
    while (exchange && exchange->request.id > id) exchange = exchange->older;
    bool found = exchange && exchange->request.id == id && !exchange->early.content;
    return found && is_awaited(exchange) ? &exchange->request : NULL;
}

void code_rt_server_respond(CodeRtRequest *request, CodeRtResponse response) {
    Exchange *exchange = (Exchange *)(void *)((char *)request - offsetof(Exchange, request));
    if (exchange->in_handler) {
        exchange->early = response;
    } else {
        hand_in(exchange, response);
    }
}

/* The client's side. */

static void enter(CodeRtServer *server, CodeRtConnection *connection, CodeRtPhase phase) {
    code_rt_connection_enter(&server->connections, connection, phase);
}

static enum MHD_Result respond(CodeRtServer *server, CodeRtConnection *connection,
                               CodeRtResponse response) {
    if (!server->accepting)
        MHD_add_response_header(response.content, MHD_HTTP_HEADER_CONNECTION, "close");
    enum MHD_Result queued =
        MHD_queue_response(connection->handle, response.status, response.content);
    MHD_destroy_response(response.content);
    enter(server, connection, CODE_RT_PHASE_SENDING);
    return queued;
}

void code_rt_drop_exchange(CodeRtConnection *connection) {
    if (connection->exchange) free_exchange(connection->exchange);
    connection->exchange = NULL;
}

static enum MHD_Result send_answer(CodeRtServer *server, CodeRtConnection *connection) {
    CodeRtResponse response = connection->exchange->response;
    code_rt_drop_exchange(connection);
    if (respond(server, connection, response)) return MHD_YES;
    /* The library may refuse a status that makes no sense for the request. */
    return respond(server, connection, code_rt_response(MHD_HTTP_INTERNAL_SERVER_ERROR, "", 0));
}

/* Leaves a posted exchange to the program, unless that has answered it; and says whether it did. */
static bool abandon(CodeRtServer *server, CodeRtConnection *connection) {
    pthread_mutex_lock(&server->lock);
    if (!connection->exchange->response.content) {
        connection->exchange->timed_out = connection->phase == CODE_RT_PHASE_WAITING;
        connection->exchange->connection = NULL;
        connection->exchange = NULL;
        server->abandoned = true;
    }
    pthread_mutex_unlock(&server->lock);
    return !connection->exchange;
}

void code_rt_resume_answered(CodeRtServer *server) {
    pthread_mutex_lock(&server->lock);
    Exchange *exchange = server->answered;
    server->answered = NULL;
    pthread_mutex_unlock(&server->lock);
    for (Exchange *next; exchange; exchange = next) {
        next = exchange->next;
        CodeRtConnection *connection = exchange->connection;
        send_answer(server, connection);
        MHD_resume_connection(connection->handle);
    }
}

/* The library closes a connection that is answered before its body is read. With bytes unread that
 * is a reset, which can cost the client the response; so a copy of the socket lingers. */
static enum MHD_Result refuse_early(CodeRtServer *server, CodeRtConnection *connection,
                                    CodeRtResponse response) {
    if (connection->lingering < 0)
        connection->lingering = fcntl(code_rt_socket_of(connection), F_DUPFD_CLOEXEC, 0);
    return respond(server, connection, response);
}

static CodeRtResponse body_too_large(CodeRtServer *server) {
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_WARN,
                        "refused a request whose body is over %zu bytes",
                        server->settings.most_body_bytes);
    return refusal(413, "the request's body is too large");
}

static CodeRtResponse body_not_text(CodeRtServer *server) {
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_WARN,
                        "refused a request whose body is not UTF-8, since the handler does not "
                        "list `bytes`");
    return refusal(MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, "the request's body is not UTF-8 text");
}

static enum MHD_Result receive_head(CodeRtServer *server, CodeRtConnection *connection,
                                    CodeRtRequestLine line) {
    struct MHD_Connection *handle = connection->handle;
    if (!server->accepting) return refuse_early(server, connection, unavailable());
    size_t size =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    if (size > CODE_RT_MOST_HEAD_BYTES)
        return refuse_early(server, connection, refusal(431, "the request's head is too large"));
    const char *flaw = code_rt_read_head(handle, line, &connection->exchange->request);
    if (flaw) return refuse_early(server, connection, refusal(MHD_HTTP_BAD_REQUEST, flaw));
    const char *length =
        MHD_lookup_connection_value(handle, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > server->settings.most_body_bytes)
        return refuse_early(server, connection, body_too_large(server));
    enter(server, connection, CODE_RT_PHASE_RECEIVING);
    return MHD_YES;
}

/* No response may be queued in the middle of a body, so an excess is read and discarded. */
static void receive_body(const CodeRtServer *server, Exchange *exchange, const char *bytes,
                         size_t size) {
    CodeRtBuffer *body = &exchange->request.body;
    exchange->too_large |= size > server->settings.most_body_bytes - body->size;
    if (!exchange->too_large) code_rt_buffer_append(body, bytes, size);
}

static void note_remote(CodeRtRequest *request, struct MHD_Connection *handle) {
    const void *peer =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    int family = ((const struct sockaddr *)peer)->sa_family;
    const void *address = &((const struct sockaddr_in *)peer)->sin_addr;
    if (family == AF_INET6) {
        const struct in6_addr *wide = address = &((const struct sockaddr_in6 *)peer)->sin6_addr;
        if (IN6_IS_ADDR_V4MAPPED(wide)) {
            family = AF_INET;
            address = wide->s6_addr + 12;
        }
    }
    inet_ntop(family, address, request->remote, sizeof request->remote);
}

static enum MHD_Result pass_on(CodeRtServer *server, CodeRtConnection *connection) {
    if (connection->exchange->too_large) return respond(server, connection, body_too_large(server));
    CodeRtRequest *request = &connection->exchange->request;
    request->is_text = code_rt_is_utf8(request->body.data, request->body.size);
    const CodeRtServerSettings *settings = &server->settings;
    if (!request->is_text && settings->needs_text &&
        !(settings->takes_uploads && code_rt_is_multipart(request)))
        return respond(server, connection, body_not_text(server));
    if (server->queued >= CODE_RT_MOST_QUEUED) return respond(server, connection, unavailable());
    const char *flaw = settings->needs_form ? code_rt_read_form(request) : NULL;
    if (flaw) return respond(server, connection, refusal(MHD_HTTP_BAD_REQUEST, flaw));
    if (settings->needs_remote) note_remote(request, connection->handle);
    enter(server, connection, CODE_RT_PHASE_POSTED);
    connection->exchange->round = server->round;
    server->posted = true;
    server->queued++;
    code_rt_post_quietly(server->instance, &connection->exchange->message);
    return MHD_YES;
}

static enum MHD_Result answer_or_suspend(CodeRtServer *server, CodeRtConnection *connection) {
    Exchange *exchange = connection->exchange;
    if (exchange->round == server->round) return MHD_YES;
    pthread_mutex_lock(&server->lock);
    bool answered = exchange->response.content;
    exchange->suspended = !answered;
    pthread_mutex_unlock(&server->lock);
    if (answered) return send_answer(server, connection);
    MHD_suspend_connection(connection->handle);
    enter(server, connection, CODE_RT_PHASE_WAITING);
    return MHD_YES;
}

/* Only here is the target seen as it was sent, before the library decodes it. */
void *code_rt_on_target(void *state, const char *target, struct MHD_Connection *handle) {
    CodeRtConnection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    Exchange *exchange = code_rt_realloc(NULL, sizeof *exchange);
    *exchange =
        (Exchange){.message = {deliver, take_answer}, .server = state, .connection = connection};
    if (target) code_rt_buffer_append_c(&exchange->request.line, target);
    if (target) exchange->target_end = target + exchange->request.line.size;
    code_rt_buffer_append_byte(&exchange->request.line, '\0');
    connection->exchange = exchange;
    code_rt_prepare_for_head(handle);
    enter(state, connection, CODE_RT_PHASE_IDLE);
    return connection;
}

/* Called for the head, for each piece of the body, and then until it responds or suspends. */
enum MHD_Result code_rt_on_request(void *state, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *piece,
                                   size_t *piece_size, void **context) {
    (void)handle, (void)path;
    CodeRtConnection *connection = *context;
    if (connection->phase == CODE_RT_PHASE_IDLE)
        return receive_head(state, connection,
                            (CodeRtRequestLine){method, connection->exchange->target_end, version});
    if (connection->phase == CODE_RT_PHASE_POSTED) return answer_or_suspend(state, connection);
    if (connection->phase != CODE_RT_PHASE_RECEIVING) return MHD_NO;
    if (*piece_size == 0) return pass_on(state, connection);
    receive_body(state, connection->exchange, piece, *piece_size);
    *piece_size = 0;
    return MHD_YES;
}

void code_rt_on_completed(void *state, struct MHD_Connection *handle, void **context,
                          enum MHD_RequestTerminationCode how) {
    (void)handle, (void)how;
    CodeRtConnection *connection = *context;
    if (!connection) return;
    if (connection->phase == CODE_RT_PHASE_POSTED && !abandon(state, connection))
        MHD_destroy_response(connection->exchange->response.content);
    code_rt_drop_exchange(connection);
    enter(state, connection, CODE_RT_PHASE_IDLE);
}

void code_rt_give_up_waiting(CodeRtServer *server, CodeRtConnection *connection) {
    if (!abandon(server, connection)) {
        code_rt_resume_answered(server);
        return;
    }
    const char *reason = "the handler did not answer in time";
    respond(server, connection, refusal(MHD_HTTP_GATEWAY_TIMEOUT, reason));
    MHD_resume_connection(connection->handle);
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_EXCEPTION, "%s", reason);
}
