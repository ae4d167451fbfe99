/* Opens random cells of N grids until water passes from top to bottom, using union-find. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

enum { SIDE = 100, CELLS = SIDE * SIDE };
static int *parent, *weight;

static int find(int item) {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
}

static void join(int a, int b) {
    int big = find(a), small = find(b);
    if (big == small) return;
    if (weight[big] < weight[small]) {
        int swap = big;
        big = small;
        small = swap;
    }
    parent[small] = big;
    weight[big] += weight[small];
}

static int trial(void) {
    parent = malloc((CELLS + 2) * sizeof(int));
    weight = malloc((CELLS + 2) * sizeof(int));
    bool *open = calloc(CELLS, sizeof(bool));
    for (int i = 0; i < CELLS + 2; i++) parent[i] = i, weight[i] = 1;
    int opened = 0;
    for (;;) {
        int row = draw(SIDE), column = draw(SIDE), cell = row * SIDE + column;
        if (open[cell]) continue;
        open[cell] = true;
        opened++;
        if (row == 0) join(cell, CELLS);
        if (row == SIDE - 1) join(cell, CELLS + 1);
        if (row > 0 && open[cell - SIDE]) join(cell, cell - SIDE);
        if (row < SIDE - 1 && open[cell + SIDE]) join(cell, cell + SIDE);
        if (column > 0 && open[cell - 1]) join(cell, cell - 1);
        if (column < SIDE - 1 && open[cell + 1]) join(cell, cell + 1);
        if (find(CELLS) == find(CELLS + 1)) break;
    }
    free(parent), free(weight), free(open);
    return opened;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, total = 0;
    while (n--) total += trial();
    printf("%ld\n", total);
}
