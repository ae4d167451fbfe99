#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long rounds = atol(getenv("BENCH_ROUNDS")), counts[256] = {0};
    FILE *input = fopen("input", "rb");
    fseek(input, 0, SEEK_END);
    size_t size = (size_t)ftell(input);
    rewind(input);
    unsigned char *bytes = malloc(size);
    if (fread(bytes, 1, size, input) != size) return 1;
    for (long round = 0; round < rounds; round++)
        for (size_t i = 1; i < size; i++)
            if (bytes[i - 1] < bytes[i]) counts[bytes[i]]++;
    for (int i = 0; i < 256; i++) printf("%ld\n", counts[i]);
    free(bytes);
    return fclose(input);
}
