/* Reading CSV. Finished rows wait on a builder, with the cells of the current one above them. */
#include "table.h"

#include "../support/sequences.h"

typedef struct Reader {
    const char *start, *at, *end;
    CodeRtCsvFormat format;
    size_t row; /* from 1, counting the header but not blank lines */
    const char *row_start;
    size_t width;
    size_t unused_columns; /* at the right, which are left out */
    size_t used_rows;      /* up to the last that has more than separators */
    CodeRtShape *columns;  /* NULL until a header has been read */
    CodeRtBuilder builder;
    CodeRtBuffer unquoted;
} Reader;

static bool ends_cell(const Reader *r, const char *p) {
    return p == r->end || *p == r->format.separator || code_rt_csv_is_line_break(*p);
}

/* Fails with the current row's place, and returns false. */
static CODE_RT_COLD __attribute__((format(printf, 2, 3))) bool refuse(const Reader *r,
                                                                      const char *format, ...) {
    size_t line = 1;
    for (const char *p = r->start; p < r->row_start; p++)
        line += *p == '\n' || (*p == '\r' && p[1] != '\n');
    CodeRtBuffer problem = {0};
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&problem, format, arguments);
    va_end(arguments);
    code_rt_fail("row %zu (line %zu) %s", r->row, line, code_rt_buffer_c(&problem));
    code_rt_buffer_discard(&problem);
    return false;
}

static void push_cell(Reader *r, const char *cell, size_t size) {
    bool guard =
        size && *cell == '\'' && !r->format.raw && code_rt_csv_is_guarded(cell + 1, size - 1);
    code_rt_builder_push(&r->builder, code_rt_string(cell + guard, size - guard));
}

static bool read_quoted_cell(Reader *r) {
    r->unquoted.size = 0;
    for (bool doubled = true; doubled;) {
        const char *text = r->at + 1, *quote = memchr(text, '"', (size_t)(r->end - text));
        if (!quote) return refuse(r, "has a quote that is never closed");
        r->at = quote + 1;
        doubled = r->at < r->end && *r->at == '"';
        code_rt_buffer_append(&r->unquoted, text, (size_t)(quote - text) + doubled);
    }
    if (!ends_cell(r, r->at))
        return refuse(r, "has text after a closing quote, where the separator '%c' should be",
                      r->format.separator);
    push_cell(r, r->unquoted.data, r->unquoted.size);
    return true;
}

static bool read_cells(Reader *r) {
    for (;;) {
        if (r->at < r->end && *r->at == '"') {
            if (!read_quoted_cell(r)) return false;
        } else {
            const char *cell = r->at, *p = cell;
            while (!ends_cell(r, p)) p++;
            r->at = p;
            push_cell(r, cell, (size_t)(p - cell));
        }
        if (r->at == r->end || *r->at != r->format.separator) return true;
        r->at++;
        while (r->format.spaced && r->at < r->end && *r->at == ' ') r->at++;
    }
}

static void keep_only(CodeRtBuilder *builder, size_t size) {
    while (builder->size > size) code_rt_release(builder->items[--builder->size]);
}

/* The header is the first row, so its cells are all that the builder holds. */
static bool take_header(Reader *r) {
    r->columns = code_rt_shape_for(r->builder.items, r->builder.size, CODE_RT_ABSENT);
    code_rt_builder_discard(&r->builder);
    for (uint32_t i = 0; i < r->columns->size; i++) {
        int64_t first = code_rt_find(r->columns, r->columns->keys[i]);
        char spare[8];
        if (first == i) continue;
        const char *name = code_rt_bytes(r->columns->keys[i], spare).data;
        return refuse(r, "names both column %zu and column %zu '%s'%s", (size_t)first + 1,
                      (size_t)i + 1, name, *name ? "" : "; is it a title, or are columns unnamed?");
    }
    return true;
}

/* The usual reason why the row just read is not as wide as the first. */
static const char *likely_cause(const Reader *r, size_t width) {
    size_t before = (size_t)(r->row_start - r->start);
    if (memchr(r->start, 0, before)) return "; is the text UTF-16, not UTF-8?";
    if (width == 1 && r->width == 2)
        return "; is a cell missing, or is this one column and the separator another character?";
    return r->width == 1 ? "; is row 1 a title, or is the separator another character?" : "";
}

