/* An emulated screen and the rows that have scrolled off it. One thread at a time may use it. */
#ifndef CODE_RT_SCREEN_H
#define CODE_RT_SCREEN_H

#include "sieve.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtPastRow CodeRtPastRow;

typedef struct CodeRtScreen {
    struct VTerm *emulator;
    CodeRtSieve sieve;
    CodeRtBuffer sifted;
    int cols, rows;
    bool cursor_visible, alternate;
    /* A ring, once it has grown to `most_past` rows. */
    CodeRtPastRow **past;
    size_t past_count, past_capacity, oldest_past, most_past;
} CodeRtScreen;

/* The screen must not move afterwards. Its answers to the child's queries go to `replies`. */
void code_rt_screen_open(CodeRtScreen *screen, int cols, int rows, size_t scrollback,
                         CodeRtBuffer *replies);
void code_rt_screen_close(CodeRtScreen *screen);

/* Shows a child's output, and returns how much of it. The rest is an unfinished sequence. */
size_t code_rt_screen_write(CodeRtScreen *screen, const char *bytes, size_t size);

void code_rt_screen_resize(CodeRtScreen *screen, int cols, int rows);
void code_rt_screen_cursor(const CodeRtScreen *screen, int *row, int *col);

/* An Array of runs for each row, looking `back` rows into the past, which must be there. It makes
 * values, so only the thread that runs Code may call it. */
CodeRtValue code_rt_screen_lines(const CodeRtScreen *screen, size_t back);

#pragma GCC visibility pop

#endif
