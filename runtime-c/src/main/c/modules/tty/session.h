/* Taking over the process's terminal, and giving it back however the process ends. */
#ifndef CODE_RT_SESSION_H
#define CODE_RT_SESSION_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtGridSize {
    int cols, rows;
} CodeRtGridSize;

/* The size of the terminal on one of the standard streams, output first; or zeros. */
CodeRtGridSize code_rt_terminal_size(void);

/* Fails if there is a session already, or no terminal. */
bool code_rt_session_begin(bool with_mouse);
void code_rt_session_end(void);

/* An eventfd that is signalled when the size changes. It lasts as long as the session. */
int code_rt_session_resizes(void);

#pragma GCC visibility pop

#endif
