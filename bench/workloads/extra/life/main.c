/* Plays 100 generations of Life on an N x N board, with two boards that swap. */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

static void step(int size, bool board[size][size], bool next[size][size]) {
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            int neighbours = 0;
            for (int dy = -1; dy <= 1; dy++) {
                if (y + dy < 0 || y + dy >= size) continue;
                for (int dx = -1; dx <= 1; dx++) {
                    if (x + dx < 0 || x + dx >= size || (dx == 0 && dy == 0)) continue;
                    if (board[y + dy][x + dx]) neighbours++;
                }
            }
            next[y][x] = neighbours == 3 || (board[y][x] && neighbours == 2);
        }
    }
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 10;
    bool(*world)[n] = malloc(n * sizeof *world), (*spare)[n] = malloc(n * sizeof *spare);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) world[y][x] = draw(3) == 0;
    for (int generation = 0; generation < 100; generation++) {
        step(n, world, spare);
        void *old = world;
        world = spare;
        spare = old;
    }
    long checksum = 0;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            if (world[y][x]) checksum += y * n + x;
    printf("%ld\n", checksum);
}
