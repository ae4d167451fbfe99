/* Finds the edit distance of N pairs of 300-letter texts, each with a full table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

static char *gene(int size) {
    char *text = calloc(size + 1, 1);
    for (int i = 0; i < size; i++) text[i] = "ACGT"[draw(4)];
    return text;
}

static int distance(const char *a, const char *b) {
    int height = strlen(a), width = strlen(b);
    int(*table)[width + 1] = malloc((height + 1) * sizeof *table);
    for (int j = 0; j <= width; j++) table[0][j] = j;
    for (int i = 1; i <= height; i++) {
        table[i][0] = i;
        for (int j = 1; j <= width; j++) {
            int best = table[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            if (table[i - 1][j] + 1 < best) best = table[i - 1][j] + 1;
            if (table[i][j - 1] + 1 < best) best = table[i][j - 1] + 1;
            table[i][j] = best;
        }
    }
    int edits = table[height][width];
    free(table);
    return edits;
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 2;
    long checksum = 0;
    for (long pair = 0; pair < n; pair++) {
        char *one = gene(300), *other = gene(300);
        checksum += (pair + 1) * distance(one, other);
        free(one);
        free(other);
    }
    printf("%ld\n", checksum);
}
