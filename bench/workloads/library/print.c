#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long n = atol(getenv("BENCH_N"));
    for (long i = 0; i < n; i++) printf("line %ld of the report\n", i);
    return 0;
}
