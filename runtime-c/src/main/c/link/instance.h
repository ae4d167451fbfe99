/* What a bundled module gives the link layer, and what it may ask of it. Unless a comment says
 * otherwise, everything here happens on the thread that is running Code. */
#ifndef CODE_RT_INSTANCE_H
#define CODE_RT_INSTANCE_H

#include "../code_rt.h"

#pragma GCC visibility push(hidden)

/* Each module defines one, named code_rt_module_<name>. Any function may be NULL, but
 * `emit` only in code_rt_direct_<name>, its twin for a link whose particles are called directly. */
typedef struct CodeRtModule {
    const char *name;
    /* Its answers depend on the particle alone, so a guest needs no leave to link it. */
    bool pure;
    /* Each instance's `state` starts as this many zero bytes. */
    size_t state_size;
    void (*open)(CodeRtInstance *instance);
    /* Stops and joins the instance's threads, and frees what its state holds. Its queue has been
     * closed already. */
    void (*close)(CodeRtInstance *instance);
    /* Is told, in place of `close`, that the process is ending at once. */
    void (*cut_short)(CodeRtInstance *instance);
    /* In the child of a library's host that forks, a module that is pure, has a queue or has this
     * function starts again from zeroed state. This follows `open`, and may copy settings from the
     * parent's state, which is never closed. */
    void (*inherit)(CodeRtInstance *instance, const void *parent_state);
    /* Answers a particle, which is borrowed. Trouble is an Exception as the answer. */
    CodeRtValue (*emit)(CodeRtInstance *instance, CodeRtValue particle);
    /* Whether it holds the program open. Only a module that has this, or `pushes`, may post. */
    bool (*serving)(CodeRtInstance *instance);
    bool pushes;
    /* The class of the pushes whose answers it takes. An Exception answered to others is reported.
     */
    const char *question;
    /* Works in place of an executable's sleep, or declines by returning false. It returns once it
     * has posted, which it may do quietly, or `interrupt` has been called, or a second has passed.
     * Any thread may call `interrupt` meanwhile, with the queues' lock held. Without `interrupt` it
     * must never wait, and a library calls it too, when its host is about to sleep. */
    bool (*idle)(CodeRtInstance *instance);
    void (*interrupt)(CodeRtInstance *instance);
} CodeRtModule;

struct CodeRtInstance {
    void *state;
    const CodeRtModule *module;
    uintptr_t queue;                 /* a handle; 0 if it has none */
    bool for_guest;                  /* its pushes go to the handlers of a guest */
    CodeRtInstance *previous, *next; /* among those that are open */
    uint64_t reported_fields;        /* a bit for each lenient field that has drawn its warning */
    /* For support/pushes.c. */
    _Atomic size_t notice_bytes, notices_left_out;
};

/* A push waiting in a queue. Its sender embeds this in a struct of its own, so the particle is
 * built only when the thread that may touch values is ready for it. */
typedef struct CodeRtMessage CodeRtMessage;
struct CodeRtMessage {
    /* Returns the particle to deliver, or CODE_RT_ABSENT to withdraw the message. */
    CodeRtValue (*particle)(CodeRtMessage *message);
    /* Called exactly once, and last. The answer is borrowed, and null if no handler took the
     * particle. It is CODE_RT_ABSENT if the message was withdrawn, or its queue closed: that is
     * just before `close`, or after that on the thread that posts. */
    void (*finish)(CodeRtMessage *message, CodeRtValue answer);
};

/* Whether the program has a handler for a Log or for one of the module's records, which lists the
 * field unless that is NULL. Any thread may call it. */
bool code_rt_handles(const CodeRtInstance *instance, const char *class_name, const char *field);

/* Queues a message for the program's handlers. Any thread may call it. The queue drops nothing and
 * has no limit, so a module that could outrun the program must hold its messages back. */
void code_rt_post(CodeRtInstance *instance, CodeRtMessage *message);

/* The same without waking the program, for a batch that the caller ends with code_rt_wake. */
void code_rt_post_quietly(CodeRtInstance *instance, CodeRtMessage *message);

/* Makes a waiting program drain and ask `serving` again. Any thread may call it. */
void code_rt_wake(CodeRtInstance *instance);

/* The program's arguments, without its name, and then NULL. A library has none. */
char *const *code_rt_arguments(void);

/* Flushes the output and ends the process, with status 1 if some output was lost. */
_Noreturn void code_rt_exit(int status);

#pragma GCC visibility pop

#endif
