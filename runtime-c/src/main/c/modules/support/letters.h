/* Classes and case of single characters, for modules that must answer even on a system with no
 * Unicode tables: there, nothing past ASCII is a letter. */
#ifndef CODE_RT_LETTERS_H
#define CODE_RT_LETTERS_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Must come first, on the thread that runs Code. Any thread may then call the rest. */
void code_rt_load_letters(void);

/* The category Cc. */
CODE_RT_INLINE bool code_rt_is_control(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0);
}

/* The C library counts the digits of other scripts as letters. */
bool code_rt_is_letter(uint32_t c);
bool code_rt_is_capital(uint32_t c);
uint32_t code_rt_to_small(uint32_t c);
uint32_t code_rt_to_capital(uint32_t c);

#pragma GCC visibility pop

#endif
