/* A response that is sent straight from a file. */
#ifndef CODE_RT_FILE_RESPONSE_H
#define CODE_RT_FILE_RESPONSE_H

#include "server.h"

#pragma GCC visibility push(hidden)

/* With status 200, it heeds the conditions and the range of a GET or a HEAD. If the file cannot be
 * read, the content is NULL and errno says why. */
CodeRtResponse code_rt_file_response(const char *path, unsigned status,
                                     const CodeRtRequest *request);

#pragma GCC visibility pop

#endif
