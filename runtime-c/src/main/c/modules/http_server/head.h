/* A request's line and headers, held to RFC 9112 where libmicrohttpd is more lenient. */
#ifndef CODE_RT_HEAD_H
#define CODE_RT_HEAD_H

#include "server.h"

#pragma GCC visibility push(hidden)

/* The parts of the line, where the library keeps them. It has since decoded the target in place. */
typedef struct CodeRtRequestLine {
    const char *method, *target_end, *version;
} CodeRtRequestLine;

/* The memory that the library needs for a connection, if heads may be this large. */
size_t code_rt_memory_for_head(size_t most_bytes);

/* Is called when only the request's line has arrived. */
void code_rt_prepare_for_head(struct MHD_Connection *handle);

/* Completes a request whose `line` holds only the target. It returns NULL, or why the request is
 * malformed. */
const char *code_rt_read_head(struct MHD_Connection *handle, CodeRtRequestLine line,
                              CodeRtRequest *request);

#pragma GCC visibility pop

#endif
