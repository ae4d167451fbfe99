/* The `markdown` module. */
#define CODE_RT_MODULE markdown
#define CODE_RT_CONTRACT "../markdown/markdown.def"
#include "../framework/contract.h"

#include "../support/ascii.h"
#include "document.h"
#include "slug.h"

#include <cmark-gfm-core-extensions.h>

/* The library renders a row in time that grows with the square of its width. */
enum { MOST_DEPTH = 1000, MOST_COLUMNS = 256 };

/* The library gives a heading no attribute. So its content is made to start with this byte, which
 * no UTF-8 holds, and the rest of a start tag; the byte then takes the `>` before it away. */
#define REOPEN_TAG "\xff"

typedef struct Page {
    bool raw;
    CodeRtBuilder toc, links;
    CodeRtObject *slugs;
    CodeRtValue title, slug;
    CodeRtBuffer scratch, html;
} Page;

/* The next node in document order within `top`, or NULL. */
static cmark_node *next_node(cmark_node *node, cmark_node *top, int *depth) {
    cmark_node *next = cmark_node_first_child(node);
    if (next) ++*depth;
    while (!next && node != top && !(next = cmark_node_next(node))) {
        node = cmark_node_parent(node);
        --*depth;
    }
    return next;
}

/* It leaves the text in the page's scratch buffer too. */
static CodeRtValue plain_text(Page *page, cmark_node *top) {
    CodeRtBuffer *text = &page->scratch;
    text->size = 0;
    int depth = 0;
    for (cmark_node *node = top; node; node = next_node(node, top, &depth)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
            const char *literal = cmark_node_get_literal(node);
            code_rt_buffer_append_lossy(text, literal, strlen(literal));
        }
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            code_rt_buffer_append_byte(text, ' ');
    }
    return code_rt_string(code_rt_buffer_c(text), text->size);
}

static void give_id(Page *page, cmark_node *heading, CodeRtValue slug) {
    page->scratch.size = 0;
    code_rt_buffer_append_c(&page->scratch, REOPEN_TAG " id=\"");
    code_rt_buffer_append_text(&page->scratch, slug);
    code_rt_buffer_append_c(&page->scratch, "\">");
    cmark_node *rest_of_tag = code_rt_document_node(CMARK_NODE_CUSTOM_INLINE);
    cmark_node_set_on_enter(rest_of_tag, code_rt_buffer_c(&page->scratch));
    cmark_node_prepend_child(heading, rest_of_tag);
}

static bool note_heading(Page *page, cmark_node *heading) {
    CodeRtValue text = plain_text(page, heading);
    CodeRtValue slug = code_rt_slug((CodeRtBytes){page->scratch.data, page->scratch.size});
    if (slug == CODE_RT_FAILED) {
        code_rt_release(text);
        return false;
    }
    slug = code_rt_unique_slug_take(slug, &page->slugs);
    if (page->title == CODE_RT_ABSENT) {
        page->title = text;
        page->slug = slug;
    }
    CodeRtValue level = code_rt_number(cmark_node_get_heading_level(heading));
    code_rt_builder_push(&page->toc,
                         MAKE(HeadingEntry, .level = level, .text = text, .slug = slug));
    give_id(page, heading, slug);
    return true;
}

static void note_link(Page *page, cmark_node *link) {
    const char *url = cmark_node_get_url(link);
    CodeRtValue text = plain_text(page, link);
    code_rt_builder_push(&page->links, MAKE(LinkEntry, .text = text,
                                            .href = code_rt_string_lossy(url, strlen(url))));
}

static bool is_within_limits(cmark_node *root) {
    int depth = 0;
    for (cmark_node *node = root; node; node = next_node(node, root, &depth)) {
        if (depth > MOST_DEPTH) {
            code_rt_fail("'src' is nested more than %d deep", MOST_DEPTH);
            return false;
        }
        if (cmark_gfm_extensions_get_table_columns(node) > MOST_COLUMNS) {
            code_rt_fail("line %d: a table has more than %d columns",
                         cmark_node_get_start_line(node), MOST_COLUMNS);
            return false;
        }
    }
    return true;
}

static bool survey(Page *page, cmark_node *root) {
    int depth = 0;
    for (cmark_node *node = root; node; node = next_node(node, root, &depth)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HEADING && !note_heading(page, node)) return false;
        if (type == CMARK_NODE_LINK) note_link(page, node);
    }
    return true;
}

/* The library names footnotes and the references to them as it renders, and tells of it in no other
 * way. It puts the footnotes last. Without `raw`, a quote can only be one of its own. */
static void reserve_footnote_ids(Page *page, cmark_node *root) {
    static const char start[] = " id=\"";
    if (cmark_node_get_type(cmark_node_last_child(root)) != CMARK_NODE_FOOTNOTE_DEFINITION) return;
    for (const char *at = code_rt_document_html(root, false); (at = strstr(at, start));) {
        at += sizeof start - 1;
        CodeRtValue id = code_rt_string_lossy(at, strcspn(at, "\""));
        code_rt_release(code_rt_unique_slug_take(id, &page->slugs));
    }
}

