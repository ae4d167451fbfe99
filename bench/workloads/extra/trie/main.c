/* Adds N random words to a trie, and counts the words under a prefix after each. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t state = 12345;
static int roll(int limit) {
    state = state * 1664525u + 1013904223u;
    return (uint64_t)state * limit >> 32;
}

/* A node has few children, so they are a short list rather than a hash table. */
typedef struct Node Node;
typedef struct {
    char letter;
    Node *node;
} Edge;
struct Node {
    int words, count;
    Edge *children;
};

static Node *child_of(const Node *node, char letter) {
    for (int i = 0; i < node->count; i++)
        if (node->children[i].letter == letter) return node->children[i].node;
    return NULL;
}

static void add(Node *node, const char *word) {
    node->words++;
    if (!*word) return;
    Node *child = child_of(node, *word);
    if (!child) {
        child = calloc(1, sizeof *child);
        node->children = realloc(node->children, (node->count + 1) * sizeof(Edge));
        node->children[node->count++] = (Edge){*word, child};
    }
    add(child, word + 1);
}

static int count_under(const Node *node, const char *prefix) {
    for (; *prefix; prefix++)
        if (!(node = child_of(node, *prefix))) return 0;
    return node->words;
}

static char *make_word(char *text, int longest) {
    int size = roll(longest - 1) + 2;
    for (int i = 0; i < size; i++) text[i] = "aeinst"[roll(6)];
    text[size] = 0;
    return text;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    Node trie = {0};
    char text[8];
    while (trie.words < n) {
        add(&trie, make_word(text, 6));
        checksum += count_under(&trie, make_word(text, 5));
    }
    printf("%ld\n", checksum);
}
