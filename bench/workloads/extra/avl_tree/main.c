/* Counts N random keys in an AVL tree, then sums them by depth. */
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct Tree {
    int key, count, height;
    struct Tree *left, *right;
} Tree;

static int height(const Tree *tree) {
    return tree ? tree->height : 0;
}

static int refresh(Tree *tree) {
    int left = height(tree->left), right = height(tree->right);
    tree->height = (left > right ? left : right) + 1;
    return left - right;
}

static Tree *rotate_left(Tree *tree) {
    Tree *top = tree->right;
    tree->right = top->left;
    refresh(tree);
    top->left = tree;
    refresh(top);
    return top;
}

static Tree *rotate_right(Tree *tree) {
    Tree *top = tree->left;
    tree->left = top->right;
    refresh(tree);
    top->right = tree;
    refresh(top);
    return top;
}

static Tree *insert(Tree *tree, int key) {
    if (!tree) {
        tree = malloc(sizeof *tree);
        *tree = (Tree){key, 1, 1, NULL, NULL};
        return tree;
    }
    if (key == tree->key) {
        tree->count++;
        return tree;
    }
    if (key < tree->key)
        tree->left = insert(tree->left, key);
    else
        tree->right = insert(tree->right, key);
    int lean = refresh(tree);
    if (lean > 1) {
        if (key > tree->left->key) tree->left = rotate_left(tree->left);
        return rotate_right(tree);
    }
    if (lean < -1) {
        if (key < tree->right->key) tree->right = rotate_right(tree->right);
        return rotate_left(tree);
    }
    return tree;
}

static long weigh(const Tree *tree, long depth) {
    if (!tree) return 0;
    return weigh(tree->left, depth + 1) + weigh(tree->right, depth + 1) +
           depth * tree->key * tree->count;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10;
    Tree *root = NULL;
    while (n--) root = insert(root, draw(50000));
    printf("%ld\n", weigh(root, 1));
}
