/* A server's connections, and when each runs out of time. Only the holder of the server's baton
 * uses them. */
#ifndef CODE_RT_CONNECTIONS_H
#define CODE_RT_CONNECTIONS_H

#include "../support/system.h"

#pragma GCC visibility push(hidden)

typedef enum CodeRtPhase {
    CODE_RT_PHASE_IDLE,      /* until a request's head has arrived */
    CODE_RT_PHASE_RECEIVING, /* its body */
    CODE_RT_PHASE_POSTED,    /* with no deadline, for a moment, in case the answer is quick */
    CODE_RT_PHASE_WAITING,   /* suspended, for the program's answer */
    CODE_RT_PHASE_SENDING,   /* with no deadline, as long as the client keeps reading */
    CODE_RT_PHASE_LINGERING, /* refused, and discarding what the client still sends */
    CODE_RT_PHASE_ENDING     /* with no deadline, about to be closed */
} CodeRtPhase;

typedef struct CodeRtConnection CodeRtConnection;
struct CodeRtConnection {
    CodeRtConnection *earlier, *later; /* by deadline; NULL without one */
    CodeRtMoment deadline;
    CodeRtPhase phase;
    struct MHD_Connection *handle;
    struct CodeRtExchange *exchange; /* the request in hand, or NULL */
    int lingering;                   /* a copy of the socket, or -1 */
};

/* Every phase with a deadline is given the same time, so a queue keeps the deadlines in order. */
typedef struct CodeRtConnections {
    CodeRtConnection ring; /* stands before the first deadline and after the last */
    double milliseconds;
    size_t busy; /* those with a request in progress */
} CodeRtConnections;

void code_rt_connections_start(CodeRtConnections *all, double milliseconds);

/* A new connection, which is idle; and the end of one. */
CodeRtConnection *code_rt_connection_add(CodeRtConnections *all, struct MHD_Connection *handle);
void code_rt_connection_remove(CodeRtConnections *all, CodeRtConnection *connection);

/* Starts a phase, and its time, afresh. */
void code_rt_connection_enter(CodeRtConnections *all, CodeRtConnection *connection,
                              CodeRtPhase phase);

/* The connection with the earliest deadline; if none has one, a stand-in whose deadline never
 * comes. */
CODE_RT_INLINE CodeRtConnection *code_rt_most_urgent(const CodeRtConnections *all) {
    return all->ring.later;
}

#pragma GCC visibility pop

#endif
