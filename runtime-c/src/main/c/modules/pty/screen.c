/* libvterm keeps the screen. Rows are copied out of it as glyphs, a third the size of its cells. */
#include "screen.h"

#include "../support/sequences.h"
#include "../support/terminals.h"

#include <stdlib.h>
#include <vterm.h>

enum { DEFAULT_COLOUR = -1 };

/* Colours are 0xRRGGBB or DEFAULT_COLOUR. */
typedef struct Glyph {
    unsigned character : 21;
    unsigned width : 2; /* 0 for a combining mark */
    unsigned bold : 1;
    int32_t fg, bg;
} Glyph;

static const Glyph blank = {' ', 1, false, DEFAULT_COLOUR, DEFAULT_COLOUR};

struct CodeRtPastRow {
    size_t count;
    Glyph glyphs[];
};

static int32_t cube_level(int step) {
    return step ? 55 + 40 * step : 0;
}

static int32_t indexed_colour(int index) {
    static const int32_t named[] = {0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc,
                                    0x11a8cd, 0xe5e5e5, 0x666666, 0xf14c4c, 0x23d18b, 0xf5f543,
                                    0x3b8eea, 0xd670d6, 0x29b8db, 0xe5e5e5};
    if (index < 16) return named[index];
    if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
    index -= 16;
    return cube_level(index / 36) << 16 | cube_level(index / 6 % 6) << 8 | cube_level(index % 6);
}

static int32_t colour_of(const VTermColor *colour, bool brightens) {
    if (VTERM_COLOR_IS_DEFAULT_FG(colour) || VTERM_COLOR_IS_DEFAULT_BG(colour))
        return DEFAULT_COLOUR;
    if (VTERM_COLOR_IS_RGB(colour))
        return colour->rgb.red << 16 | colour->rgb.green << 8 | colour->rgb.blue;
    return indexed_colour(colour->indexed.idx + (brightens && colour->indexed.idx < 8 ? 8 : 0));
}

/* Stores a cell's glyphs, and returns the place after them. The second half of a wide character has
 * been passed over, unless its first half has since been overwritten. */
static Glyph *add_cell(Glyph *glyphs, const VTermScreenCell *cell) {
    int32_t fg = colour_of(&cell->fg, cell->attrs.bold), bg = colour_of(&cell->bg, false);
    Glyph glyph = {' ', 1, cell->attrs.bold, fg, bg};
    if (cell->attrs.reverse) {
        glyph.fg = bg == DEFAULT_COLOUR ? CODE_RT_PLAIN_BG : bg;
        glyph.bg = fg == DEFAULT_COLOUR ? CODE_RT_PLAIN_FG : fg;
    }
    *glyphs = glyph;
    size_t count = 0;
    for (; count < VTERM_MAX_CHARS_PER_CELL && cell->chars[count] - 1 < 0x10ffff; count++) {
        glyph.character = cell->chars[count];
        glyph.width = count > 0 ? 0 : cell->width == 2 && glyph.character >= 0x1100 ? 2 : 1;
        glyphs[count] = glyph;
    }
    return glyphs + (count ? count : 1);
}

static bool look_alike(const Glyph *a, const Glyph *b) {
    return a->fg == b->fg && a->bg == b->bg && a->bold == b->bold;
}

static bool is_empty(const VTermScreenCell *cell) {
    return !cell->chars[0] && VTERM_COLOR_IS_DEFAULT_BG(&cell->bg) && !cell->attrs.reverse;
}

static CodeRtPastRow *copy_row(int cols, const VTermScreenCell *cells) {
    while (cols > 0 && is_empty(&cells[cols - 1])) cols--;
    size_t room = (size_t)cols;
    for (int col = 0; col < cols; col++)
        if (cells[col].chars[0] && cells[col].chars[1]) room += VTERM_MAX_CHARS_PER_CELL;
    CodeRtPastRow *row = code_rt_realloc(NULL, sizeof *row + room * sizeof(Glyph));
    Glyph *end = row->glyphs;
    for (int col = 0; col < cols;) {
        Glyph *first = end;
        end = add_cell(end, &cells[col]);
        col += first->width;
    }
    row->count = (size_t)(end - row->glyphs);
    return row;
}

