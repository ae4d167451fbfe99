/* It finds the headings and links, but makes no slugs and no lists of them. */
#include <cmark-gfm-core-extensions.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    char *text = malloc(200 * n), *end = text;
    for (long i = 0; i < n; i++)
        end += sprintf(
            end,
            "## Part %ld\n\nSome *stressed* and **strong** words, with `code` and a "
            "[link](/to/%ld).\nA second line of plain words follows it.\n\n- one\n- two\n\n",
            i, i);
    cmark_gfm_core_extensions_ensure_registered();
    const char *extensions[] = {"table", "strikethrough", "tasklist"};
    long total = 0;
    for (long round = 0; round < rounds; round++) {
        cmark_parser *parser = cmark_parser_new(CMARK_OPT_FOOTNOTES);
        for (int i = 0; i < 3; i++)
            cmark_parser_attach_syntax_extension(parser,
                                                 cmark_find_syntax_extension(extensions[i]));
        cmark_parser_feed(parser, text, end - text);
        cmark_node *root = cmark_parser_finish(parser);
        cmark_iter *walk = cmark_iter_new(root);
        for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
            cmark_node_type type = cmark_node_get_type(cmark_iter_get_node(walk));
            total += event == CMARK_EVENT_ENTER &&
                     (type == CMARK_NODE_HEADING || type == CMARK_NODE_LINK);
        }
        free(cmark_render_html(root, CMARK_OPT_FOOTNOTES,
                               cmark_parser_get_syntax_extensions(parser)));
        cmark_iter_free(walk);
        cmark_node_free(root);
        cmark_parser_free(parser);
    }
    printf("%ld\n", total);
    return 0;
}
