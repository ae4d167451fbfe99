/* Reading and writing CSV. */
#ifndef CODE_RT_CSV_H
#define CODE_RT_CSV_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtCsvFormat {
    char separator; /* ASCII, and not a quote or a line break */
    bool header;
    bool raw; /* no guard against formulas */
} CodeRtCsvFormat;

/* Both may fail. The text is that of a String. */
CodeRtValue code_rt_csv_read(const char *text, size_t size, CodeRtCsvFormat format);
CodeRtValue code_rt_csv_write(const CodeRtArray *rows, CodeRtCsvFormat format);

/* Whether a cell is written behind an apostrophe, which makes a spreadsheet take it as text. Its
 * own apostrophes are looked past, so that reading can always tell which one was added. */
static inline bool code_rt_csv_is_guarded(const char *cell, size_t size) {
    size_t at = 0;
    while (at < size && cell[at] == '\'') at++;
    double number;
    return at < size && memchr("=+-@\t\r", cell[at], 6) &&
           code_rt_scan_number(cell, size, &number) != size;
}

#pragma GCC visibility pop

#endif
