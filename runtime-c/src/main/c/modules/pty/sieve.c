/* libvterm 0.1 overruns its memory, or never returns, for some of what any binary file holds: more
 * than 16 parameters, a repeat of nothing, a C1 control, a wide character where none fits, a cursor
 * restored outside a screen that has shrunk. It also reads only the first mode of a list. */
#include "sieve.h"

#include "../support/ascii.h"

#include "../support/terminals.h"

#define CSI CODE_RT_CSI

enum { BELL = 7, ESC = 0x1b };

static void settle_keys(CodeRtSieve *sieve) {
    sieve->modes.keys = sieve->kitty_flags[0] % 2    ? CODE_RT_KEYS_KITTY
                        : sieve->modifies_other_keys ? CODE_RT_KEYS_XTERM
                                                     : CODE_RT_KEYS_LEGACY;
}

static void kitty_request(CodeRtSieve *sieve, const CodeRtParameters *given) {
    enum { ADD = 2, REMOVE = 3 };
    uint8_t *stack = sieve->kitty_flags, flags = given->each[0] < 0 ? 0 : given->each[0] % 32;
    const size_t depth = sizeof sieve->kitty_flags;
    if (given->leader == '>') {
        memmove(stack + 1, stack, depth - 1);
        stack[0] = flags;
    } else if (given->leader == '<') {
        size_t count = given->each[0] < 1 ? 1 : (size_t)given->each[0];
        for (size_t i = 0; i < depth; i++) stack[i] = i + count < depth ? stack[i + count] : 0;
    } else if (given->leader == '=') {
        stack[0] = given->each[1] == ADD      ? stack[0] | flags
                   : given->each[1] == REMOVE ? stack[0] & ~flags
                                              : flags;
    } else {
        code_rt_buffer_printf(sieve->replies, CSI "?%du", stack[0]);
    }
}

static void set_mouse(CodeRtModes *modes, CodeRtMouseMode mode, bool on) {
    if (on || modes->mouse == mode) modes->mouse = on ? mode : CODE_RT_MOUSE_NONE;
}

static void set_mode(CodeRtModes *modes, int32_t mode, bool on, CodeRtBuffer *out) {
    enum { SIDE_MARGINS = 69, OLD_ALTERNATE_SCREEN = 47, ALTERNATE_SCREEN = 1047 };
    if (mode == 1) modes->application_cursor = on;
    if (mode == 9) set_mouse(modes, CODE_RT_MOUSE_PRESS, on);
    if (mode == 1000) set_mouse(modes, CODE_RT_MOUSE_PRESS_RELEASE, on);
    if (mode == 1002) set_mouse(modes, CODE_RT_MOUSE_BUTTON_MOTION, on);
    if (mode == 1003) set_mouse(modes, CODE_RT_MOUSE_ANY_MOTION, on);
    if (mode == 1006) modes->long_mouse_reports = on;
    if (mode == 2004) modes->marked_paste = on;
    if (mode == OLD_ALTERNATE_SCREEN) mode = ALTERNATE_SCREEN;
    if (mode > 0 && mode != SIDE_MARGINS)
        code_rt_buffer_printf(out, CSI "?%d%c", mode, on ? 'h' : 'l');
}

static void repeat(const CodeRtSieve *sieve, int32_t count, CodeRtBuffer *out) {
    enum { WIDEST_ROW = 1000 };
    size_t size = sieve->last_character[0] ? code_rt_utf8_size(sieve->last_character[0]) : 0;
    if (sieve->is_one_column && size > 2) return;
    for (int32_t i = 0; i < (count < 1 ? 1 : count) && i < WIDEST_ROW; i++)
        code_rt_buffer_append(out, sieve->last_character, size);
}

/* Whether libvterm can take this many parameters, and numbers this large. */
static bool is_modest(const char *text, size_t size) {
    enum { MOST_SEPARATORS = 15, MOST_DIGITS = 5 };
    size_t separators = 0, digits = 0;
    for (size_t i = 0; i < size && digits <= MOST_DIGITS; i++) {
        separators += text[i] == ';' || text[i] == ':';
        digits = code_rt_is_digit(text[i]) ? digits + 1 : 0;
    }
    return separators <= MOST_SEPARATORS && digits <= MOST_DIGITS;
}

