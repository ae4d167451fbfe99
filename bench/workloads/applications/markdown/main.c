/* A site generator that turns N pages of Markdown into HTML. Lines are gathered into blocks, the
   text of a block is parsed into a tree of spans, and the headings make a table of contents. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 41;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

typedef struct {
    const char *at;
    int size;
} Slice;
typedef struct {
    char *text;
    int size, capacity;
} Buffer;
typedef enum { BLANK, FENCE, RULE, QUOTE, LIST, HEADING, PARAGRAPH } Kind;
typedef struct {
    Kind kind;
    Slice text;
    int level;
} Line;
typedef struct Block {
    Kind kind;
    int level, count, capacity;
    Slice language, *lines;
    struct Block *next;
} Block;
typedef struct Node {
    enum { PLAIN, LITERAL, EMPHASIS, STRONG, ANCHOR } kind;
    Slice text;
    struct Node *children, *next;
} Node;
typedef struct Slug {
    Buffer name;
    int uses;
    struct Slug *next;
} Slug;

static Slice from(Slice text, int start) {
    return (Slice){text.at + start, text.size - start};
}
static Slice whole(Buffer buffer) {
    return (Slice){buffer.text, buffer.size};
}
static bool starts(Slice text, const char *with) {
    return text.size >= (int)strlen(with) && !memcmp(text.at, with, strlen(with));
}
static bool is(Slice text, const char *other) {
    return text.size == (int)strlen(other) && starts(text, other);
}

static void add_slice(Buffer *out, Slice text) {
    if (out->size + text.size >= out->capacity)
        out->text = realloc(out->text, out->capacity = 2 * (out->size + text.size) + 64);
    if (text.size) memcpy(out->text + out->size, text.at, text.size);
    out->size += text.size;
}
static void add(Buffer *out, const char *text) {
    add_slice(out, (Slice){text, strlen(text)});
}
static void add_number(Buffer *out, int number) {
    char digits[16];
    add_slice(out, (Slice){digits, sprintf(digits, "%d", number)});
}

static Line classify(Slice line) {
    if (!line.size) return (Line){BLANK};
    if (starts(line, "```")) return (Line){FENCE, from(line, 3)};
    if (is(line, "---")) return (Line){RULE};
    if (starts(line, "> ")) return (Line){QUOTE, from(line, 2)};
    if (starts(line, "- ")) return (Line){LIST, from(line, 2)};
    int level = 0;
    while (level < line.size && line.at[level] == '#') level++;
    if (level && starts(from(line, level), " "))
        return (Line){HEADING, from(line, level + 1), level};
    return (Line){PARAGRAPH, line};
}

static void add_line(Block *block, Slice line) {
    if (block->count == block->capacity)
        block->lines =
            realloc(block->lines, (block->capacity = 2 * block->capacity + 4) * sizeof(Slice));
    block->lines[block->count++] = line;
}

static Block *parse_blocks(Slice text) {
    Block *blocks = NULL, **tail = &blocks, *open = NULL;
    while (text.size) {
        const char *end = memchr(text.at, '\n', text.size);
        Slice raw = {text.at, end ? end - text.at : text.size};
        text = from(text, raw.size + (end != NULL));
        if (open && open->kind == FENCE) {
            if (is(raw, "```"))
                open = NULL;
            else
                add_line(open, raw);
            continue;
        }
        Line line = classify(raw);
        if (open && open->kind == line.kind) {
            add_line(open, line.text);
            continue;
        }
        open = NULL;
        if (line.kind == BLANK) continue;
        Block *block = *tail = malloc(sizeof(Block));
        *block = (Block){line.kind, line.level}, tail = &block->next;
        if (line.kind == FENCE)
            block->language = line.text;
        else
            add_line(block, line.text);
        if (line.kind != HEADING && line.kind != RULE) open = block;
    }
    return blocks;
}

/* Takes what lies before the next closing mark, and the mark, off the text. */
static bool until(Slice *text, const char *mark, Slice *inside) {
    const char *end = memmem(text->at, text->size, mark, strlen(mark));
    if (!end) return false;
    *inside = (Slice){text->at, end - text->at};
    *text = from(*text, inside->size + strlen(mark));
    return true;
}

