/* libmicrohttpd is driven from this file's own event loop, which keeps deadlines that the library
 * does not: for a whole request to arrive, and for the program to answer it. Only the holder of the
 * baton calls the library about a connection. */
#define _GNU_SOURCE
#include "exchange.h"

#include "../support/pushes.h"
#include "head.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 4096,
    QUICK_ANSWER_MILLISECONDS = 1,
    LONGEST_IDLE_MILLISECONDS = 1000,
    ROUNDS_BETWEEN_POLLS = 64
};

static void on_connection(void *state, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode change) {
    CodeRtServer *server = state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = code_rt_connection_add(&server->connections, handle);
        return;
    }
    CodeRtConnection *connection = *context;
    code_rt_drop_exchange(connection);
    struct epoll_event readable = {EPOLLIN, {.ptr = connection}};
    if (connection->lingering >= 0 &&
        epoll_ctl(server->events, EPOLL_CTL_ADD, connection->lingering, &readable) == 0) {
        shutdown(connection->lingering, SHUT_WR);
        code_rt_connection_enter(&server->connections, connection, CODE_RT_PHASE_LINGERING);
    } else {
        code_rt_connection_remove(&server->connections, connection);
    }
}

static void stop_lingering(CodeRtServer *server, CodeRtConnection *connection) {
    epoll_ctl(server->events, EPOLL_CTL_DEL, connection->lingering, NULL);
    code_rt_connection_remove(&server->connections, connection);
}

static void discard_input(CodeRtServer *server, CodeRtConnection *connection) {
    char discarded[16 * 1024];
    ssize_t size = recv(connection->lingering, discarded, sizeof discarded, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) stop_lingering(server, connection);
}

static void expire(CodeRtServer *server, CodeRtConnection *connection) {
    if (connection->phase == CODE_RT_PHASE_WAITING) {
        code_rt_give_up_waiting(server, connection);
    } else if (connection->phase == CODE_RT_PHASE_LINGERING) {
        stop_lingering(server, connection);
    } else {
        shutdown(code_rt_socket_of(connection), SHUT_RDWR); /* the library then finds it closed */
        code_rt_connection_enter(&server->connections, connection, CODE_RT_PHASE_ENDING);
    }
}

static void await_events(CodeRtServer *server, CodeRtMoment latest) {
    CodeRtMoment deadline = code_rt_most_urgent(&server->connections)->deadline;
    int timeout = code_rt_milliseconds_until(deadline < latest ? deadline : latest);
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
    code_rt_resume_answered(server);
    CodeRtMoment now = code_rt_now();
    while (code_rt_most_urgent(&server->connections)->deadline <= now)
        expire(server, code_rt_most_urgent(&server->connections));
    server->round++;
    server->posted = false;
    MHD_run(server->daemon);
}

bool code_rt_server_idle(CodeRtServer *server) {
    if (server->order != CODE_RT_SERVE) return false;
    CodeRtMoment latest = code_rt_after(LONGEST_IDLE_MILLISECONDS);
    code_rt_baton_claim(&server->baton);
    /* Under a steady load the loop never waits, and lingering sockets must still be read. */
    if (server->round % ROUNDS_BETWEEN_POLLS == 0) await_events(server, 0);
    run_once(server);
    while (!server->posted && !atomic_exchange(&server->interrupted, false) &&
           code_rt_now() < latest) {
        await_events(server, latest);
        run_once(server);
    }
    code_rt_baton_leave(&server->baton);
    return true;
}

void code_rt_server_interrupt(CodeRtServer *server) {
    server->interrupted = true;
    eventfd_write(server->bell, 1);
}

/* The helper's round. Waking the program once for all its requests saves the two threads from
 * trading places for each. */
static void help_once(CodeRtServer *server) {
    run_once(server);
    if (!server->posted) return;
    code_rt_wake(server->instance);
    poll(&(struct pollfd){server->bell, POLLIN, 0}, 1, QUICK_ANSWER_MILLISECONDS);
}

