/* Turning signals into pushes. */
#ifndef CODE_RT_SIGNALS_H
#define CODE_RT_SIGNALS_H

#include "../framework/dispatch.h"

#pragma GCC visibility push(hidden)

/* The signals that may be claimed, numbered from 0. */
#define CODE_RT_SIGNALS 3

/* The number of "INT", "TERM" or "HUP", and CODE_RT_SIGNALS for any other name. */
size_t code_rt_signal_named(const char *name, size_t size);

/* From now on the signal pushes *particle to `instance`, and to no other. The particle
 * is read at each delivery, so its place must last as long as the instance. It may fail. */
bool code_rt_signal_claim(size_t signal, CodeRtInstance *instance, const CodeRtValue *particle);

/* Whether a signal that the instance holds has come, and not yet reached its handler. */
bool code_rt_signals_await_delivery(const CodeRtInstance *instance);

/* Puts back how each signal that the instance holds was handled before. */
void code_rt_signals_give_up(CodeRtInstance *instance);

/* The same for every instance, in the child of a fork, where no thread is left to push. */
void code_rt_signals_forget_parent(void);

#pragma GCC visibility pop

#endif
