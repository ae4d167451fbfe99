/* Starting and stopping core. */
#ifndef CODE_RT_LIFECYCLE_H
#define CODE_RT_LIFECYCLE_H

/* Call it before anything else in core. Calling it again, after code_rt_stop too, is harmless. */
void code_rt_start(void);

/* Sets code_rt_state.stack_limit for the calling thread; call it whenever Code is entered from
 * outside. It is cheap after a thread's first call. */
void code_rt_limit_stack(void);

/* Flushes the output and lets go of all that core keeps for itself, so that code_rt_live_blocks
 * counts only values that someone still holds. Values stay valid, and core stays usable. If none
 * is left, code_rt_free_chunks then returns the last of the memory. */
void code_rt_stop(void);

#endif
