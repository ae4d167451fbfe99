#include <stdio.h>
#include <stdlib.h>

int main(void) {
    size_t n = (size_t)atol(getenv("BENCH_N"));
    FILE *input = fopen("input", "rb");
    char *piece = malloc(n);
    for (size_t size; (size = fread(piece, 1, n, input)) > 0;) fwrite(piece, 1, size, stdout);
    free(piece);
    return fclose(input);
}
