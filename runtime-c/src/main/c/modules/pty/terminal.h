/* One child on one pseudo-terminal, and the thread that serves it until the child has ended. */
#ifndef CODE_RT_TERMINAL_H
#define CODE_RT_TERMINAL_H

#include "../support/child.h"
#include "../support/system.h"
#include "screen.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtTerminal CodeRtTerminal;

struct CodeRtTerminal {
    /* These are called on its thread: the first with the lock held, the second once and last. */
    void (*on_output)(CodeRtTerminal *terminal);
    void (*on_exit)(CodeRtTerminal *terminal);

    pthread_t thread;
    pid_t pid;
    int stir; /* an eventfd that ends the thread's wait */

    pthread_mutex_t lock; /* guards what follows */
    int master;           /* this and `stir` are closed when the child has ended */
    CodeRtScreen screen;
    CodeRtBuffer input; /* for the child, from `input_sent` on */
    size_t input_sent;
    bool is_hung_up, alive;
    int code;
};

typedef struct CodeRtTerminalSize {
    int cols, rows;
    size_t scrollback;
} CodeRtTerminalSize;

/* The callbacks have been set, and the rest is zero. It may fail, leaving nothing to free. */
bool code_rt_terminal_open(CodeRtTerminal *terminal, const CodeRtCommand *command,
                           CodeRtTerminalSize size);

/* These need the lock. The first is for after `input` has grown. */
void code_rt_terminal_send(CodeRtTerminal *terminal);
void code_rt_terminal_resize(CodeRtTerminal *terminal, int cols, int rows);

/* Makes the child end within half a second. */
void code_rt_terminal_hang_up(CodeRtTerminal *terminal);

/* Waits for the child's end, and frees all that the terminal holds. */
void code_rt_terminal_close(CodeRtTerminal *terminal);

#pragma GCC visibility pop

#endif
