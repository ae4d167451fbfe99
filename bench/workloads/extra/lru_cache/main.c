/* Serves N page requests through a cache that drops the least recently used page. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t state = 12345;
static int roll(int limit) {
    state = state * 1664525u + 1013904223u;
    return (uint64_t)state * limit >> 32;
}

static uint32_t hash(const char *text) {
    uint32_t h = 2166136261u;
    for (; *text; text++) h = (h ^ (unsigned char)*text) * 16777619u;
    return h;
}

enum { CAPACITY = 500, BUCKETS = 1024 };
typedef struct Node {
    char key[24];
    int size;
    struct Node *previous, *next, *chain;
} Node;
static Node ring = {.previous = &ring, .next = &ring}, *buckets[BUCKETS];
static int count;

static Node **find(const char *key) {
    Node **link = &buckets[hash(key) % BUCKETS];
    while (*link && strcmp((*link)->key, key)) link = &(*link)->chain;
    return link;
}

static void detach(Node *node) {
    node->previous->next = node->next;
    node->next->previous = node->previous;
}

static void promote(Node *node) {
    node->previous = &ring;
    node->next = ring.next;
    ring.next->previous = node;
    ring.next = node;
}

static Node *lookup(const char *key) {
    Node *node = *find(key);
    if (node) detach(node), promote(node);
    return node;
}

static void insert(const char *key, int size) {
    Node *node = ring.previous;
    if (count == CAPACITY) {
        detach(node);
        *find(node->key) = node->chain;
    } else {
        node = malloc(sizeof *node);
        count++;
    }
    strcpy(node->key, key);
    node->size = size;
    node->chain = NULL;
    *find(key) = node;
    promote(node);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, served = 0;
    while (n--) {
        int page = roll(roll(3000) + 1);
        char path[24];
        snprintf(path, sizeof path, "/page/%d", page);
        Node *hit = lookup(path);
        if (hit)
            served += hit->size;
        else
            insert(path, page + 100);
    }
    printf("%ld\n", served);
}
