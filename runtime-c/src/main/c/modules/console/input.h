/* Buffered reading from a descriptor. The program's output is flushed before each read that may
 * wait. Text loses a leading byte-order mark, and is mended if it is meant to be UTF-8. */
#ifndef CODE_RT_INPUT_H
#define CODE_RT_INPUT_H

#include "../support/decoder.h"

#pragma GCC visibility push(hidden)

/* All zeros is standard input, not yet read. */
typedef struct CodeRtInput {
    int descriptor;
    char *path;
    CodeRtDecoder *decoder; /* NULL unless an encoding was named */
    CodeRtBuffer decoded;   /* on its way from there to `bytes` */
    size_t decoded_taken;
    bool begun, mended;
    size_t lines;      /* taken so far */
    size_t start, end; /* of the bytes not yet taken */
    char bytes[64 * 1024];
} CodeRtInput;

/* `encoding` may be NULL. It returns NULL if it fails. */
CodeRtInput *code_rt_input_open(const char *path, const char *encoding);
void code_rt_input_close(CodeRtInput *input);

/* The next line without its ending, or null; all the text that is left; and `count` bytes, or as
 * many as are left. Each may fail. */
CodeRtValue code_rt_input_line(CodeRtInput *input);
CodeRtValue code_rt_input_rest(CodeRtInput *input);
CodeRtValue code_rt_input_bytes(CodeRtInput *input, size_t count);

#pragma GCC visibility pop

#endif
