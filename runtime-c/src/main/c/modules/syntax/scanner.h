/* The tokens of Code source, a line at a time. A test holds them against the compiler's lexer. */
#ifndef CODE_RT_SCANNER_H
#define CODE_RT_SCANNER_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

typedef enum CodeRtTokenKind {
    CODE_RT_TOKEN_COMMENT,
    CODE_RT_TOKEN_STRING,
    CODE_RT_TOKEN_NUMBER,
    CODE_RT_TOKEN_KEYWORD,
    CODE_RT_TOKEN_PROPERTY,
    CODE_RT_TOKEN_CLASS,
    CODE_RT_TOKEN_VARIABLE,
    CODE_RT_TOKEN_OPERATOR,
    CODE_RT_TOKEN_OTHER /* punctuation, or a stray character */
} CodeRtTokenKind;

/* Its place is counted in characters. */
typedef struct CodeRtToken {
    CodeRtTokenKind kind;
    uint32_t col, len;
} CodeRtToken;

typedef struct CodeRtScanner {
    const char *line, *cursor, *end; /* of the line, without its ending */
    const char *next_line, *source_end;
    uint32_t col;
    bool is_first_line, has_token, after_dot;
    bool in_string; /* carried from line to line, unless the caller clears it */
    bool is_faulty; /* it has met what the compiler's lexer refuses */
} CodeRtScanner;

CodeRtScanner code_rt_scanner_for(const char *source, size_t size);

/* Each returns false when there is no more: of the source, and of the line. */
bool code_rt_scan_line(CodeRtScanner *scanner);
bool code_rt_scan_token(CodeRtScanner *scanner, CodeRtToken *token);

/* Passes over the line quickly, keeping only `in_string` right. */
void code_rt_skip_line(CodeRtScanner *scanner);

#pragma GCC visibility pop

#endif
