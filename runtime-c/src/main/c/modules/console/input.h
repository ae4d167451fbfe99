/* Buffered reading of text from a descriptor. A leading byte-order mark is skipped, invalid UTF-8
 * is replaced, and the program's output is flushed before each read that may wait. */
#ifndef CODE_RT_INPUT_H
#define CODE_RT_INPUT_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* All zeros is standard input, not yet read. */
typedef struct CodeRtInput {
    int descriptor;
    bool begun;
    size_t start, end; /* of the bytes not yet taken */
    char bytes[64 * 1024];
} CodeRtInput;

/* The next line without its ending, or null; and all that is left. Both may fail. */
CodeRtValue code_rt_input_line(CodeRtInput *input);
CodeRtValue code_rt_input_rest(CodeRtInput *input);

#pragma GCC visibility pop

#endif
