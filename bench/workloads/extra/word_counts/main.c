/* Counts the words in N lines of made-up prose and ranks them. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t state = 12345;
static int roll(int limit) {
    state = state * 1664525u + 1013904223u;
    return (uint64_t)state * limit >> 32;
}

static uint32_t hash(const char *text) {
    uint32_t h = 2166136261u;
    for (; *text; text++) h = (h ^ (unsigned char)*text) * 16777619u;
    return h;
}

typedef struct {
    char *word;
    long count;
} Entry;
static Entry *table;
static size_t room = 16, used;

static Entry *slot(const char *word) {
    size_t i = hash(word) & (room - 1);
    while (table[i].word && strcmp(table[i].word, word)) i = (i + 1) & (room - 1);
    return &table[i];
}

static void count_word(const char *word) {
    if (used * 2 >= room) {
        Entry *old = table;
        table = calloc(room *= 2, sizeof *table);
        for (size_t i = 0; i < room / 2; i++)
            if (old[i].word) *slot(old[i].word) = old[i];
        free(old);
    }
    Entry *entry = slot(word);
    if (!entry->word) entry->word = strdup(word), used++;
    entry->count++;
}

static void compose(char *line) {
    static const char *syllables[] = {"ka",  "Lo", "mi", "ren", "Tu",  "sha", "vo",  "ne",
                                      "dri", "pa", "El", "os",  "qui", "ba",  "zen", "fu"};
    static const char *endings[] = {" ", " ", " ", " ", ", ", ". "};
    for (int i = 0; i < 10; i++) {
        for (int more = roll(3); more >= 0; more--) line = stpcpy(line, syllables[roll(16)]);
        line = stpcpy(line, endings[roll(6)]);
    }
}

static void tally(char *line) {
    for (char *c = line; *c; c++) *c = tolower((unsigned char)*c);
    for (char *word = line, *end; (end = strchr(word, ' ')); word = end + 1) {
        *end = 0;
        if (end > word && (end[-1] == ',' || end[-1] == '.')) end[-1] = 0;
        if (*word) count_word(word);
    }
}

static int commoner(const void *a, const void *b) {
    long x = ((const Entry *)a)->count, y = ((const Entry *)b)->count;
    return (x < y) - (x > y);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    table = calloc(room, sizeof *table);
    while (n--) {
        char line[128];
        compose(line);
        tally(line);
    }
    Entry *rows = malloc(used * sizeof *rows);
    for (size_t i = 0, k = 0; i < room; i++)
        if (table[i].word) rows[k++] = table[i];
    qsort(rows, used, sizeof *rows, commoner);
    for (size_t rank = 0; rank < used; rank++) checksum += (rank + 1) * rows[rank].count;
    printf("%ld\n", checksum);
}