/* It returns holding the baton, once the server is told to stop. */
static void help_while_serving(CodeRtServer *server) {
    for (;;) {
        code_rt_baton_take_over(&server->baton);
        server->helping = true;
        for (help_once(server); !code_rt_baton_is_wanted(&server->baton); help_once(server)) {
            if (server->order != CODE_RT_SERVE) return;
            await_events(server, CODE_RT_NEVER);
        }
        server->helping = false;
        code_rt_baton_hand_back(&server->baton);
    }
}

/* The library misses the end of a client's input when it comes together with the last bytes. The
 * deadline would deal with that client, but stopping should not wait so long; a shutdown makes the
 * library read again. */
static void notice_departures(const CodeRtConnections *all) {
    for (const CodeRtConnection *each = code_rt_most_urgent(all); each != &all->ring;
         each = each->later) {
        if (each->phase != CODE_RT_PHASE_RECEIVING) continue;
        struct pollfd ended = {code_rt_socket_of(each), POLLRDHUP, 0};
        if (poll(&ended, 1, 0) > 0) shutdown(ended.fd, SHUT_RD);
    }
}

static void *serve(void *state) {
    CodeRtServer *server = state;
    CodeRtConnections *connections = &server->connections;
    help_while_serving(server);

    server->accepting = false;
    MHD_socket listener = MHD_quiesce_daemon(server->daemon);
    if (listener != MHD_INVALID_SOCKET) close(listener);
    bool lingers = connections->busy > 0;
    if (lingers) sem_post(&server->stopped_accepting);
    while (connections->busy > 0 && server->order == CODE_RT_FINISH) {
        notice_departures(connections);
        await_events(server, CODE_RT_NEVER);
        help_once(server);
    }

    /* An abort comes after the queue has handed every exchange back, so this resumes the last of
     * the suspended connections, as the library demands before it stops. */
    run_once(server);
    MHD_stop_daemon(server->daemon);
    while (code_rt_most_urgent(connections) != &connections->ring)
        stop_lingering(server, code_rt_most_urgent(connections));
    code_rt_post_notice(server->instance, CODE_RT_NOTICE_INFO, "stopped");
    code_rt_baton_hand_back(&server->baton);
    server->running = false;
    code_rt_wake(server->instance);
    if (!lingers) sem_post(&server->stopped_accepting);
    return NULL;
}

/* Starting and stopping. */

static struct MHD_Daemon *start_daemon(CodeRtServer *server, int listener) {
    /* It bounds a client's silence while a response is sent; the other deadlines are ours. */
    unsigned silence = (unsigned)fmin(ceil(server->settings.timeout_seconds), 1e6) + 1;
    size_t memory = code_rt_memory_for_head(CODE_RT_MOST_HEAD_BYTES);
    /* clang-format off */
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            code_rt_on_request, server,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, memory,
                            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                            MHD_OPTION_CONNECTION_TIMEOUT, silence,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
                            MHD_OPTION_URI_LOG_CALLBACK, code_rt_on_target, server,
                            MHD_OPTION_NOTIFY_COMPLETED, code_rt_on_completed, server,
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
    code_rt_baton_discard(&server->baton);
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
    code_rt_baton_start(&server->baton, server->bell);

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
                    ? code_rt_start_thread(&server->helper, serve, server)
                    : errno;
        if (!error) return server;
        MHD_stop_daemon(server->daemon);
    }
    free_server(server);
    errno = error;
    return NULL;
}

static void give_order(CodeRtServer *server, CodeRtOrder order) {
    server->order = order;
    eventfd_write(server->bell, 1);
}

void code_rt_server_stop(CodeRtServer *server) {
    if (server->order != CODE_RT_SERVE) return;
    give_order(server, CODE_RT_FINISH);
    while (sem_wait(&server->stopped_accepting) != 0) continue;
}

bool code_rt_server_is_working(CodeRtServer *server) {
    code_rt_sweep_exchanges(server);
    /* A handler that outlived its request still has an answer to hand in. */
    return server->running || server->in_handlers > 0;
}

void code_rt_server_free(CodeRtServer *server) {
    code_rt_refuse_unanswered(server);
    give_order(server, CODE_RT_ABORT);
    pthread_join(server->helper, NULL);
    free_server(server);
}
