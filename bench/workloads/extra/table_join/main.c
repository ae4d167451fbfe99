/* Joins N days of library loans to the catalogue by shelf mark and totals the fines. */
#include <stdbool.h>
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
    const char *mark;
    int allowed, rate;
    bool reference;
} Book;
typedef struct {
    int ticket, kept;
    const char *mark;
} Loan;
typedef struct {
    Loan loan;
    Book book;
} Row;

static const Book **slot(const Book **index, size_t room, const char *mark) {
    size_t i = hash(mark) & (room - 1);
    while (index[i] && strcmp(index[i]->mark, mark)) i = (i + 1) & (room - 1);
    return &index[i];
}

static Row *join(const Loan *loans, int loan_count, const Book *books, int book_count, int *count) {
    size_t room = 8;
    while (room < 2u * book_count) room *= 2;
    const Book **index = calloc(room, sizeof *index);
    for (int i = 0; i < book_count; i++) *slot(index, room, books[i].mark) = &books[i];
    Row *rows = malloc(loan_count * sizeof *rows);
    *count = 0;
    for (int i = 0; i < loan_count; i++) {
        const Book *match = *slot(index, room, loans[i].mark);
        if (match) rows[(*count)++] = (Row){loans[i], *match};
    }
    free(index);
    return rows;
}

int main(void) {
    static char marks[1500][16];
    static Book books[1500];
    int book_count = 0;
    for (int number = 0; number < 1500; number++) {
        snprintf(marks[number], sizeof *marks, "QA-%d", number);
        int luck = roll(10);
        if (luck) books[book_count++] = (Book){marks[number], 7 + luck * 2, 5 + luck, luck == 9};
    }
    long n = getenv("N") ? atol(getenv("N")) : 10, fines = 0;
    while (n--) {
        Loan *loans = malloc(5000 * sizeof *loans);
        for (int ticket = 0; ticket < 5000; ticket++) {
            int book = roll(1500), kept = roll(40);
            loans[ticket] = (Loan){ticket, kept, marks[book]};
        }
        int count;
        Row *rows = join(loans, 5000, books, book_count, &count);
        for (Row *r = rows; r < rows + count; r++) {
            if (r->loan.kept > r->book.allowed)
                fines += (r->loan.kept - r->book.allowed) * r->book.rate;
            if (r->book.reference) fines += r->loan.ticket;
        }
        free(rows), free(loans);
    }
    printf("%ld\n", fines);
}
