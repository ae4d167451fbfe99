/* A picture is composed a row at a time, which stays in the cache, and compared with the row that
 * the terminal has. So an unchanged frame allocates nothing and writes nothing. */
#include "frame.h"

#include "spans.h"

#include <stdlib.h>

#define CSI CODE_RT_CSI

/* The overlays of one row are a list, in the order given. */
typedef struct Overlay {
    CodeRtValue spans; /* borrowed */
    int64_t col;
    int64_t next; /* or -1 */
} Overlay;

typedef struct Cursor {
    int64_t row, col; /* -1 if it is hidden */
} Cursor;

struct CodeRtFrame {
    CodeRtGridSize size;
    uint32_t *characters; /* 0 in a cell that has not been drawn */
    Look *looks;
    Cursor cursor;
    Row draft;
    int64_t *first_overlay; /* of each row */
    Overlay *overlays;
    size_t overlay_capacity;
};

CodeRtFrame *code_rt_frame_new(CodeRtGridSize size) {
    size_t cols = (size_t)size.cols, rows = (size_t)size.rows;
    CodeRtFrame *frame = code_rt_calloc(1, sizeof *frame);
    frame->size = size;
    frame->characters = code_rt_calloc(cols * rows, sizeof *frame->characters);
    frame->looks = code_rt_calloc(cols * rows, sizeof *frame->looks);
    frame->draft.characters = code_rt_calloc(cols, sizeof *frame->characters);
    frame->draft.looks = code_rt_calloc(cols, sizeof *frame->looks);
    frame->draft.cols = size.cols;
    frame->first_overlay = code_rt_calloc(rows, sizeof *frame->first_overlay);
    return frame;
}

void code_rt_frame_free(CodeRtFrame *frame) {
    if (!frame) return;
    free(frame->characters);
    free(frame->looks);
    free(frame->draft.characters);
    free(frame->draft.looks);
    free(frame->first_overlay);
    free(frame->overlays);
    free(frame);
}

bool code_rt_frame_has_size(const CodeRtFrame *frame, CodeRtGridSize size) {
    return frame->size.cols == size.cols && frame->size.rows == size.rows;
}

static void sort_overlays(CodeRtFrame *frame, CodeRtValue overlays) {
    for (int row = 0; row < frame->size.rows; row++) frame->first_overlay[row] = -1;
    if (!code_rt_is_array(overlays)) return;
    const CodeRtArray *list = code_rt_as_array(overlays);
    if (list->length > frame->overlay_capacity) {
        frame->overlay_capacity = list->length;
        frame->overlays = code_rt_realloc(frame->overlays, list->length * sizeof(Overlay));
    }
    for (int64_t i = (int64_t)list->length - 1; i >= 0; i--) {
        CodeRtValue overlay = code_rt_element_borrow(list, i);
        int64_t row = code_rt_cell_count(code_rt_get_borrow(overlay, "row"));
        int64_t col = code_rt_cell_count(code_rt_get_borrow(overlay, "col"));
        if (row < 0 || row >= frame->size.rows || col < 0) continue;
        frame->overlays[i] =
            (Overlay){code_rt_get_borrow(overlay, "spans"), col, frame->first_overlay[row]};
        frame->first_overlay[row] = i;
    }
}

static void compose(CodeRtFrame *frame, CodeRtValue rows, int index) {
    Row *draft = &frame->draft;
    int64_t end = 0;
    if (code_rt_is_array(rows) && (uint32_t)index < code_rt_as_array(rows)->length)
        end = lay_spans(draft, 0, code_rt_element_borrow(code_rt_as_array(rows), index));
    paint(draft, end, lay_blanks(draft, end, draft->cols), LOOK_PLAIN);
    for (int64_t i = frame->first_overlay[index]; i >= 0; i = frame->overlays[i].next)
        lay_spans(draft, frame->overlays[i].col, frame->overlays[i].spans);
}

/* Returns whether the draft differed from that row of the frame. */
static bool keep_draft(CodeRtFrame *frame, int index) {
    size_t cols = (size_t)frame->size.cols;
    uint32_t *characters = frame->characters + (size_t)index * cols;
    Look *looks = frame->looks + (size_t)index * cols;
    if (memcmp(characters, frame->draft.characters, cols * sizeof *characters) == 0 &&
        memcmp(looks, frame->draft.looks, cols * sizeof *looks) == 0)
        return false;
    memcpy(characters, frame->draft.characters, cols * sizeof *characters);
    memcpy(looks, frame->draft.looks, cols * sizeof *looks);
    return true;
}

static void write_number(CodeRtBuffer *out, const char *before, int64_t n) {
    code_rt_buffer_append_c(out, before);
    code_rt_buffer_commit(
        out, code_rt_write_integer(code_rt_buffer_reserve(out, CODE_RT_INTEGER_ROOM), n));
}

static void write_colour(CodeRtBuffer *out, const char *layer, Look colour) {
    write_number(out, layer, colour >> 16 & 0xff);
    write_number(out, ";", colour >> 8 & 0xff);
    write_number(out, ";", colour & 0xff);
    code_rt_buffer_append_byte(out, 'm');
}

static void write_look(CodeRtBuffer *out, Look look, Look changed) {
    if (changed & LOOK_BOLD) code_rt_buffer_append_c(out, look & LOOK_BOLD ? CSI "1m" : CSI "22m");
    if (changed & LOOK_FG) write_colour(out, CSI "38;2;", look);
    if (changed & LOOK_BG) write_colour(out, CSI "48;2;", look >> 24);
}

static void write_move(CodeRtBuffer *out, int64_t row, int64_t col) {
    write_number(out, CSI, row + 1);
    write_number(out, ";", col + 1);
    code_rt_buffer_append_byte(out, 'H');
}

static void write_row(CodeRtBuffer *out, const Row *row, int index) {
    write_move(out, index, 0);
    Look pen = ~row->looks[0];
    for (int64_t col = 0; col < row->cols; col++) {
        if (row->looks[col] != pen) write_look(out, row->looks[col], row->looks[col] ^ pen);
        pen = row->looks[col];
        code_rt_buffer_commit(
            out, code_rt_utf8_write(code_rt_buffer_reserve(out, 4), row->characters[col]));
    }
}

static Cursor cursor_of(const CodeRtPicture *picture, CodeRtGridSize size) {
    int64_t row = code_rt_cell_count(picture->cursor_row);
    int64_t col = code_rt_cell_count(picture->cursor_col);
    if (row < 0 || col < 0) return (Cursor){-1, -1};
    return (Cursor){row < size.rows ? row : size.rows - 1, col < size.cols ? col : size.cols - 1};
}

int code_rt_frame_update(CodeRtFrame *frame, const CodeRtPicture *picture, CodeRtBuffer *out) {
    sort_overlays(frame, picture->overlays);
    int changed = 0;
    for (int index = 0; index < frame->size.rows; index++) {
        compose(frame, picture->rows, index);
        if (!keep_draft(frame, index)) continue;
        if (changed++ == 0) code_rt_buffer_append_c(out, CSI "?25l");
        write_row(out, &frame->draft, index);
    }
    Cursor cursor = cursor_of(picture, frame->size);
    if (changed || cursor.row != frame->cursor.row || cursor.col != frame->cursor.col) {
        if (cursor.row >= 0) write_move(out, cursor.row, cursor.col);
        code_rt_buffer_append_c(out, cursor.row >= 0 ? CSI "?25h" : CSI "?25l");
    }
    frame->cursor = cursor;
    return changed;
}
