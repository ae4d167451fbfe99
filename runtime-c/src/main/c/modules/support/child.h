/* Starting child processes and waiting for them. */
#ifndef CODE_RT_CHILD_H
#define CODE_RT_CHILD_H

#include "../../core/core.h"

#include <sys/types.h>

#pragma GCC visibility push(hidden)

/* As a program gave it; all but `name` is still to be checked. */
typedef struct CodeRtCommand {
    const char *name;
    const CodeRtArray *arguments; /* or NULL */
    CodeRtBytes directory;        /* empty for the program's own */
    CodeRtObject *variables;      /* or NULL */
} CodeRtCommand;

typedef struct CodeRtChild {
    pid_t pid;
    bool alive;
    int code;  /* its exit status, or -1 while it lives or if a signal ended it */
    bool lost; /* it has ended, but the status went elsewhere */
} CodeRtChild;

/* Starts a child on the program's own standard streams. It may fail. */
bool code_rt_child_start(const CodeRtCommand *command, CodeRtChild *child);

/* Starts a child that leads a new session, on the terminal at `path`. It may fail. */
bool code_rt_child_start_on_terminal(const CodeRtCommand *command, const char *path,
                                     CodeRtChild *child);

/* Starts a child on these three descriptors. It may fail. */
bool code_rt_child_start_on(const CodeRtCommand *command, const int streams[3], CodeRtChild *child);

/* Brings `alive` and `code` up to date: at once, or when the child has ended. */
void code_rt_child_poll(CodeRtChild *child);
void code_rt_child_wait(CodeRtChild *child);

/* Fails if the child's status is lost. */
bool code_rt_child_check(const CodeRtChild *child);

#pragma GCC visibility pop

#endif
