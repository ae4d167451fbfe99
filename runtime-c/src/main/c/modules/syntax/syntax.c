/* The `syntax` module. An editor asks for one screen of a long file after every key, so the lines
 * above it are only searched for quotes, and those below it are read only if a string has several
 * lines: nothing else makes one line depend on another. */
#include "scanner.h"

#define CODE_RT_MODULE syntax
#define CODE_RT_CONTRACT "../syntax/syntax.def"
#include "../framework/contract.h"

static const CodeRtStatic span_keys[] = {CODE_RT_WORD("col"), CODE_RT_WORD("len"),
                                         CODE_RT_WORD("kind")};

static const CodeRtStatic kind_names[] = {[CODE_RT_TOKEN_COMMENT] = CODE_RT_WORD("comment"),
                                          [CODE_RT_TOKEN_STRING] = CODE_RT_WORD("string"),
                                          [CODE_RT_TOKEN_NUMBER] = CODE_RT_WORD("number"),
                                          [CODE_RT_TOKEN_KEYWORD] = CODE_RT_WORD("keyword"),
                                          [CODE_RT_TOKEN_PROPERTY] = CODE_RT_WORD("property"),
                                          [CODE_RT_TOKEN_CLASS] = CODE_RT_WORD("class"),
                                          [CODE_RT_TOKEN_VARIABLE] = CODE_RT_WORD("variable"),
                                          [CODE_RT_TOKEN_OPERATOR] = CODE_RT_WORD("operator")};

static void skip_tokens(CodeRtScanner *scanner) {
    for (CodeRtToken token; code_rt_scan_token(scanner, &token);) continue;
}

static bool has_open_string_before(CodeRtScanner scanner, int64_t until) {
    for (int64_t line = 0; line + 1 < until && !scanner.in_string && code_rt_scan_line(&scanner);
         line++)
        code_rt_skip_line(&scanner);
    return scanner.in_string;
}

static bool tokenises(CodeRtScanner scanner) {
    while (!scanner.is_faulty && code_rt_scan_line(&scanner)) skip_tokens(&scanner);
    return !scanner.is_faulty && !scanner.in_string;
}

/* No list here can be too long, since each element takes a byte of the source. */
static void push_line(CodeRtBuilder *builder, CodeRtScanner *scanner, CodeRtShape *span_shape) {
    size_t mark = code_rt_builder_mark(builder);
    for (CodeRtToken token; code_rt_scan_token(scanner, &token);) {
        if (token.kind == CODE_RT_TOKEN_OTHER) continue;
        CodeRtValue span[] = {code_rt_number(token.col), code_rt_number(token.len),
                              CODE_RT_VALUES(kind_names)[token.kind]};
        code_rt_builder_push(builder,
                             code_rt_box_object(code_rt_object_in_shape_take(span, span_shape)));
    }
    code_rt_builder_end_array(builder, mark);
}

static int64_t line_number(double n) {
    return n < 0 ? 0 : n < CODE_RT_MAX_ELEMENTS ? (int64_t)n : CODE_RT_MAX_ELEMENTS;
}

HANDLE(Highlight) {
    int64_t from = line_number(in->from), until = line_number(code_rt_as_number(in->until));
    CodeRtScanner scanner = code_rt_scanner_for(in->source.data, in->source.size);
    bool joins_lines = has_open_string_before(scanner, until) && tokenises(scanner);
    CodeRtShape *span_shape = code_rt_shape_for(CODE_RT_VALUES(span_keys), 3, CODE_RT_ABSENT);
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    for (int64_t line = 0; line < until && code_rt_scan_line(&scanner); line++) {
        if (line >= from) {
            push_line(&builder, &scanner, span_shape);
        } else if (joins_lines) {
            code_rt_skip_line(&scanner);
        }
        scanner.in_string &= joins_lines;
    }
    code_rt_shape_release(span_shape);
    code_rt_builder_end_array(&builder, 0);
    return code_rt_builder_finish(&builder);
}

DEFINE_MODULE();