static bool render(cmark_node *root, void *state) {
    Page *page = state;
    if (!is_within_limits(root)) return false;
    reserve_footnote_ids(page, root);
    if (!survey(page, root)) return false;
    const char *html = code_rt_document_html(root, page->raw);
    code_rt_buffer_reserve(&page->html, strlen(html));
    for (const char *mark; (mark = strchr(html, *REOPEN_TAG)); html = mark + 1)
        code_rt_buffer_append(&page->html, html, (size_t)(mark - 1 - html));
    code_rt_buffer_append_c(&page->html, html);
    return true;
}

/* A page has fewer entries than bytes, so they fit an Array. */
static CodeRtValue finish_list(CodeRtBuilder *entries) {
    code_rt_builder_end_array(entries, 0);
    return code_rt_builder_finish(entries);
}

static CodeRtValue or_empty(CodeRtValue text) {
    return text == CODE_RT_ABSENT ? code_rt_string("", 0) : code_rt_retain(text);
}

HANDLE(RenderMarkdown) {
    Page page = {.raw = in->raw,
                 .slugs = code_rt_object_of_take(NULL, 0),
                 .title = CODE_RT_ABSENT, /* this and the slug are borrowed from `toc` */
                 .slug = CODE_RT_ABSENT};
    code_rt_builder_start(&page.toc);
    code_rt_builder_start(&page.links);
    CodeRtValue html = CODE_RT_FAILED;
    if (code_rt_with_document((CodeRtBytes){in->src.data, in->src.size}, render, &page))
        html = code_rt_buffer_finish_lossy(&page.html);
    code_rt_buffer_discard(&page.html);
    code_rt_buffer_discard(&page.scratch);
    code_rt_release(code_rt_box_object(page.slugs));
    if (html == CODE_RT_FAILED) {
        code_rt_builder_discard(&page.toc);
        code_rt_builder_discard(&page.links);
        return html;
    }
    return REPLY(.html = html, .toc = finish_list(&page.toc), .links = finish_list(&page.links),
                 .title = or_empty(page.title), .slug = or_empty(page.slug));
}

typedef struct Book {
    CodeRtBytes rest;
    size_t level;
    CodeRtBuilder chapters;
    CodeRtBytes title; /* its data is NULL before the first chapter */
    CodeRtBuffer body;
} Book;

/* Lines end as they do for the library, whose line numbers must agree. */
static CodeRtBytes next_line(CodeRtBytes *rest) {
    CodeRtBytes line = {rest->data, strcspn(rest->data, "\r\n")};
    while (line.size < rest->size && !line.data[line.size]) /* U+0000 ends no line */
        line.size += 1 + strcspn(line.data + line.size + 1, "\r\n");
    size_t used = line.size + (line.size < rest->size);
    if (strncmp(line.data + line.size, "\r\n", 2) == 0) used++;
    *rest = (CodeRtBytes){rest->data + used, rest->size - used};
    return line;
}

static bool end_chapter(Book *book) {
    if (!book->title.data) return true;
    CodeRtValue slug = code_rt_slug(book->title);
    if (slug == CODE_RT_FAILED) return false;
    code_rt_builder_push(&book->chapters,
                         MAKE(Chapter, .slug = slug,
                              .title = code_rt_string(book->title.data, book->title.size),
                              .body = code_rt_buffer_finish(&book->body)));
    return true;
}

/* A `#` at the start of a line ends any list or quote, so only outermost code can hold one. */
static bool is_in_code(cmark_node **block, int line) {
    while (*block && (cmark_node_get_type(*block) != CMARK_NODE_CODE_BLOCK ||
                      cmark_node_get_end_line(*block) < line))
        *block = cmark_node_next(*block);
    return *block && cmark_node_get_start_line(*block) <= line;
}

static bool split(cmark_node *root, void *state) {
    Book *book = state;
    cmark_node *block = cmark_node_first_child(root);
    for (int number = 1; book->rest.size > 0; number++) {
        CodeRtBytes line = next_line(&book->rest);
        size_t signs = strspn(line.data, "#");
        if (signs == book->level && (line.data[signs] == ' ' || line.data[signs] == '\t') &&
            !is_in_code(&block, number)) {
            if (!end_chapter(book)) return false;
            book->title = code_rt_trimmed(line.data + signs, line.size - signs);
        } else if (book->title.data) {
            code_rt_buffer_append(&book->body, line.data, line.size);
            code_rt_buffer_append_byte(&book->body, '\n');
        }
    }
    return end_chapter(book);
}

HANDLE(SplitByHeading) {
    size_t mark = code_rt_utf8_mark(in->src.data, in->src.size);
    Book book = {.rest = {in->src.data + mark, in->src.size - mark}, .level = (size_t)in->level};
    code_rt_builder_start(&book.chapters);
    bool done = code_rt_with_document(book.rest, split, &book);
    code_rt_buffer_discard(&book.body);
    if (done) return finish_list(&book.chapters);
    code_rt_builder_discard(&book.chapters);
    return CODE_RT_FAILED;
}

DEFINE_MODULE();