static void control_sequence(CodeRtSieve *sieve, const char *bytes, size_t size,
                             CodeRtBuffer *out) {
    CodeRtParameters given = code_rt_read_parameters(bytes + 2, size - 3);
    char final = bytes[size - 1];
    if (given.leader && final == 'u') {
        kitty_request(sieve, &given);
    } else if (given.leader == '>' && final == 'm') {
        if (given.each[0] == 4 || given.each[0] < 0)
            sieve->modifies_other_keys = given.each[1] >= 2;
    } else if (given.leader == '?' && (final == 'h' || final == 'l')) {
        for (size_t i = 0; i < given.count; i++)
            set_mode(&sieve->modes, given.each[i], final == 'h', out);
    } else if (final == 'b') {
        repeat(sieve, given.each[0], out);
    } else if (given.is_plain && !given.leader && (final == 's' || final == 'u')) {
        code_rt_buffer_append_c(out, final == 's' ? CSI "?1048h" : CSI "?1048l");
    } else if (final != 's' && is_modest(bytes, size)) {
        sieve->has_margins |= final == 'r';
        code_rt_buffer_append(out, bytes, size);
    }
    settle_keys(sieve);
}

static void escape_sequence(CodeRtSieve *sieve, const char *bytes, size_t size, CodeRtBuffer *out) {
    if (size == 2 && bytes[1] == 'c') {
        *sieve = (CodeRtSieve){.replies = sieve->replies, .is_one_column = sieve->is_one_column};
        code_rt_buffer_append_c(out, CSI "?1047l");
    }
    if (size == 2 && bytes[1] == '8') {
        code_rt_buffer_append_c(out, CSI "?1048l");
    } else if (size <= 3 && bytes[1] != '#') { /* which makes rows of double width */
        code_rt_buffer_append(out, bytes, size);
    }
}

/* The length of a string's content. It ends at BEL, or at the ESC that starts its terminator. */
static size_t string_size(const char *bytes, size_t size) {
    size_t end = 0;
    while (end < size && bytes[end] != BELL && bytes[end] != ESC) end++;
    return end;
}

/* Of all strings, only a title is of use. */
static size_t sift_string(CodeRtSieve *sieve, const char *bytes, size_t size) {
    const size_t start = strlen("\033]0;");
    size_t end = 2 + string_size(bytes + 2, size - 2);
    if (end == size) {
        sieve->is_in_long_string = size == CODE_RT_LONGEST_SEQUENCE;
        return sieve->is_in_long_string ? size : 0;
    }
    if (end >= start && bytes[1] == ']' && (bytes[2] == '0' || bytes[2] == '2') &&
        bytes[3] == ';') {
        memcpy(sieve->title, bytes + start, end - start);
        sieve->title[end - start] = '\0';
    }
    return end;
}

/* A byte that cannot be part of the sequence ends it, and is read anew. */
static size_t sift_sequence(CodeRtSieve *sieve, const char *bytes, size_t size, CodeRtBuffer *out) {
    if (size < 2) return 0;
    if (bytes[1] && strchr("]P^_X", bytes[1])) return sift_string(sieve, bytes, size);
    bool is_control = bytes[1] == '[';
    char first_final = is_control ? 0x40 : 0x30;
    size_t end = is_control ? 2 : 1;
    while (end < size && bytes[end] >= 0x20 && bytes[end] < first_final) end++;
    if (end == size) return size == CODE_RT_LONGEST_SEQUENCE ? size : 0;
    if (bytes[end] < first_final || bytes[end] > 0x7e) return end;
    (is_control ? control_sequence : escape_sequence)(sieve, bytes, end + 1, out);
    return end + 1;
}

static size_t sift_text(CodeRtSieve *sieve, const char *bytes, size_t size, CodeRtBuffer *out) {
    size_t done = 0;
    while (done < size && bytes[done] != ESC) {
        const char *next = bytes + done;
        unsigned char first = (unsigned char)*next;
        size_t whole = code_rt_utf8_size(first), present = 1;
        while (present < whole && done + present < size && (next[present] & 0xc0) == 0x80)
            present++;
        if (present < whole && done + present == size) break;
        done += present;
        bool is_c1 = first == 0xc2 && present == 2 && (unsigned char)next[1] < 0xa0;
        if (first >= 0x80 &&
            (!code_rt_is_utf8(next, present) || (sieve->is_one_column && whole > 2))) {
            code_rt_buffer_append_char(out, 0xfffd);
        } else if (!is_c1) {
            for (size_t i = 0; i < whole; i++) code_rt_buffer_append_byte(out, next[i]);
            for (size_t i = 0; i < whole && first >= ' '; i++) sieve->last_character[i] = next[i];
        }
    }
    return done;
}

size_t code_rt_sift(CodeRtSieve *sieve, const char *bytes, size_t size, CodeRtBuffer *out) {
    if (sieve->is_in_long_string) {
        size_t skipped = string_size(bytes, size);
        sieve->is_in_long_string = skipped == size;
        if (skipped > 0) return skipped;
    }
    if (bytes[0] != ESC) return sift_text(sieve, bytes, size, out);
    return sift_sequence(sieve, bytes,
                         size < CODE_RT_LONGEST_SEQUENCE ? size : CODE_RT_LONGEST_SEQUENCE, out);
}
