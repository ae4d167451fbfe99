/* A libFuzzer target: whatever a child writes, libvterm survives it and the cursor stays on the
 * screen. The first bytes give two sizes, and a NUL changes from one to the other. */
#include "modules/pty/screen.h"
#include "target.h"

static void check_screen(const CodeRtScreen *screen) {
    int row, col;
    code_rt_screen_cursor(screen, &row, &col);
    assert(row < screen->rows && col < screen->cols);
    check_text_take(code_rt_screen_lines(screen, screen->past_count));
}

static void try_input(const char *bytes, size_t size) {
    if (size < 4) return;
    int sides[4];
    for (int i = 0; i < 4; i++) sides[i] = 1 + (unsigned char)bytes[i] % 8;
    CodeRtBuffer replies = {0};
    CodeRtScreen screen;
    code_rt_screen_open(&screen, sides[0], sides[1], 3, &replies);
    for (size_t at = 4, turn = 1; at < size; turn = !turn) {
        const char *nul = memchr(bytes + at, '\0', size - at);
        size_t piece = nul ? (size_t)(nul - bytes) + 1 - at : size - at;
        assert(piece - code_rt_screen_write(&screen, bytes + at, piece) < CODE_RT_LONGEST_SEQUENCE);
        at += piece;
        check_screen(&screen);
        code_rt_screen_resize(&screen, sides[2 * turn], sides[2 * turn + 1]);
    }
    check_screen(&screen);
    code_rt_screen_close(&screen);
    code_rt_buffer_discard(&replies);
}
