/* Writing CSV. */
#include "table.h"

typedef struct Writer {
    CodeRtBuffer text;
    CodeRtCsvFormat format;
    size_t row;       /* the index of the one being written */
    bool is_cautious; /* it quotes what reading might take for a separator */
} Writer;

static bool could_mislead(const char *text, size_t size) {
    if (size > 0 && *text == ' ') return true;
    for (const char *rival = CODE_RT_CSV_SEPARATORS; *rival; rival++)
        if (memchr(text, *rival, size)) return true;
    return false;
}

/* Whether reading would take more than a cell from a text that starts so. */
static bool is_special_start(const char *cell, size_t size) {
    return code_rt_utf8_mark(cell, size) || code_rt_csv_starts_as_hint(cell, size);
}

/* The separator may be a digit or an apostrophe, so any cell may need quotes. */
static void write_cell_text(Writer *w, const char *cell, size_t size, bool guard) {
    char separator = w->format.separator;
    bool quoted = (guard && separator == '\'') || (w->is_cautious && could_mislead(cell, size)) ||
                  (w->text.size == 0 && is_special_start(cell, size));
    for (size_t i = 0; i < size; i++)
        quoted |= cell[i] == separator || cell[i] == '"' || cell[i] == '\n' || cell[i] == '\r';
    char *out = code_rt_buffer_reserve(&w->text, (quoted ? 2 * size : size) + 3);
    if (quoted) *out++ = '"';
    if (guard) *out++ = '\'';
    for (size_t i = 0; i < size; i++) {
        if (cell[i] == '"') *out++ = '"';
        *out++ = cell[i];
    }
    if (quoted) *out++ = '"';
    code_rt_buffer_commit(&w->text, out);
}

static bool write_cell(Writer *w, CodeRtValue cell, size_t column) {
    char spare[CODE_RT_NUMBER_ROOM];
    if (column) code_rt_buffer_append_byte(&w->text, w->format.separator);
    if (code_rt_is_string(cell)) {
        CodeRtBytes text = code_rt_bytes(cell, spare);
        write_cell_text(w, text.data, text.size,
                        !w->format.raw && code_rt_csv_is_guarded(text.data, text.size));
    } else if (__builtin_isfinite(code_rt_as_number(cell))) {
        char *end = code_rt_write_number(spare, code_rt_as_number(cell) + 0.0);
        write_cell_text(w, spare, (size_t)(end - spare), false);
    } else if (code_rt_is_boolean(cell)) {
        const char *word = code_rt_as_boolean(cell) ? "true" : "false";
        write_cell_text(w, word, strlen(word), false);
    } else if (cell != CODE_RT_NULL) {
        code_rt_fail("row %zu, column %zu is %s, which a cell cannot hold", w->row + 1, column + 1,
                     code_rt_is_number(cell) ? "a number that is not finite"
                                             : code_rt_describe_kind(cell));
        return false;
    }
    return true;
}

/* A reader would skip a blank line, so an empty row is written as one empty, quoted cell. */
static void end_row(Writer *w, size_t start) {
    code_rt_buffer_append_c(&w->text, w->text.size == start ? "\"\"\n" : "\n");
}

static bool write_array_row(Writer *w, const CodeRtArray *row) {
    size_t start = w->text.size;
    for (uint32_t i = 0; i < row->length; i++)
        if (!write_cell(w, code_rt_element_borrow(row, i), i)) return false;
    end_row(w, start);
    return true;
}

/* Whether a reader would take the row's last cell for part of a sheet's empty margin. */
static bool is_in_margin(const Writer *w, size_t start, bool is_last) {
    size_t end = w->text.size;
    while (end > start && w->text.data[end - 1] == w->format.separator) end--;
    return w->format.header && end < w->text.size && (start == 0 || (is_last && end == start));
}

static bool write_object_row(Writer *w, CodeRtValue row, const CodeRtShape *columns, bool is_last) {
    size_t start = w->text.size;
    for (uint32_t i = 0; i < columns->size; i++)
        if (!write_cell(w, code_rt_field_borrow(row, columns->keys[i]), i)) return false;
    if (is_in_margin(w, start, is_last)) code_rt_buffer_append_c(&w->text, "\"\"");
    end_row(w, start);
    return true;
}

/* An object that maps each key of any row to itself, which makes it the header row too. */
static CodeRtObject *collect_columns(const CodeRtArray *rows) {
    CodeRtObject *columns = code_rt_object_of_take(NULL, 0);
    const CodeRtShape *seen = NULL;
    for (uint32_t i = 0; i < rows->length; i++) {
        const CodeRtShape *shape = code_rt_as_object(code_rt_element_borrow(rows, i))->shape;
        for (uint32_t k = 0; k < shape->size && shape != seen; k++)
            columns =
                code_rt_object_set_take(columns, shape->keys[k], code_rt_retain(shape->keys[k]));
        seen = shape;
    }
    return columns;
}

static bool check_rows(const CodeRtArray *rows) {
    for (uint32_t i = 0; i < rows->length; i++) {
        CodeRtValue row = code_rt_element_borrow(rows, i);
        if (code_rt_is_container(row) &&
            code_rt_kind(row) == code_rt_kind(code_rt_element_borrow(rows, 0)))
            continue;
        code_rt_fail("rows must be all objects or all arrays, but row %zu is %s", (size_t)i + 1,
                     code_rt_describe_kind(row));
        return false;
    }
    return true;
}

static bool write_rows(Writer *w, const CodeRtArray *rows) {
    bool objects = rows->length && code_rt_is_object(code_rt_element_borrow(rows, 0));
    CodeRtObject *columns = objects ? collect_columns(rows) : NULL;
    if (columns && w->format.header)
        write_object_row(w, code_rt_box_object(columns), columns->shape, false);
    bool written = true;
    for (w->row = 0; written && w->row < rows->length && !w->text.too_long; w->row++) {
        CodeRtValue row = code_rt_element_borrow(rows, (int64_t)w->row);
        bool is_last = w->row > 0 && w->row + 1 == rows->length;
        written = columns ? write_object_row(w, row, columns->shape, is_last)
                          : write_array_row(w, code_rt_as_array(row));
    }
    if (columns) code_rt_release(code_rt_box_object(columns));
    return written;
}

/* Whether reading would drop spaces; or would take text with a separator that it looks for to have
 * another, or find it ambiguous. A single column shows no separator, so any other would split it.
 */
static bool would_mislead(const Writer *w) {
    const char *text = w->text.data;
    size_t size = w->text.size;
    char rival, own = w->format.separator;
    if (size == 0) return false;
    if (code_rt_csv_is_spaced(text, size, own)) return true;
    if (!own || !strchr(CODE_RT_CSV_SEPARATORS, own)) return false;
    return code_rt_csv_find_separator(text, size, &rival) != own || rival ||
           (own == ',' && code_rt_csv_may_be_decimals(text, size));
}

CodeRtValue code_rt_csv_write(const CodeRtArray *rows, CodeRtCsvFormat format) {
    if (!check_rows(rows)) return CODE_RT_FAILED;
    Writer w = {.format = format};
    if (!write_rows(&w, rows)) {
        code_rt_buffer_discard(&w.text);
        return CODE_RT_FAILED;
    }
    if (would_mislead(&w)) {
        w.is_cautious = true;
        w.text.size = 0;
        write_rows(&w, rows);
    }
    return code_rt_buffer_finish(&w.text);
}