static Node *make(Node node) {
    return memcpy(malloc(sizeof node), &node, sizeof node);
}
static Node *parse_spans(Slice text);

static Node *parse_span(Slice *text) {
    char mark = *text->at;
    bool strong = starts(*text, "**");
    Slice inside, address;
    *text = from(*text, 1 + strong);
    if (!until(text, strong ? "**" : mark == '[' ? "](" : mark == '*' ? "*" : "`", &inside))
        return NULL;
    if (mark == '`') return make((Node){LITERAL, inside});
    if (mark == '*')
        return make((Node){strong ? STRONG : EMPHASIS, .children = parse_spans(inside)});
    return until(text, ")", &address) ? make((Node){ANCHOR, address, parse_spans(inside)}) : NULL;
}

static Node *parse_spans(Slice text) {
    Node *nodes = NULL, **tail = &nodes;
    for (int at = 0; at < text.size;) {
        char c = text.at[at];
        Slice rest = from(text, at);
        Node *span = c == '*' || c == '`' || c == '[' ? parse_span(&rest) : NULL;
        if (!span) {
            at++;
            continue;
        }
        if (at) *tail = make((Node){PLAIN, {text.at, at}}), tail = &(*tail)->next;
        *tail = span, tail = &span->next;
        text = rest, at = 0;
    }
    if (text.size) *tail = make((Node){PLAIN, text});
    return nodes;
}

