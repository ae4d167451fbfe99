/* libmicrohttpd is driven from this file's own event loop, so that every call on a connection is
 * made by one thread, and that thread can keep deadlines which the library does not: for a whole
 * request to arrive, and for the program to answer it.
 *
 * A complete request is posted as an exchange. Those of one round of the loop are handed over
 * together, and most have their answers by the next round, when the library asks again. Only the
 * rest are suspended, which costs three system calls each, and come back on the `answered` list.
 * An exchange whose time runs out, or whose client leaves, is abandoned, and is freed when the
 * program has done with it. */
#define _GNU_SOURCE
#include "server.h"

#include "connections.h"
#include "http.h"
#include "pushes.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    MOST_HEAD_BYTES = 64 * 1024,
    /* The library parses a head in this memory, and keeps its notes on each header there too. */
    CONNECTION_MEMORY = MOST_HEAD_BYTES + 16 * 1024,
    MOST_CONNECTIONS = 4096,
    QUICK_ANSWER_MILLISECONDS = 1
};

typedef enum Order { SERVE, FINISH, ABORT } Order;

typedef struct CodeRtExchange Exchange;
struct CodeRtExchange {
    CodeRtMessage message;
    CodeRtServer *server;
    CodeRtRequest request;
    bool too_large;
    bool delivered;
    uint64_t round;               /* in which it was posted */
                                  /* Once it is posted, the server's lock guards these. */
    CodeRtConnection *connection; /* NULL when abandoned */
    CodeRtResponse response;      /* its content is NULL until answered */
    bool suspended;
    Exchange *next;
};

struct CodeRtServer {
    CodeRtInstance *instance;
    CodeRtServerSettings settings;
    pthread_t thread;
    int events; /* an epoll set: the library's own set, `bell`, and lingering sockets */
    int bell;   /* rung for a new order or answer */
    _Atomic Order order;
    sem_t stopped_accepting;
    atomic_bool running;
    atomic_size_t queued;
    size_t in_handlers; /* for the thread that runs Code */
    pthread_mutex_t lock;
    Exchange *answered;
    /* For the server's thread. */
    struct MHD_Daemon *daemon;
    CodeRtConnections connections;
    bool accepting;
    uint64_t round;
    bool posted; /* in this round */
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
    free(exchange);
}

/* The program's side of an exchange. */

static CodeRtValue deliver(CodeRtMessage *message) {
    Exchange *exchange = (Exchange *)message;
    exchange->delivered = true;
    exchange->server->queued--;
    exchange->server->in_handlers++;
    return exchange->server->settings.particle(&exchange->request);
}

