/* Opening a listening socket. */
#ifndef CODE_RT_LISTENER_H
#define CODE_RT_LISTENER_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* A socket that does not block, listening on the first of the host's addresses that will have it.
 * A *port of 0 is replaced by the one chosen. On failure it returns -1 and says why in *reason. */
int code_rt_listen(const char *host, uint16_t *port, const char **reason);

#pragma GCC visibility pop

#endif
