/* It builds a tree too: a node for each element, attribute and piece of text. */
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    struct Node *parent, *previous, *last_child;
    char text[];
} Node;

static Node *current;

static Node *add(Node *parent, const char *text, size_t size) {
    Node *node = malloc(sizeof *node + size + 1);
    *node = (Node){parent, parent->last_child, NULL};
    memcpy(node->text, text, size);
    node->text[size] = '\0';
    return parent->last_child = node;
}

static void on_start(void *unused, const char *tag, const char **attributes) {
    current = add(current, tag, strlen(tag));
    for (; *attributes; attributes += 2)
        add(add(current, attributes[0], strlen(attributes[0])), attributes[1],
            strlen(attributes[1]));
}

static void on_end(void *unused, const char *tag) {
    current = current->parent;
}

static void on_text(void *unused, const char *text, int size) {
    if (*text != '\n') add(current, text, size);
}

/* It returns how many there were. */
static long free_siblings(Node *node) {
    long count = 0;
    for (Node *previous; node; node = previous, count++) {
        previous = node->previous;
        free_siblings(node->last_child);
        free(node);
    }
    return count;
}

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    char *text = malloc(100 * n + 20), *end = stpcpy(text, "<all>");
    for (long i = 0; i < n; i++)
        end += sprintf(end, "<item id='%ld' kind='a'><name>Item &amp; %ld</name><sold/></item>\n",
                       i, i);
    end = stpcpy(end, "</all>");
    long total = 0;
    for (long round = 0; round < rounds; round++) {
        Node document = {0};
        current = &document;
        XML_Parser parser = XML_ParserCreate("UTF-8");
        XML_SetElementHandler(parser, on_start, on_end);
        XML_SetCharacterDataHandler(parser, on_text);
        XML_Parse(parser, text, (int)(end - text), 1);
        XML_ParserFree(parser);
        total += free_siblings(document.last_child->last_child);
        free(document.last_child);
    }
    printf("%ld\n", total);
    return 0;
}
