/* Floods an N x N maze, drawn as lines of text, from forty places, breadth first. */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef struct {
    int x, y, steps;
} Place;
static const struct { int dx, dy; } moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static long flood(int size, char maze[size][size], Place start) {
    bool(*seen)[size] = calloc(size, sizeof *seen);
    Place *queue = malloc((size_t)size * size * sizeof *queue), *head = queue, *tail = queue;
    seen[start.y][start.x] = true;
    *tail++ = start;
    long total = 0;
    while (head < tail) {
        Place here = *head++;
        total += here.steps;
        for (int i = 0; i < 4; i++) {
            int x = here.x + moves[i].dx, y = here.y + moves[i].dy;
            if (x < 0 || y < 0 || x >= size || y >= size) continue;
            if (maze[y][x] == '#' || seen[y][x]) continue;
            seen[y][x] = true;
            *tail++ = (Place){x, y, here.steps + 1};
        }
    }
    free(queue);
    free(seen);
    return total;
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 10;
    char(*maze)[n] = malloc(n * sizeof *maze);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) maze[y][x] = "#..."[draw(4)];
    long checksum = 0;
    for (int attempt = 0; attempt < 40; attempt++) {
        int column = draw(n), row = draw(n);
        checksum += flood(n, maze, (Place){column, row, 0});
    }
    printf("%ld\n", checksum);
}
