/* Keys, pastes and the mouse as the bytes that a terminal would send. Each appends to `out`. */
#ifndef CODE_RT_PTY_INPUT_H
#define CODE_RT_PTY_INPUT_H

#include "sieve.h"

#pragma GCC visibility push(hidden)

/* A mouse report, in the words of the contract. */
typedef struct CodeRtPointer {
    const char *kind, *modifiers;
    int button;
    int64_t row, col;
} CodeRtPointer;

/* `name` is NUL-terminated. */
void code_rt_encode_key(const CodeRtModes *modes, const char *name, CodeRtBytes text,
                        CodeRtBuffer *out);
void code_rt_encode_paste(const CodeRtModes *modes, CodeRtBytes text, CodeRtBuffer *out);
void code_rt_encode_mouse(const CodeRtModes *modes, const CodeRtPointer *pointer,
                          CodeRtBuffer *out);

#pragma GCC visibility pop

#endif
