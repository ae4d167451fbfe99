/* The queue of deadlines. */
#define _GNU_SOURCE
#include "connections.h"

#include <stdlib.h>
#include <unistd.h>

static bool is_busy(CodeRtPhase phase) {
    return phase >= CODE_RT_PHASE_RECEIVING && phase <= CODE_RT_PHASE_SENDING;
}

void code_rt_connections_start(CodeRtConnections *all, double milliseconds) {
    *all = (CodeRtConnections){.ring = {&all->ring, &all->ring, .deadline = CODE_RT_NEVER},
                               .milliseconds = milliseconds};
}

void code_rt_connection_enter(CodeRtConnections *all, CodeRtConnection *connection,
                              CodeRtPhase phase) {
    all->busy = all->busy - is_busy(connection->phase) + is_busy(phase);
    connection->phase = phase;
    if (connection->later) {
        connection->later->earlier = connection->earlier;
        connection->earlier->later = connection->later;
        connection->earlier = connection->later = NULL;
    }
    if (phase == CODE_RT_PHASE_POSTED || phase == CODE_RT_PHASE_SENDING ||
        phase == CODE_RT_PHASE_ENDING)
        return;
    connection->deadline = code_rt_after(all->milliseconds);
    connection->earlier = all->ring.earlier;
    connection->later = &all->ring;
    connection->earlier->later = all->ring.earlier = connection;
}

CodeRtConnection *code_rt_connection_add(CodeRtConnections *all, struct MHD_Connection *handle) {
    CodeRtConnection *connection = code_rt_realloc(NULL, sizeof *connection);
    *connection = (CodeRtConnection){.handle = handle, .lingering = -1};
    code_rt_connection_enter(all, connection, CODE_RT_PHASE_IDLE);
    return connection;
}

void code_rt_connection_remove(CodeRtConnections *all, CodeRtConnection *connection) {
    code_rt_connection_enter(all, connection, CODE_RT_PHASE_ENDING);
    if (connection->lingering >= 0) close(connection->lingering);
    free(connection);
}