static int remember_row(int cols, const VTermScreenCell *cells, void *user) {
    CodeRtScreen *screen = user;
    if (screen->most_past == 0) return 1;
    if (screen->past_count == screen->most_past) {
        free(screen->past[screen->oldest_past]);
        screen->past[screen->oldest_past] = copy_row(cols, cells);
        screen->oldest_past = (screen->oldest_past + 1) % screen->most_past;
        return 1;
    }
    if (screen->past_count == screen->past_capacity)
        screen->past =
            code_rt_grow_list(screen->past, NULL, &screen->past_capacity, sizeof *screen->past);
    screen->past[screen->past_count++] = copy_row(cols, cells);
    return 1;
}

static int note_property(VTermProp property, VTermValue *value, void *user) {
    CodeRtScreen *screen = user;
    if (property == VTERM_PROP_CURSORVISIBLE) screen->cursor_visible = value->boolean;
    if (property == VTERM_PROP_ALTSCREEN) screen->alternate = value->boolean;
    return 1;
}

static void reply(const char *bytes, size_t size, void *replies) {
    code_rt_buffer_append(replies, bytes, size);
}

void code_rt_screen_open(CodeRtScreen *screen, int cols, int rows, size_t scrollback,
                         CodeRtBuffer *replies) {
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property,
                                                   .sb_pushline = remember_row};
    *screen = (CodeRtScreen){.emulator = vterm_new(rows, cols),
                             .sieve = {.replies = replies, .is_one_column = cols == 1},
                             .cols = cols,
                             .rows = rows,
                             .most_past = scrollback};
    if (!screen->emulator) code_rt_out_of_memory();
    vterm_set_utf8(screen->emulator, true);
    vterm_output_set_callback(screen->emulator, reply, replies);
    VTermScreen *cells = vterm_obtain_screen(screen->emulator);
    vterm_screen_set_callbacks(cells, &callbacks, screen);
    vterm_screen_enable_altscreen(cells, true);
    vterm_screen_reset(cells, true);
}

void code_rt_screen_close(CodeRtScreen *screen) {
    vterm_free(screen->emulator);
    for (size_t i = 0; i < screen->past_count; i++) free(screen->past[i]);
    free(screen->past);
    code_rt_buffer_discard(&screen->sifted);
}

static void emulate(CodeRtScreen *screen) {
    if (screen->sifted.size > 0)
        vterm_input_write(screen->emulator, screen->sifted.data, screen->sifted.size);
    screen->sifted.size = 0;
}

/* Piece by piece, so that the sieve's replies and libvterm's keep the order of the queries. */
size_t code_rt_screen_write(CodeRtScreen *screen, const char *bytes, size_t size) {
    size_t done = 0;
    for (size_t piece; done < size; done += piece) {
        if (!(piece = code_rt_sift(&screen->sieve, bytes + done, size - done, &screen->sifted)))
            break;
        emulate(screen);
    }
    return done;
}

void code_rt_screen_cursor(const CodeRtScreen *screen, int *row, int *col) {
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(screen->emulator), &cursor);
    *row = cursor.row < 0 ? 0 : cursor.row;
    *col = cursor.col < 0 ? 0 : cursor.col;
}

/* Runs a sequence of our own, and puts the cursor back at the nearest place on the screen. */
static void emulate_in_place(CodeRtScreen *screen, const char *sequence) {
    int row, col;
    code_rt_screen_cursor(screen, &row, &col);
    code_rt_buffer_printf(&screen->sifted, "%s" CODE_RT_CSI "%d;%dH", sequence, row + 1, col + 1);
    emulate(screen);
}

