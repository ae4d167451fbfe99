/* Linked into a program with --wrap for each of these functions, it totals the bytes that the
 * program allocates and moves, and writes the total to standard error at the end. A copy of a large
 * value has to go through one of them. */
#include <stdio.h>

static size_t total;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_memmove(void *to, const void *from, size_t size);

void *__wrap_malloc(size_t size) {
    total += size;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    total += count * size;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    total += size;
    return __real_realloc(memory, size);
}

void *__wrap_memmove(void *to, const void *from, size_t size) {
    total += size;
    return __real_memmove(to, from, size);
}

__attribute__((destructor)) static void report_total(void) {
    fprintf(stderr, "%zu\n", total);
}
