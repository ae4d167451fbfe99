/* What a debugger sees of Code's variables: a C variable of each one's name, which generated code
 * assigns beside its own and never reads.
 *
 * It holds a reference, so that its value outlives the program's last use of it. That would turn
 * updates in place into copies, so blocks are held only while a debugger is there to look. */
#ifndef CODE_RT_DEBUG_VARIABLES_H
#define CODE_RT_DEBUG_VARIABLES_H

#include "../core/value.h"

/* gdb would list among the variables a label that gcc has found no way to reach. */
#ifdef __clang__
#define CODE_RT_KEEP_LABEL(label) ((void)0)
#else
#define CODE_RT_KEEP_LABEL(label) __asm__("" : : "X"(&&label))
#endif

/* Gives a shown variable a value, which is borrowed; CODE_RT_ABSENT lets go of the last. */
void code_rt_show(CodeRtValue *shown, CodeRtValue value);

/* The same for one that holds no reference yet. Returns `shown`. */
CodeRtValue *code_rt_show_first(CodeRtValue *shown, CodeRtValue value);

/* Lets go of all that a function has shown. */
void code_rt_hide(CodeRtValue *const *shown, uint32_t count);

#endif
