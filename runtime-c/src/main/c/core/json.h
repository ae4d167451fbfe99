/* Values to JSON and back. Neither direction recurses, and neither leaves a failure pending. */
#ifndef CODE_RT_JSON_H
#define CODE_RT_JSON_H

#include "buffer.h"

/* The deepest nesting that the reader accepts. */
#define CODE_RT_JSON_MAX_DEPTH 1000

/* With no options the text is what interpolation gives. */
enum {
    CODE_RT_JSON_PRETTY = 1,        /* a line for each part, indented by two spaces */
    CODE_RT_JSON_OMIT_CLASS = 2,    /* no `_class` entry at any depth */
    CODE_RT_JSON_PLAIN_NUMBERS = 4, /* 0 for -0, and null for what is not finite */
    CODE_RT_JSON_ROUND_TRIP = 8     /* refuse a value that would not read back equal */
};

/* Appends v. It returns NULL, or why it stopped, as in "it holds a repeated key"; without
 * CODE_RT_JSON_ROUND_TRIP it stops only when the buffer is too long. */
const char *code_rt_json_write(CodeRtBuffer *out, CodeRtValue v, unsigned options);

typedef struct CodeRtJsonError {
    const char *reason;  /* static */
    size_t line, column; /* from 1, in characters */
} CodeRtJsonError;

/* Reads strict JSON from any bytes, skipping a byte-order mark. A repeated key keeps its first
 * place and its last value. On bad input it fills *error and returns CODE_RT_FAILED. An integer
 * that a Number would not print back is the String of its digits, or to the second is rounded. */
CodeRtValue code_rt_json_read(const char *bytes, size_t size, CodeRtJsonError *error);
CodeRtValue code_rt_json_read_rounding(const char *bytes, size_t size, CodeRtJsonError *error);

#endif
