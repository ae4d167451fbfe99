/* Unlike a lexer, it goes on past any fault. */
#include "scanner.h"

#include "../support/ascii.h"
#include "../support/letters.h"

/* The next character, or 0 at the line's end. */
static inline uint32_t peek(const CodeRtScanner *scanner) {
    const char *cursor = scanner->cursor;
    return cursor < scanner->end ? code_rt_utf8_read(&cursor) : 0;
}

static inline uint32_t take(CodeRtScanner *scanner) {
    scanner->col++;
    return code_rt_utf8_read(&scanner->cursor);
}

static inline bool is_digit(uint32_t c) {
    return c - '0' < 10;
}

static inline bool is_white_space(uint32_t c) {
    if (c < 0x80) return code_rt_is_blank((char)c);
    return c == 0x85 || c == 0xa0 || c == 0x1680 || c - 0x2000 <= 0xa || c == 0x2028 ||
           c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000;
}

static inline bool starts_name(uint32_t c) {
    return c < 0x80 ? c == '_' || (c | 0x20) - 'a' < 26 : code_rt_is_letter(c);
}

/* The C library has no class for the superscripts, subscripts, fractions and circled numbers. */
static inline bool continues_name(uint32_t c) {
    if (starts_name(c) || is_digit(c)) return true;
    return c >= 0x80 &&
           (c == 0xb2 || c == 0xb3 || c == 0xb9 || c - 0xbc <= 2 || c == 0x2070 ||
            c - 0x2074 <= 5 || c - 0x2080 <= 9 || c - 0x2150 <= 15 || c - 0x2460 <= 59);
}

static bool is_keyword(const char *word, size_t size) {
    /* By length, each followed by a blank. */
    static const char *const keywords[] = {[2] = "as if is or to ",
                                           [3] = "and get not ",
                                           [4] = "base core emit link loop null over this true ",
                                           [5] = "break false ",
                                           [6] = "assert return unlink ",
                                           [8] = "continue "};
    const char *keyword = size < sizeof keywords / sizeof *keywords ? keywords[size] : NULL;
    for (; keyword && *keyword; keyword += size + 1)
        if (*keyword == *word && memcmp(keyword, word, size) == 0) return true;
    return false;
}

static CodeRtTokenKind rest_of_line(CodeRtScanner *scanner) {
    size_t size = (size_t)(scanner->end - scanner->cursor);
    scanner->col += (uint32_t)code_rt_utf8_length(scanner->cursor, size);
    scanner->cursor = scanner->end;
    return CODE_RT_TOKEN_COMMENT;
}

static CodeRtTokenKind rest_of_string(CodeRtScanner *scanner) {
    scanner->in_string = true;
    while (scanner->in_string && scanner->cursor < scanner->end) {
        uint32_t c = take(scanner);
        if (c == '"') scanner->in_string = false;
        if (c == '$' && !starts_name(peek(scanner))) scanner->is_faulty = true;
        if (c != '\\') continue;
        c = scanner->cursor < scanner->end ? take(scanner) : 0;
        if (c != 'n' && c != 't' && c != '"' && c != '\\' && c != '$') scanner->is_faulty = true;
    }
    return CODE_RT_TOKEN_STRING;
}

static CodeRtTokenKind rest_of_number(CodeRtScanner *scanner) {
    int dots = 0;
    while (is_digit(peek(scanner)) || peek(scanner) == '.') dots += take(scanner) == '.';
    if (dots > 1) scanner->is_faulty = true;
    return CODE_RT_TOKEN_NUMBER;
}

static CodeRtTokenKind rest_of_name(CodeRtScanner *scanner, const char *start, uint32_t first) {
    while (continues_name(peek(scanner))) take(scanner);
    return is_keyword(start, (size_t)(scanner->cursor - start)) ? CODE_RT_TOKEN_KEYWORD
           : scanner->after_dot                                 ? CODE_RT_TOKEN_PROPERTY
           : code_rt_is_capital(first)                          ? CODE_RT_TOKEN_CLASS
                                                                : CODE_RT_TOKEN_VARIABLE;
}

static CodeRtTokenKind rest_of_symbol(CodeRtScanner *scanner, uint32_t first) {
    static const uint32_t operators[] = U"=+-*/<>≠≤≥∈∉∪…";
    uint32_t second = peek(scanner);
    if ((first == '+' && second == '=') || (first == '=' && second == '>')) take(scanner);
    if (first == '-' && second == '-' && !scanner->has_token) scanner->is_faulty = true;
    if (first == ',' || first == '.' || first == '(' || first == ')' || first == '[' ||
        first == ']' || first == '{' || first == '}')
        return CODE_RT_TOKEN_OTHER;
    for (const uint32_t *known = operators; *known; known++)
        if (*known == first) return CODE_RT_TOKEN_OPERATOR;
    scanner->is_faulty = true;
    return CODE_RT_TOKEN_OTHER;
}

static CodeRtTokenKind read_token(CodeRtScanner *scanner) {
    const char *start = scanner->cursor;
    uint32_t first = take(scanner);
    bool starts_file = scanner->is_first_line && start == scanner->line;
    if (first == '|' || (first == '#' && starts_file && peek(scanner) == '!'))
        return rest_of_line(scanner);
    if (first == '"') return rest_of_string(scanner);
    if (is_digit(first)) return rest_of_number(scanner);
    return starts_name(first) ? rest_of_name(scanner, start, first)
                              : rest_of_symbol(scanner, first);
}

CodeRtScanner code_rt_scanner_for(const char *source, size_t size) {
    code_rt_load_letters();
    return (CodeRtScanner){.next_line = source, .source_end = source + size};
}

bool code_rt_scan_line(CodeRtScanner *scanner) {
    const char *line = scanner->next_line;
    if (!line) return false;
    size_t rest = (size_t)(scanner->source_end - line);
    const char *feed = memchr(line, '\n', rest);
    scanner->is_first_line = !scanner->line;
    size_t mark = scanner->is_first_line ? code_rt_utf8_mark(line, rest) : 0;
    scanner->line = scanner->cursor = line + mark;
    scanner->col = mark > 0;
    scanner->end = !feed ? scanner->source_end : feed > line && feed[-1] == '\r' ? feed - 1 : feed;
    scanner->next_line = feed ? feed + 1 : NULL;
    scanner->has_token = scanner->after_dot = false;
    return true;
}

bool code_rt_scan_token(CodeRtScanner *scanner, CodeRtToken *token) {
    while (!scanner->in_string && is_white_space(peek(scanner))) take(scanner);
    if (scanner->cursor == scanner->end) return false;
    bool is_dot = !scanner->in_string && *scanner->cursor == '.';
    token->col = scanner->col;
    token->kind = scanner->in_string ? rest_of_string(scanner) : read_token(scanner);
    token->len = scanner->col - token->col;
    scanner->after_dot = is_dot;
    scanner->has_token = true;
    return true;
}

void code_rt_skip_line(CodeRtScanner *scanner) {
    const char *at = scanner->cursor, *end = scanner->end;
    if (scanner->is_first_line && end - at >= 2 && at[0] == '#' && at[1] == '!') return;
    for (const char *quote; (quote = memchr(at, '"', (size_t)(end - at))); at = quote + 1) {
        if (!scanner->in_string && memchr(at, '|', (size_t)(quote - at))) return;
        const char *escapes = quote;
        while (escapes > at && escapes[-1] == '\\') escapes--;
        if (!scanner->in_string || (quote - escapes) % 2 == 0)
            scanner->in_string = !scanner->in_string;
    }
}
