/* Telling a table's dialect from its text. */
#include "table.h"

#include "../support/ascii.h"

enum { CANDIDATES = sizeof CODE_RT_CSV_SEPARATORS - 1 };

typedef struct Survey {
    const char *at, *end;
    size_t rows;
    size_t in_first_row[CANDIDATES];
    size_t rows_with[CANDIDATES];
    bool uneven[CANDIDATES];
} Survey;

static int candidate(char c) {
    for (int i = 0; i < CANDIDATES; i++)
        if (c == CODE_RT_CSV_SEPARATORS[i]) return i;
    return -1;
}

/* A doubled quote closes the cell and opens it again. */
static const char *past_quoted(const char *at, const char *end) {
    while (at < end && *at == '"') {
        const char *close = memchr(at + 1, '"', (size_t)(end - at - 1));
        at = close ? close + 1 : end;
    }
    return at;
}

/* It returns false at the end. A quote may open after any of the candidates, so that one pass
 * counts them all, and none is counted inside what another has quoted. */
static bool survey_row(Survey *s) {
    while (s->at < s->end && code_rt_csv_is_line_break(*s->at)) s->at++;
    if (s->at == s->end) return false;
    size_t counts[CANDIDATES] = {0};
    const char *at = past_quoted(s->at, s->end);
    while (at < s->end && !code_rt_csv_is_line_break(*at)) {
        int found = candidate(*at++);
        if (found < 0) continue;
        counts[found]++;
        at = past_quoted(at, s->end);
    }
    while (s->at < at && *s->at == ' ') s->at++;
    bool is_blank = s->at == at;
    s->at = at;
    if (is_blank && s->rows > 0) return true;
    if (s->rows++ == 0) memcpy(s->in_first_row, counts, sizeof counts);
    for (int i = 0; i < CANDIDATES; i++) {
        s->rows_with[i] += counts[i] > 0;
        s->uneven[i] |= counts[i] != s->in_first_row[i];
    }
    return true;
}

static bool fits(const Survey *s, int i) {
    return s->in_first_row[i] > 0 && !s->uneven[i];
}

/* Decimal commas can double the cells that a row seems to have, but no more. */
static bool is_outdone(const Survey *s, int i) {
    for (int other = 0; other < CANDIDATES; other++)
        if (fits(s, other) && s->in_first_row[other] + 1 > 2 * (s->in_first_row[i] + 1))
            return true;
    return false;
}

static int count_fitting(const Survey *s) {
    int count = 0;
    for (int i = 0; i < CANDIDATES; i++) count += fits(s, i);
    return count;
}

/* When none fits, this is the one by which reading will fail with the best reason: the one that
 * splits the first row most, or else most rows below a title. A single column takes the first. */
static int likeliest(const Survey *s) {
    int best = 0;
    for (int i = 1; i < CANDIDATES; i++)
        if (s->in_first_row[i] > s->in_first_row[best]) best = i;
    for (int i = 1; i < CANDIDATES && s->in_first_row[best] == 0; i++)
        if (s->rows_with[i] > s->rows / 2 && s->rows_with[i] >= s->rows_with[best]) best = i;
    return best;
}

char code_rt_csv_find_separator(const char *text, size_t size, char *rival) {
    Survey s = {.at = text, .end = text + size};
    survey_row(&s);
    if (count_fitting(&s) != 1)
        while (survey_row(&s)) continue;
    char found = *rival = '\0';
    for (int i = 0; i < CANDIDATES; i++)
        if (fits(&s, i) && !is_outdone(&s, i))
            *(found ? rival : &found) = CODE_RT_CSV_SEPARATORS[i];
    return found ? found : CODE_RT_CSV_SEPARATORS[likeliest(&s)];
}

static const char *past_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at;
}

static const char *past_cell(const char *at, const char *end, char separator) {
    at = past_quoted(at, end);
    while (at < end && *at != separator && !code_rt_csv_is_line_break(*at)) at++;
    return at;
}

bool code_rt_csv_is_spaced(const char *text, size_t size, char separator) {
    size_t spaced_rows = 0;
    for (const char *at = text, *end = text + size; at < end; at += at < end) {
        const char *row = at;
        bool spaced = false;
        for (at = past_cell(at, end, separator); at < end && *at == separator;) {
            const char *after = at + 1, *cell = past_spaces(after, end);
            at = past_cell(cell, end, separator);
            if (cell == after && at > cell && *cell != '"') return false;
            spaced |= cell > after;
        }
        spaced_rows += spaced;
        if (spaced_rows == 0 && at > row) return false;
    }
    return spaced_rows >= 2;
}

/* As in `-1.234,50 EUR`. */
static bool is_decimal_comma(const char *row, const char *comma) {
    const char *at = row + (*row == '-');
    while (code_rt_is_digit(*at) || *at == '.') at++;
    return at == comma && at > row && code_rt_is_digit(comma[-1]) && code_rt_is_digit(comma[1]);
}

bool code_rt_csv_may_be_decimals(const char *text, size_t size) {
    size_t rows = 0;
    for (const char *at = text, *end = text + size; at < end; at += at < end) {
        const char *row = at, *comma = at = past_cell(at, end, ',');
        if (at == end || *at != ',') {
            if (past_spaces(row, at) < at) return false;
            continue;
        }
        at = past_cell(comma + 1, end, ',');
        if (at == comma + 1 || (at < end && *at == ',')) return false;
        if (rows++ == 0 ? *row == '"' || comma[1] != ' ' : !is_decimal_comma(row, comma))
            return false;
    }
    return rows >= 2;
}

size_t code_rt_csv_count_unused_columns(const char *text, size_t size, CodeRtCsvFormat format) {
    size_t least = SIZE_MAX;
    for (const char *at = text, *end = text + size; at < end && least > 0; at += at < end) {
        const char *row = at, *first_end = at = past_cell(at, end, format.separator);
        size_t unused = 0;
        while (at < end && *at == format.separator) {
            const char *cell = format.spaced ? past_spaces(at + 1, end) : at + 1;
            at = past_cell(cell, end, format.separator);
            unused = at == cell ? unused + 1 : 0;
        }
        bool is_blank = at == first_end && code_rt_trimmed(row, (size_t)(at - row)).size == 0;
        if (!is_blank && unused < least) least = unused;
    }
    return least == SIZE_MAX ? 0 : least;
}