static void escape(Buffer *out, Slice text) {
    int start = 0;
    for (int at = 0; at < text.size; at++) {
        char c = text.at[at];
        if (c != '&' && c != '<' && c != '"') continue;
        add_slice(out, (Slice){text.at + start, at - start});
        add(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&quot;");
        start = at + 1;
    }
    add_slice(out, from(text, start));
}

static void literal(Buffer *out, Slice text) {
    add(out, "<code>"), escape(out, text), add(out, "</code>");
}

/* Frees the nodes as it goes. */
static void render(Buffer *out, Node *node) {
    for (Node *next; node; next = node->next, free(node), node = next) {
        Slice text = node->text;
        switch (node->kind) {
        case PLAIN:
            escape(out, text);
            break;
        case LITERAL:
            literal(out, text);
            break;
        case EMPHASIS:
            add(out, "<em>"), render(out, node->children), add(out, "</em>");
            break;
        case STRONG:
            add(out, "<strong>"), render(out, node->children), add(out, "</strong>");
            break;
        case ANCHOR:
            add(out, "<a href=\"");
            if (starts(text, "https://") || text.size < 3 || !is(from(text, text.size - 3), ".md"))
                escape(out, text);
            else
                escape(out, (Slice){text.at, text.size - 3}), add(out, ".html");
            add(out, "\">"), render(out, node->children), add(out, "</a>");
        }
    }
}

static Buffer join(const Block *block, const char *separator) {
    Buffer joined = {0};
    for (int i = 0; i < block->count; i++)
        add(&joined, i ? separator : ""), add_slice(&joined, block->lines[i]);
    return joined;
}

static void heading(const Block *block, Slug **slugs, Buffer *body, Buffer *contents) {
    Buffer slug = {0}, html = {0};
    render(&html, parse_spans(block->lines[0]));
    add_slice(&slug, block->lines[0]);
    for (int i = 0; i < slug.size; i++)
        slug.text[i] = slug.text[i] == ' ' ? '-' : tolower(slug.text[i]);
    while (*slugs &&
           ((*slugs)->name.size != slug.size || memcmp((*slugs)->name.text, slug.text, slug.size)))
        slugs = &(*slugs)->next;
    if (!*slugs) add_slice(&(*slugs = calloc(1, sizeof(Slug)))->name, whole(slug));
    int uses = (*slugs)->uses++;
    if (uses) add(&slug, "-"), add_number(&slug, uses);
    add(body, "<h"), add_number(body, block->level), add(body, " id=\""),
        add_slice(body, whole(slug)), add(body, "\">");
    add_slice(body, whole(html)), add(body, "</h"), add_number(body, block->level),
        add(body, ">\n");
    add(contents, "<a href=\"#"), add_slice(contents, whole(slug)), add(contents, "\">"),
        add_slice(contents, whole(html)), add(contents, "</a>\n");
    free(slug.text), free(html.text);
}

static Buffer render_page(Slice text) {
    Buffer page = {0}, body = {0};
    Slug *slugs = NULL;
    add(&page, "<nav>\n");
    for (Block *block = parse_blocks(text), *next; block; block = next) {
        Buffer joined = {0};
        switch (block->kind) {
        case RULE:
            add(&body, "<hr>\n");
            break;
        case HEADING:
            heading(block, &slugs, &body, &page);
            break;
        case FENCE:
            add(&body, "<pre class=\""), add_slice(&body, block->language), add(&body, "\">");
            literal(&body, whole(joined = join(block, "\n"))), add(&body, "</pre>\n");
            break;
        case LIST:
            add(&body, "<ul>\n");
            for (int i = 0; i < block->count; i++)
                add(&body, "<li>"), render(&body, parse_spans(block->lines[i])),
                    add(&body, "</li>\n");
            add(&body, "</ul>\n");
            break;
        default:
            add(&body, block->kind == QUOTE ? "<blockquote>" : "<p>");
            render(&body, parse_spans(whole(joined = join(block, " "))));
            add(&body, block->kind == QUOTE ? "</blockquote>\n" : "</p>\n");
        }
        next = block->next;
        free(joined.text), free(block->lines), free(block);
    }
    for (Slug *next; slugs; slugs = next) next = slugs->next, free(slugs->name.text), free(slugs);
    add(&page, "</nav>\n<main>\n"), add_slice(&page, whole(body)), add(&page, "</main>\n");
    free(body.text);
    return page;
}

static Buffer write_page(void) {
    static const char *titles[] = {"Getting Started", "Options", "Known Limits", "Examples",
                                   "How It Works"};
    static const char *phrases[] = {
        "the program reads its input",
        "and then writes a report",
        "which is **never *quite* empty** at first",
        "see [the `build` guide](guide/build.md)",
        "call `open(path) < 0` to check",
        "*most* users need nothing else",
        "as Smith & Jones call it, \"the easy way\"",
        "or visit [our site](https://example.org/?a=1&b=2)",
        "each of the remaining steps is optional",
        "when the list [1] is long",
    };
    Buffer text = {0};
    for (int left = draw(30); left >= -10; left--) {
        int pick = draw(10), count = draw(5);
        if (pick < 2)
            add(&text, pick ? "### " : "## "), add(&text, titles[count]), add(&text, "\n");
        if (pick == 2) add(&text, "---\n");
        if (pick < 3) continue;
        if (pick == 6) add(&text, "```sh\n");
        for (; count >= 0; count--) {
            add(&text, pick == 3 ? "> " : pick < 6 ? "- " : "");
            add(&text, phrases[draw(10)]), add(&text, ", "), add(&text, phrases[draw(10)]),
                add(&text, ".\n");
        }
        add(&text, pick == 6 ? "```\n\n" : "\n");
    }
    return text;
}

int main(void) {
    for (int pages = 1, n = getenv("N") ? atoi(getenv("N")) : 32; pages <= n; pages++) {
        Buffer source = write_page(), page = render_page(whole(source));
        mix(page.size);
        if (pages % 32 == 0)
            for (int i = 0; i < page.size; i++) mix(page.text[i]);
        free(source.text), free(page.text);
    }
    printf("%ld\n", checksum);
}
