/* Laying a program's spans on one row of cells. This is most of the time that a frame takes. */
#ifndef CODE_RT_SPANS_H
#define CODE_RT_SPANS_H

#include "../support/ascii.h"
#include "../support/letters.h"
#include "../support/sequences.h"
#include "styles.h"

enum { TEXT, STYLE, WIDTH, ALIGN, FG, BG, BOLD, SPAN_FIELDS, KNOWN_SPAN_SHAPES = 16 };

/* Where objects of one shape keep a span's fields; -1 for those that they lack. */
typedef struct SpanShape {
    uintptr_t serial;
    uint32_t size;
    int32_t positions[SPAN_FIELDS];
} SpanShape;

typedef struct Row {
    uint32_t *characters;
    Look *looks;
    int64_t cols;
    SpanShape known[KNOWN_SPAN_SHAPES];
} Row;

static CODE_RT_COLD void learn_span_shape(SpanShape *known, const CodeRtShape *shape) {
    static const char *const names[] = {"text", "style", "width", "align", "fg", "bg", "bold"};
    *known = (SpanShape){.serial = shape->serial, .size = shape->size};
    for (size_t i = 0; i < SPAN_FIELDS; i++) {
        CodeRtValue key = code_rt_name(names[i]);
        known->positions[i] = (int32_t)code_rt_find(shape, key);
        code_rt_release(key);
    }
}

static inline void read_span(Row *row, CodeRtObject *span, CodeRtValue fields[SPAN_FIELDS]) {
    const CodeRtShape *shape = span->shape;
    SpanShape *known = &row->known[shape->serial * UINT64_C(0x9e3779b97f4a7c15) >> 60];
    if (known->serial != shape->serial || known->size != shape->size)
        learn_span_shape(known, shape);
    for (size_t i = 0; i < SPAN_FIELDS; i++)
        fields[i] =
            known->positions[i] < 0 ? CODE_RT_NULL : code_rt_slots(span)[known->positions[i]];
}

/* [r, g, b] as 0xRRGGBB, or -1. */
static inline int32_t read_colour(CodeRtValue v) {
    if (!code_rt_is_array(v) || code_rt_as_array(v)->length != 3) return -1;
    int32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        double level = code_rt_as_number(code_rt_element_borrow(code_rt_as_array(v), i));
        if (!(level >= 0 && level <= 255)) return -1;
        colour = colour << 8 | (int32_t)level;
    }
    return colour;
}

static inline Look span_look(const CodeRtValue fields[SPAN_FIELDS]) {
    Look look = look_named(fields[STYLE]);
    int32_t fg = read_colour(fields[FG]), bg = read_colour(fields[BG]);
    if (fg >= 0) look = (look & ~LOOK_FG) | LOOK((uint32_t)fg, 0);
    if (bg >= 0) look = (look & ~LOOK_BG) | LOOK(0, bg);
    if (fields[BOLD] == CODE_RT_TRUE) look |= LOOK_BOLD;
    if (fields[BOLD] == CODE_RT_FALSE) look &= ~LOOK_BOLD;
    return look;
}

/* Steps past the next character that takes a cell, and returns it; or 0 at the end. */
static inline uint32_t next_visible(const char **cursor, const char *end) {
    while (*cursor < end) {
        uint32_t c = code_rt_utf8_read(cursor);
        if (CODE_RT_LIKELY(!code_rt_is_control(c))) return c;
        if (c == '\t') return ' ';
    }
    return 0;
}

/* Copies eight bytes at a time for as long as they are all printable ASCII, and counts them. */
static inline int64_t lay_ascii(uint32_t *restrict cells, const char *text, int64_t most) {
    int64_t count = 0;
    for (; count + 8 <= most; count += 8) {
        unsigned char bytes[8];
        memcpy(bytes, text + count, sizeof bytes);
        if (!code_rt_are_eight_printable(bytes)) break;
        for (int i = 0; i < 8; i++) cells[count + i] = bytes[i];
    }
    return count;
}

/* Lays text from `col` up to `limit` at most, and returns the column after it. */
static inline int64_t lay_text(Row *row, int64_t col, int64_t limit, const char *text,
                               const char *end) {
    uint32_t *cells = row->characters;
    int64_t quick =
        lay_ascii(cells + col, text, end - text < limit - col ? end - text : limit - col);
    text += quick;
    col += quick;
    for (uint32_t c; col < limit && (c = next_visible(&text, end));) cells[col++] = c;
    return col;
}

static inline int64_t lay_blanks(Row *row, int64_t col, int64_t limit) {
    for (uint32_t *cells = row->characters; col < limit; col++) cells[col] = ' ';
    return col;
}

static inline void paint(Row *row, int64_t col, int64_t limit, Look look) {
    for (Look *looks = row->looks; col < limit; col++) looks[col] = look;
}

static inline bool is_right(CodeRtValue align) {
    if (!code_rt_is_string(align)) return false;
    char spare[8];
    CodeRtBytes word = code_rt_bytes(align, spare);
    return code_rt_spells(word.data, word.size, "right");
}

/* Lays one span from a column within the row, and returns the column after it. */
static inline int64_t lay_span(Row *row, int64_t start, CodeRtValue span) {
    CodeRtValue fields[SPAN_FIELDS] = {span, CODE_RT_NULL, CODE_RT_NULL};
    Look look = LOOK_PLAIN;
    if (code_rt_is_object(span)) {
        read_span(row, code_rt_as_object(span), fields);
        look = span_look(fields);
    }
    char spare[8];
    CodeRtBytes bytes =
        code_rt_is_string(fields[TEXT]) ? code_rt_bytes(fields[TEXT], spare) : (CodeRtBytes){"", 0};
    const char *text = bytes.data, *end = text + bytes.size;
    int64_t width = code_rt_cell_count(fields[WIDTH]), col = start;
    int64_t limit = width >= 0 && start + width < row->cols ? start + width : row->cols;
    if (width >= 0 && is_right(fields[ALIGN])) {
        int64_t room = width;
        for (const char *cursor = text; next_visible(&cursor, end);) room--;
        for (; room < 0; room++) next_visible(&text, end);
        col = lay_blanks(row, col, col + room < limit ? col + room : limit);
    }
    col = lay_text(row, col, limit, text, end);
    if (width >= 0) col = lay_blanks(row, col, limit);
    paint(row, start, col, look);
    return col;
}

/* `spans` is an Array of them or one String; anything else draws nothing. */
static int64_t lay_spans(Row *row, int64_t col, CodeRtValue spans) {
    const CodeRtArray *list = code_rt_is_array(spans) ? code_rt_as_array(spans) : NULL;
    int64_t count = list ? list->length : code_rt_is_string(spans);
    for (int64_t i = 0; i < count && col < row->cols; i++)
        col = lay_span(row, col, list ? code_rt_element_borrow(list, i) : spans);
    return col;
}

#endif
