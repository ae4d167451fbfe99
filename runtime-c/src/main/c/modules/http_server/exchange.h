/* What the server's loop and its requests share. The functions are for the holder of the baton. */
#ifndef CODE_RT_EXCHANGE_H
#define CODE_RT_EXCHANGE_H

#include "baton.h"
#include "connections.h"
#include "server.h"

#pragma GCC visibility push(hidden)

#define CODE_RT_MOST_HEAD_BYTES (64 * 1024)

typedef enum CodeRtOrder { CODE_RT_SERVE, CODE_RT_FINISH, CODE_RT_ABORT } CodeRtOrder;

struct CodeRtServer {
    CodeRtInstance *instance;
    CodeRtServerSettings settings;
    pthread_t helper;
    CodeRtBaton baton;
    atomic_bool helping;     /* the helper holds the baton, and must be told of answers */
    atomic_bool interrupted; /* the program, waiting in the loop, has something else to do */
    int events; /* an epoll set: the library's own set, `bell`, and lingering sockets */
    int bell;   /* ends the loop's waiting */
    _Atomic CodeRtOrder order;
    sem_t stopped_accepting;
    atomic_bool running;
    atomic_size_t queued;  /* requests posted and not yet delivered */
    atomic_bool abandoned; /* some exchange has been, since the last sweep */
    pthread_mutex_t lock;  /* guards `answered`, and part of each exchange */
    struct CodeRtExchange *answered;

    /* For the thread that runs Code. */
    size_t in_handlers;
    int64_t last_id;
    struct CodeRtExchange *unanswered; /* of those delivered, the latest first */

    /* For the holder of the baton. */
    struct MHD_Daemon *daemon;
    CodeRtConnections connections;
    bool accepting;
    uint64_t round;
    bool posted; /* in this round */
};

static inline int code_rt_socket_of(const CodeRtConnection *connection) {
    return MHD_get_connection_info(connection->handle, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

/* The library's callbacks for a request, in the order that it calls them. `state` is the server. */
void *code_rt_on_target(void *state, const char *target, struct MHD_Connection *handle);
enum MHD_Result code_rt_on_request(void *state, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *piece,
                                   size_t *piece_size, void **context);
void code_rt_on_completed(void *state, struct MHD_Connection *handle, void **context,
                          enum MHD_RequestTerminationCode how);

/* Sends the answers that have come for suspended connections. */
void code_rt_resume_answered(CodeRtServer *server);

/* Responds on a suspended connection whose time has run out. */
void code_rt_give_up_waiting(CodeRtServer *server, CodeRtConnection *connection);

/* These two are for the thread that runs Code. The first frees the exchanges that were put off and
 * then abandoned; the second refuses all that were put off. */
void code_rt_sweep_exchanges(CodeRtServer *server);
void code_rt_refuse_unanswered(CodeRtServer *server);

/* Frees the connection's request, if it has one. The program does not hold it. */
void code_rt_drop_exchange(CodeRtConnection *connection);

#pragma GCC visibility pop

#endif
