/* Quicksorts the runners of N races by age group, then time, then number. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    int bib, group, seconds;
} Runner;

static bool precedes(const Runner *a, const Runner *b) {
    if (a->group != b->group) return a->group < b->group;
    if (a->seconds != b->seconds) return a->seconds < b->seconds;
    return a->bib < b->bib;
}

static void quicksort(Runner *items, int low, int high) {
    if (low >= high) return;
    Runner pivot = items[(low + high) / 2];
    int i = low, j = high;
    while (i <= j) {
        while (precedes(&items[i], &pivot)) i++;
        while (precedes(&pivot, &items[j])) j--;
        if (i <= j) {
            Runner held = items[i];
            items[i++] = items[j];
            items[j--] = held;
        }
    }
    quicksort(items, low, j);
    quicksort(items, i, high);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    while (n--) {
        Runner *runners = malloc(5000 * sizeof *runners);
        for (int bib = 0; bib < 5000; bib++) {
            int group = draw(8), time = draw(9000);
            runners[bib] = (Runner){bib, group, 7500 + time};
        }
        quicksort(runners, 0, 4999);
        for (long place = 0; place < 5000; place++) checksum += place * runners[place].bib;
        free(runners);
    }
    printf("%ld\n", checksum);
}