/* As in xterm, a new size ends the scrolling margins, which could otherwise lie outside it. With
 * fewer rows, libvterm may scroll the cursor off the top. */
void code_rt_screen_resize(CodeRtScreen *screen, int cols, int rows) {
    if (cols == screen->cols && rows == screen->rows) return;
    if (screen->sieve.has_margins) emulate_in_place(screen, CODE_RT_CSI "r");
    vterm_set_size(screen->emulator, rows, cols);
    if (rows < screen->rows) emulate_in_place(screen, "");
    screen->cols = cols;
    screen->rows = rows;
    screen->sieve.has_margins = false;
    screen->sieve.is_one_column = cols == 1;
}

static void push_colour(CodeRtBuilder *builder, const char *key, int32_t colour) {
    if (colour == DEFAULT_COLOUR) return;
    code_rt_push_name(builder, key);
    size_t mark = code_rt_builder_mark(builder);
    for (int shift = 16; shift >= 0; shift -= 8)
        code_rt_builder_push(builder, code_rt_number(colour >> shift & 0xff));
    code_rt_builder_end_array(builder, mark);
}

static void push_run(CodeRtBuilder *builder, const Glyph *look, CodeRtBuffer *text) {
    size_t mark = code_rt_builder_mark(builder);
    code_rt_push_name(builder, "text");
    code_rt_builder_push(builder, code_rt_string_lossy(text->data, text->size));
    text->size = 0;
    push_colour(builder, "fg", look->fg);
    push_colour(builder, "bg", look->bg);
    if (look->bold) {
        code_rt_push_name(builder, "bold");
        code_rt_builder_push(builder, CODE_RT_TRUE);
    }
    code_rt_builder_end_object(builder, mark, CODE_RT_REPEATS_KEPT);
}

/* A row from the past is cut or padded to the present width. */
static void push_line(CodeRtBuilder *builder, const Glyph *glyph, const Glyph *end, int cols,
                      CodeRtBuffer *text) {
    size_t mark = code_rt_builder_mark(builder);
    const Glyph *look = NULL;
    while (cols > 0 || (glyph < end && glyph->width == 0)) {
        const Glyph *next = glyph < end && (int)glyph->width <= cols ? glyph++ : &blank;
        if (look && !look_alike(look, next)) push_run(builder, look, text);
        code_rt_buffer_commit(text,
                              code_rt_utf8_write(code_rt_buffer_reserve(text, 4), next->character));
        cols -= next->width;
        look = next;
    }
    push_run(builder, look, text);
    code_rt_builder_end_array(builder, mark);
}

static Glyph *read_row(const CodeRtScreen *screen, int row, Glyph *end) {
    VTermScreen *cells = vterm_obtain_screen(screen->emulator);
    for (int col = 0; col < screen->cols;) {
        VTermScreenCell cell;
        vterm_screen_get_cell(cells, (VTermPos){.row = row, .col = col}, &cell);
        Glyph *first = end;
        end = add_cell(end, &cell);
        col += first->width;
    }
    return end;
}

CodeRtValue code_rt_screen_lines(const CodeRtScreen *screen, size_t back) {
    Glyph *glyphs =
        code_rt_realloc(NULL, (size_t)screen->cols * VTERM_MAX_CHARS_PER_CELL * sizeof *glyphs);
    CodeRtBuffer text = {0};
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    for (size_t row = 0; row < (size_t)screen->rows; row++) {
        if (row < back) {
            size_t count = screen->past_count;
            const CodeRtPastRow *past =
                screen->past[(screen->oldest_past + count - back + row) % count];
            push_line(&builder, past->glyphs, past->glyphs + past->count, screen->cols, &text);
        } else {
            push_line(&builder, glyphs, read_row(screen, (int)(row - back), glyphs), screen->cols,
                      &text);
        }
    }
    code_rt_builder_end_array(&builder, 0);
    code_rt_buffer_discard(&text);
    free(glyphs);
    return code_rt_builder_finish(&builder);
}