static void take_answer(CodeRtMessage *message, CodeRtValue answer) {
    Exchange *exchange = (Exchange *)message;
    CodeRtServer *server = exchange->server;
    bool delivered = exchange->delivered;
    CodeRtResponse response =
        delivered ? server->settings.response(server->instance, answer) : unavailable();
    if (delivered) {
        server->in_handlers--;
    } else {
        server->queued--;
    }

    pthread_mutex_lock(&server->lock);
    bool awaited = exchange->connection, rings = server->queued == 0;
    exchange->response = response;
    if (awaited && exchange->suspended) {
        rings = !server->answered;
        exchange->next = server->answered;
        server->answered = exchange;
    }
    pthread_mutex_unlock(&server->lock);

    if (awaited) {
        if (rings) eventfd_write(server->bell, 1);
        return;
    }
    if (delivered && exchange->suspended)
        code_rt_post_notice(server->instance, CODE_RT_NOTICE_WARN,
                            "an answer came too late, and was discarded");
    MHD_destroy_response(response.content);
    free_exchange(exchange);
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

static void drop_exchange(CodeRtConnection *connection) {
    if (connection->exchange) free_exchange(connection->exchange);
    connection->exchange = NULL;
}

static enum MHD_Result send_answer(CodeRtServer *server, CodeRtConnection *connection) {
    CodeRtResponse response = connection->exchange->response;
    drop_exchange(connection);
    if (respond(server, connection, response)) return MHD_YES;
    /* The library refuses a status that makes no sense for the request, such as 101. */
    return respond(server, connection, code_rt_response(MHD_HTTP_INTERNAL_SERVER_ERROR, "", 0));
}

/* Leaves a posted exchange to the program, unless that has answered it; and says whether it did. */
static bool abandon(CodeRtServer *server, CodeRtConnection *connection) {
    pthread_mutex_lock(&server->lock);
    if (!connection->exchange->response.content) {
        connection->exchange->connection = NULL;
        connection->exchange = NULL;
    }
    pthread_mutex_unlock(&server->lock);
    return !connection->exchange;
}

static void resume_answered(CodeRtServer *server) {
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

static int socket_of(const CodeRtConnection *connection) {
    return MHD_get_connection_info(connection->handle, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

/* The library closes a connection that is answered before its body is read. With bytes unread that
 * is a reset, which can cost the client the response; so a copy of the socket lingers. */
static enum MHD_Result refuse_early(CodeRtServer *server, CodeRtConnection *connection,
                                    CodeRtResponse response) {
    if (connection->lingering < 0)
        connection->lingering = fcntl(socket_of(connection), F_DUPFD_CLOEXEC, 0);
    return respond(server, connection, response);
}

static CodeRtResponse body_too_large(CodeRtServer *server) {
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_WARN,
                        "refused a request whose body is over %zu bytes",
                        server->settings.most_body_bytes);
    return refusal(413, "the request's body is too large");
}

static enum MHD_Result note_header(void *list, enum MHD_ValueKind kind, const char *name,
                                   size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    code_rt_note_header(list, (CodeRtBytes){name, name_size}, (CodeRtBytes){value, value_size});
    return MHD_YES;
}

static enum MHD_Result receive_head(CodeRtServer *server, CodeRtConnection *connection,
                                    const char *method) {
    struct MHD_Connection *handle = connection->handle;
    if (!server->accepting) return refuse_early(server, connection, unavailable());
    if (MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
        MOST_HEAD_BYTES)
        return refuse_early(
            server, connection,
            refusal(MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE, "the request's head is too large"));
    const char *length =
        MHD_lookup_connection_value(handle, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > server->settings.most_body_bytes)
        return refuse_early(server, connection, body_too_large(server));

    CodeRtRequest *request = &connection->exchange->request;
    code_rt_buffer_append_c(&request->line, method);
    MHD_get_connection_values_n(handle, MHD_HEADER_KIND, note_header, &request->headers);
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

static enum MHD_Result pass_on(CodeRtServer *server, CodeRtConnection *connection) {
    if (connection->exchange->too_large) return respond(server, connection, body_too_large(server));
    if (server->queued >= CODE_INBOUND_CAPACITY) return respond(server, connection, unavailable());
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

/* The library's callbacks, in the order that it calls them. */

static void on_connection(void *state, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode change) {
    CodeRtServer *server = state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = code_rt_connection_add(&server->connections, handle);
        return;
    }
    CodeRtConnection *connection = *context;
    drop_exchange(connection);
    struct epoll_event readable = {EPOLLIN, {.ptr = connection}};
    if (connection->lingering >= 0 &&
        epoll_ctl(server->events, EPOLL_CTL_ADD, connection->lingering, &readable) == 0) {
        shutdown(connection->lingering, SHUT_WR);
        enter(server, connection, CODE_RT_PHASE_LINGERING);
    } else {
        code_rt_connection_remove(&server->connections, connection);
    }
}

/* Only here is the target seen as it was sent, before the library decodes it. */
static void *on_target(void *state, const char *target, struct MHD_Connection *handle) {
    CodeRtConnection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    Exchange *exchange = code_rt_realloc(NULL, sizeof *exchange);
    *exchange =
        (Exchange){.message = {deliver, take_answer}, .server = state, .connection = connection};
    if (target) code_rt_buffer_append_c(&exchange->request.line, target);
    code_rt_buffer_append_byte(&exchange->request.line, '\0');
    connection->exchange = exchange;
    enter(state, connection, CODE_RT_PHASE_IDLE);
    return connection;
}

/* Called for the head, for each piece of the body, and then until it responds or suspends. */
static enum MHD_Result on_request(void *state, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **context) {
    (void)handle, (void)path, (void)version;
    CodeRtConnection *connection = *context;
    if (connection->phase == CODE_RT_PHASE_IDLE) return receive_head(state, connection, method);
    if (connection->phase == CODE_RT_PHASE_POSTED) return answer_or_suspend(state, connection);
    if (connection->phase != CODE_RT_PHASE_RECEIVING) return MHD_NO;
    if (*piece_size == 0) return pass_on(state, connection);
    receive_body(state, connection->exchange, piece, *piece_size);
    *piece_size = 0;
    return MHD_YES;
}

static void on_completed(void *state, struct MHD_Connection *handle, void **context,
                         enum MHD_RequestTerminationCode how) {
    (void)handle, (void)how;
    CodeRtConnection *connection = *context;
    if (!connection) return;
    if (connection->phase == CODE_RT_PHASE_POSTED && !abandon(state, connection))
        MHD_destroy_response(connection->exchange->response.content);
    drop_exchange(connection);
    enter(state, connection, CODE_RT_PHASE_IDLE);
}

/* The event loop. */

static void stop_lingering(CodeRtServer *server, CodeRtConnection *connection) {
    epoll_ctl(server->events, EPOLL_CTL_DEL, connection->lingering, NULL);
    code_rt_connection_remove(&server->connections, connection);
}

static void discard_input(CodeRtServer *server, CodeRtConnection *connection) {
    char discarded[16 * 1024];
    ssize_t size = recv(connection->lingering, discarded, sizeof discarded, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) stop_lingering(server, connection);
}

static void give_up_waiting(CodeRtServer *server, CodeRtConnection *connection) {
    if (!abandon(server, connection)) {
        resume_answered(server);
        return;
    }
    const char *reason = "the handler did not answer in time";
    respond(server, connection, refusal(MHD_HTTP_GATEWAY_TIMEOUT, reason));
    MHD_resume_connection(connection->handle);
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_EXCEPTION, "%s", reason);
}

static void expire(CodeRtServer *server, CodeRtConnection *connection) {
    if (connection->phase == CODE_RT_PHASE_WAITING) {
        give_up_waiting(server, connection);
    } else if (connection->phase == CODE_RT_PHASE_LINGERING) {
        stop_lingering(server, connection);
    } else {
        shutdown(socket_of(connection), SHUT_RDWR); /* the library then finds it closed */
        enter(server, connection, CODE_RT_PHASE_ENDING);
    }
}

/* Waking the program once for a whole round saves the two threads from trading places for every
 * request. */
static void await_quick_answers(CodeRtServer *server) {
    code_rt_wake(server->instance);
    poll(&(struct pollfd){server->bell, POLLIN, 0}, 1, QUICK_ANSWER_MILLISECONDS);
}

static void await_events(CodeRtServer *server) {
    int timeout = code_rt_milliseconds_until(code_rt_most_urgent(&server->connections)->deadline);
    MHD_UNSIGNED_LONG_LONG library_timeout;
    if (MHD_get_timeout(server->daemon, &library_timeout) && library_timeout < (unsigned)timeout)
        timeout = (int)library_timeout;

    if (server->posted) timeout = 0;

    struct epoll_event events[16];
    int count = epoll_wait(server->events, events, sizeof events / sizeof *events, timeout);
    for (int i = 0; i < count; i++) {
        if (events[i].data.ptr == &server->bell) {
            eventfd_read(server->bell, &(eventfd_t){0});
        } else if (events[i].data.ptr != server->daemon) {
            discard_input(server, events[i].data.ptr);
        }
    }
}

static void run_once(CodeRtServer *server) {
    resume_answered(server);
    CodeRtMoment now = code_rt_now();
    while (code_rt_most_urgent(&server->connections)->deadline <= now)
        expire(server, code_rt_most_urgent(&server->connections));
    server->round++;
    server->posted = false;
    MHD_run(server->daemon);
    if (server->posted) await_quick_answers(server);
}

static void *serve(void *state) {
    CodeRtServer *server = state;
    CodeRtConnections *connections = &server->connections;
    while (server->order == SERVE) {
        await_events(server);
        run_once(server);
    }

    server->accepting = false;
    MHD_socket listener = MHD_quiesce_daemon(server->daemon);
    if (listener != MHD_INVALID_SOCKET) close(listener);
    bool lingers = connections->busy > 0;
    if (lingers) sem_post(&server->stopped_accepting);
    while (connections->busy > 0 && server->order == FINISH) {
        await_events(server);
        run_once(server);
    }

    /* An abort comes after the queue has handed every exchange back, so this resumes the last of
     * the suspended connections, as the library demands before it stops. */
    run_once(server);
    MHD_stop_daemon(server->daemon);
    while (code_rt_most_urgent(connections) != &connections->ring)
        stop_lingering(server, code_rt_most_urgent(connections));
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_INFO, "stopped");
    server->running = false;
    code_rt_wake(server->instance);
    if (!lingers) sem_post(&server->stopped_accepting);
    return NULL;
}

/* Starting and stopping. */

static struct MHD_Daemon *start_daemon(CodeRtServer *server, int listener) {
    /* It bounds a client's silence while a response is sent; the other deadlines are ours. */
    unsigned silence = (unsigned)fmin(ceil(server->settings.timeout_seconds), 1e6) + 1;
    /* clang-format off */
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            on_request, server,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
                            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                            MHD_OPTION_CONNECTION_TIMEOUT, silence,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
                            MHD_OPTION_URI_LOG_CALLBACK, on_target, server,
                            MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
                            MHD_OPTION_END);
    /* clang-format on */
}

static bool watch(const CodeRtServer *server, int descriptor, void *tag) {
    return epoll_ctl(server->events, EPOLL_CTL_ADD, descriptor,
                     &(struct epoll_event){EPOLLIN, {.ptr = tag}}) == 0;
}

static void free_server(CodeRtServer *server) {
    if (server->events >= 0) close(server->events);
    if (server->bell >= 0) close(server->bell);
    sem_destroy(&server->stopped_accepting);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

CodeRtServer *code_rt_server_start(CodeRtInstance *instance, int listener,
                                   const CodeRtServerSettings *settings) {
    CodeRtServer *server = code_rt_calloc(1, sizeof *server);
    server->instance = instance;
    server->settings = *settings;
    server->running = server->accepting = true;
    sem_init(&server->stopped_accepting, 0, 0);
    pthread_mutex_init(&server->lock, NULL);
    code_rt_connections_start(&server->connections, settings->timeout_seconds * 1000);
    server->events = epoll_create1(EPOLL_CLOEXEC);
    server->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

    int error;
    if (server->events < 0 || server->bell < 0 || !watch(server, server->bell, &server->bell)) {
        error = errno;
        close(listener);
    } else if (!(server->daemon = start_daemon(server, listener))) {
        error = errno; /* and the library has closed the socket */
    } else {
        int library_events =
            MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
        error = watch(server, library_events, server->daemon)
                    ? code_rt_start_thread(&server->thread, serve, server)
                    : errno;
        if (!error) return server;
        MHD_stop_daemon(server->daemon);
    }
    free_server(server);
    errno = error;
    return NULL;
}

static void give_order(CodeRtServer *server, Order order) {
    server->order = order;
    eventfd_write(server->bell, 1);
}

void code_rt_server_stop(CodeRtServer *server) {
    if (server->order != SERVE) return;
    give_order(server, FINISH);
    while (sem_wait(&server->stopped_accepting) != 0) continue;
}

bool code_rt_server_is_working(CodeRtServer *server) {
    /* A handler that outlived its request still has an answer to hand in. */
    return server->running || server->in_handlers > 0;
}

void code_rt_server_free(CodeRtServer *server) {
    give_order(server, ABORT);
    pthread_join(server->thread, NULL);
    free_server(server);
}
