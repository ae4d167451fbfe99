/* Telling a table's separator from its text. A quote may open after any of the candidates, so that
 * one pass counts them all, and none is counted inside what another has quoted. */
#include "table.h"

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

/* It returns false at the end. */
static bool survey_row(Survey *s) {
    while (s->at < s->end && (*s->at == '\n' || *s->at == '\r')) s->at++;
    if (s->at == s->end) return false;
    size_t counts[CANDIDATES] = {0};
    const char *at = past_quoted(s->at, s->end);
    while (at < s->end && *at != '\n' && *at != '\r') {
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