static bool has_only_separators(const Reader *r) {
    const char *p = r->row_start;
    while (p < r->at && (*p == r->format.separator || (r->format.spaced && *p == ' '))) p++;
    return p == r->at;
}

static bool read_row(Reader *r) {
    size_t mark = code_rt_builder_mark(&r->builder);
    r->row++;
    r->row_start = r->at;
    if (!read_cells(r)) return false;
    size_t width = r->builder.size - mark;
    if (r->row == 1) r->width = width;
    if (width != r->width)
        return refuse(r, "has %zu cell%s separated by '%c', but row 1 has %zu%s", width,
                      width == 1 ? "" : "s", r->format.separator, r->width, likely_cause(r, width));
    if (!r->format.header) return code_rt_builder_end_array(&r->builder, mark);
    keep_only(&r->builder, mark + width - r->unused_columns);
    if (!r->columns) return take_header(r);
    code_rt_builder_end_shaped(&r->builder, mark, r->columns);
    if (!has_only_separators(r)) r->used_rows = r->builder.size;
    return true;
}

/* A line of spaces is blank too, unless it could be a row. */
static void skip_blank_lines(Reader *r) {
    for (const char *p = r->at; r->at < r->end; r->at = p += p < r->end) {
        while (r->width > 1 && !ends_cell(r, p) && (*p == ' ' || *p == '\t')) p++;
        if (p < r->end && !code_rt_csv_is_line_break(*p)) return;
    }
}

/* A spreadsheet also saves the empty cells to the right of its data and below it. */
static bool read_rows(Reader *r) {
    if (r->format.header)
        r->unused_columns =
            code_rt_csv_count_unused_columns(r->at, (size_t)(r->end - r->at), r->format);
    for (skip_blank_lines(r); r->at < r->end; skip_blank_lines(r))
        if (!read_row(r)) return false;
    if (r->used_rows > 0) keep_only(&r->builder, r->used_rows);
    return code_rt_builder_end_array(&r->builder, 0);
}

static const char *name_of(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "tabs";
}

/* Steps over a first line such as `sep=;`, as Excel knows it, and returns its character. */
static char read_hint(Reader *r) {
    size_t size = sizeof "sep=;" - 1;
    if ((size_t)(r->end - r->at) <= size || !code_rt_csv_starts_as_hint(r->at, size) ||
        !code_rt_csv_can_separate(r->at[size - 1]) || !code_rt_csv_is_line_break(r->at[size]))
        return CODE_RT_CSV_UNKNOWN;
    r->at += size;
    return r->at[-1];
}

static bool settle_separator(Reader *r) {
    char *separator = &r->format.separator, hint = read_hint(r), rival = '\0';
    if (*separator == CODE_RT_CSV_UNKNOWN) *separator = hint;
    if (hint != CODE_RT_CSV_UNKNOWN && hint != *separator) {
        code_rt_fail("line 1 says 'sep=%c', but 'separator' is '%c'", hint, *separator);
        return false;
    }
    if (*separator != CODE_RT_CSV_UNKNOWN) return true;
    size_t size = (size_t)(r->end - r->at);
    *separator = code_rt_csv_find_separator(r->at, size, &rival);
    r->format.spaced = code_rt_csv_is_spaced(r->at, size, *separator);
    if (rival)
        code_rt_fail("the separator is ambiguous: both %s and %s split every row evenly; give "
                     "'separator'",
                     name_of(*separator), name_of(rival));
    else if (*separator == ',' && code_rt_csv_may_be_decimals(r->at, size))
        code_rt_fail("the separator is ambiguous: the commas may be decimal commas; give "
                     "'separator', which is \";\" for one column and \",\" for two");
    else
        return true;
    return false;
}

CodeRtValue code_rt_csv_read(const char *text, size_t size, CodeRtCsvFormat format) {
    const char *start = text + code_rt_utf8_mark(text, size);
    Reader r = {.start = start, .at = start, .end = text + size, .format = format};
    code_rt_builder_start(&r.builder);
    CodeRtValue rows =
        settle_separator(&r) && read_rows(&r) ? code_rt_builder_finish(&r.builder) : CODE_RT_FAILED;
    code_rt_builder_discard(&r.builder);
    code_rt_buffer_discard(&r.unquoted);
    if (r.columns) code_rt_shape_release(r.columns);
    return rows;
}
