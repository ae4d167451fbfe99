/* Reading and writing CSV. */
#ifndef CODE_RT_CSV_H
#define CODE_RT_CSV_H

#include "../support/ascii.h"

#pragma GCC visibility push(hidden)

/* No separator can be a quote. */
#define CODE_RT_CSV_UNKNOWN '"'

/* What reading considers when it is not told the separator. */
#define CODE_RT_CSV_SEPARATORS ",;\t"

typedef struct CodeRtCsvFormat {
    char separator; /* for reading it may be CODE_RT_CSV_UNKNOWN */
    bool header;
    bool raw;    /* no guard against formulas */
    bool spaced; /* for reading: spaces after a separator belong to it */
} CodeRtCsvFormat;

/* Both may fail. The text is that of a String. */
CodeRtValue code_rt_csv_read(const char *text, size_t size, CodeRtCsvFormat format);
CodeRtValue code_rt_csv_write(const CodeRtArray *rows, CodeRtCsvFormat format);

/* The separator that a table evidently uses. If two would do as well, it returns one of them and
 * sets *rival to the other, and otherwise to 0. */
char code_rt_csv_find_separator(const char *text, size_t size, char *rival);

/* Whether spaces evidently belong to the separators: two rows have them, the first included, and no
 * separator touches the unquoted text after it. */
bool code_rt_csv_is_spaced(const char *text, size_t size, char separator);

/* Whether it may as well be one column of numbers with decimal commas, under a name such as
 * `price, EUR`: every row has one comma, and only the first has a space after it. */
bool code_rt_csv_may_be_decimals(const char *text, size_t size);

/* How many columns at the right have nothing, not even quotes, in any row. */
size_t code_rt_csv_count_unused_columns(const char *text, size_t size, CodeRtCsvFormat format);

static inline bool code_rt_csv_is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static inline bool code_rt_csv_can_separate(char c) {
    return !(c & 0x80) && !memchr("\"\r\n", c, 3);
}

static inline bool code_rt_csv_starts_as_hint(const char *text, size_t size) {
    return size >= 4 && code_rt_spells_in_any_case((CodeRtBytes){text, 4}, "sep=");
}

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
