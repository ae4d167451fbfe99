/* What `tty` reads from a terminal and `pty` sends to one: keys, mouse reports and colours. */
#ifndef CODE_RT_TERMINALS_H
#define CODE_RT_TERMINALS_H

#include "../../core/core.h"

#define CODE_RT_CSI "\033["

/* A key's sequence carries one more than the sum of these. A mouse report carries four times it. */
enum { CODE_RT_SHIFT = 1, CODE_RT_ALT = 2, CODE_RT_CTRL = 4 };

/* The other bits of a mouse report's button. */
enum { CODE_RT_MOUSE_MOTION = 32, CODE_RT_MOUSE_WHEEL = 64 };

/* The `plain` style, as 0xRRGGBB. */
enum { CODE_RT_PLAIN_FG = 0xd4d4d4, CODE_RT_PLAIN_BG = 0x1e1e1e };

/* A named key is sent as a character `code`, as CSI `letter`, or as CSI `number` ~. */
typedef struct CodeRtNamedKey {
    const char *name;
    uint8_t code;
    char letter;
    uint8_t number;
} CodeRtNamedKey;

/* Of the rows with one name, the first is the one to send. The last row's name is NULL. */
/* clang-format off */
static const CodeRtNamedKey code_rt_named_keys[] __attribute__((unused)) = {
    {"enter", .code = 13},     {"tab", .code = 9},         {"escape", .code = 27},
    {"space", .code = 32},     {"backspace", .code = 127}, {"backspace", .code = 8},
    {"up", .letter = 'A'},     {"down", .letter = 'B'},    {"right", .letter = 'C'},
    {"left", .letter = 'D'},   {"home", .letter = 'H'},    {"end", .letter = 'F'},
    {"f1", .letter = 'P'},     {"f2", .letter = 'Q'},      {"f3", .letter = 'R'},
    {"f4", .letter = 'S'},     {"home", .number = 1},      {"insert", .number = 2},
    {"delete", .number = 3},   {"end", .number = 4},       {"pageup", .number = 5},
    {"pagedown", .number = 6}, {"home", .number = 7},      {"end", .number = 8},
    {"f1", .number = 11},      {"f2", .number = 12},       {"f3", .number = 13},
    {"f4", .number = 14},      {"f5", .number = 15},       {"f6", .number = 17},
    {"f7", .number = 18},      {"f8", .number = 19},       {"f9", .number = 20},
    {"f10", .number = 21},     {"f11", .number = 23},      {"f12", .number = 24},
    {.name = NULL}};
/* clang-format on */

/* The parameters of a control sequence, which lie between CSI and its final byte. */
typedef struct CodeRtParameters {
    char leader;      /* one of <=>? or 0 */
    bool is_plain;    /* there is nothing else but digits, `;` and `:` */
    size_t count;     /* of those kept */
    int32_t each[16]; /* -1 if absent; without what follows a `:` */
} CodeRtParameters;

static inline CodeRtParameters code_rt_read_parameters(const char *text, size_t size) {
    enum { LARGEST = 9999999 };
    CodeRtParameters read = {.is_plain = true, .count = 1};
    const size_t most = sizeof read.each / sizeof *read.each;
    memset(read.each, -1, sizeof read.each);
    bool skipping = false;
    for (size_t i = 0; i < size; i++) {
        int32_t *last = &read.each[read.count - 1];
        if (i == 0 && text[i] >= '<' && text[i] <= '?') {
            read.leader = text[i];
        } else if (text[i] == ';' || text[i] == ':') {
            skipping = text[i] == ':' || read.count == most;
            read.count += !skipping;
        } else if (text[i] < '0' || text[i] > '9') {
            read.is_plain = false;
        } else if (!skipping) {
            *last = (*last < 0 ? 0 : *last * 10) + (text[i] - '0');
            if (*last > LARGEST) *last = LARGEST;
        }
    }
    return read;
}

/* The size of the character that a byte starts, if it is valid. */
CODE_RT_INLINE size_t code_rt_utf8_size(unsigned char first) {
    return first < 0xc2 || first > 0xf4 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
}

/* A position or a size in cells: a Number without its fraction, or -1 for anything else. */
CODE_RT_INLINE int64_t code_rt_cell_count(CodeRtValue v) {
    double n = code_rt_as_number(v); /* a NaN unless it is a Number */
    return !(n >= 0) ? -1 : n < 0x1p40 ? (int64_t)n : INT64_C(1) << 40;
}

#endif
