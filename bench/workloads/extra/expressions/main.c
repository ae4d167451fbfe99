/* Builds N random formulas as trees, simplifies each in place and evaluates it twenty times. */
#include <stdio.h>
#include <stdlib.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef enum { LITERAL, VARIABLE, NEGATE, ADD, MULTIPLY } Kind;
typedef struct Node {
    Kind kind;
    int value;
    struct Node *left, *right;
} Node;

static Node *make(Kind kind, int value, Node *left, Node *right) {
    Node *node = malloc(sizeof *node);
    *node = (Node){kind, value, left, right};
    return node;
}

static void destroy(Node *node) {
    if (!node) return;
    destroy(node->left);
    destroy(node->right);
    free(node);
}

static Node *grow(int depth) {
    int pick = draw(8);
    if (depth == 0) return make(pick < 4 ? LITERAL : VARIABLE, pick, NULL, NULL);
    Node *left = grow(depth - 1);
    if (pick == 0) return make(NEGATE, 0, left, NULL);
    return make(pick < 5 ? ADD : MULTIPLY, 0, left, grow(depth - 1));
}

static Node *keep(Node *kept, Node *parent, Node *dropped) {
    free(parent);
    free(dropped);
    return kept;
}

static Node *simplify(Node *node) {
    if (node->kind == LITERAL || node->kind == VARIABLE) return node;
    Node *left = node->left = simplify(node->left);
    if (node->kind == NEGATE) return left->kind == NEGATE ? keep(left->left, node, left) : node;
    Node *right = node->right = simplify(node->right);
    int neutral = node->kind == MULTIPLY;
    if (left->kind == LITERAL && left->value == neutral) return keep(right, node, left);
    if (right->kind == LITERAL && right->value == neutral) return keep(left, node, right);
    return node;
}

static long evaluate(const Node *node, int x) {
    if (node->kind == LITERAL) return node->value;
    if (node->kind == VARIABLE) return x;
    if (node->kind == NEGATE) return -evaluate(node->left, x);
    long left = evaluate(node->left, x), right = evaluate(node->right, x);
    if (node->kind == ADD) return left + right;
    long product = left * right % 10007;
    return product < 0 ? product + 10007 : product;
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 5;
    long checksum = 0;
    for (int i = 0; i < n; i++) {
        Node *tree = simplify(grow(9));
        for (int x = 0; x < 20; x++) checksum += evaluate(tree, x);
        destroy(tree);
    }
    printf("%ld\n", checksum);
}
