#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int compare(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    long seed = 1, total = 0;
    double *numbers = malloc((size_t)n * sizeof *numbers);
    for (long round = 0; round < rounds; round++) {
        for (long i = 0; i < n; i++) {
            seed = seed * 48271 % 2147483647;
            numbers[i] = (double)seed / 2147483647;
        }
        qsort(numbers, (size_t)n, sizeof *numbers, compare);
        total += lround(numbers[n / 2] * 2147483647);
    }
    printf("%ld\n", total);
    free(numbers);
    return 0;
}
