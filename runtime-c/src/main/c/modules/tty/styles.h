/* How a cell looks, and the looks that have names. */
#ifndef CODE_RT_STYLES_H
#define CODE_RT_STYLES_H

#include "../support/terminals.h"

/* Boldness, then the background and the foreground as 0xRRGGBB. */
typedef uint64_t Look;

#define LOOK(fg, bg) ((Look)(bg) << 24 | (fg))
#define LOOK_FG LOOK(0xffffff, 0)
#define LOOK_BG LOOK(0, 0xffffff)
#define LOOK_BOLD (UINT64_C(1) << 48)
#define LOOK_PLAIN LOOK(CODE_RT_PLAIN_FG, CODE_RT_PLAIN_BG)

#define NAMED(name, look)                                                                          \
    { #name, sizeof #name - 1, look }

static const struct {
    const char *name;
    size_t size;
    Look look;
} styles[] = {
    NAMED(plain, LOOK_PLAIN),
    NAMED(operator, LOOK_PLAIN),
    NAMED(variable, LOOK(0x9cdcfe, CODE_RT_PLAIN_BG)),
    NAMED(keyword, LOOK(0xc586c0, CODE_RT_PLAIN_BG)),
    NAMED(class, LOOK(0x4ec9b0, CODE_RT_PLAIN_BG)),
    NAMED(property, LOOK(0xdcdcaa, CODE_RT_PLAIN_BG)),
    NAMED(string, LOOK(0xce9178, CODE_RT_PLAIN_BG)),
    NAMED(number, LOOK(0xb5cea8, CODE_RT_PLAIN_BG)),
    NAMED(comment, LOOK(0x6a9955, CODE_RT_PLAIN_BG)),
    NAMED(line_number, LOOK(0x6e7681, CODE_RT_PLAIN_BG)),
    NAMED(line_number_active, LOOK(0xc6c6c6, CODE_RT_PLAIN_BG)),
    NAMED(dim, LOOK(0x6e6e6e, CODE_RT_PLAIN_BG)),
    NAMED(border, LOOK(0x444444, CODE_RT_PLAIN_BG)),
    NAMED(sidebar, LOOK(0xcccccc, 0x252526)),
    NAMED(menu_item, LOOK(0xcccccc, 0x252526)),
    NAMED(folder, LOOK(0xcccccc, 0x252526) | LOOK_BOLD),
    NAMED(menu_key, LOOK(0x8c8c8c, 0x252526)),
    NAMED(pane_title, LOOK(0x969696, 0x252526)),
    NAMED(prompt, LOOK(0xffffff, 0x252526)),
    NAMED(pane_title_focus, LOOK(0xffffff, 0x252526) | LOOK_BOLD),
    NAMED(menu, LOOK(0xcccccc, 0x3c3c3c)),
    NAMED(title, LOOK(0x969696, 0x3c3c3c)),
    NAMED(menu_item_active, LOOK(0xffffff, 0x04395e)),
    NAMED(selected_focus, LOOK(0xffffff, 0x04395e)),
    NAMED(menu_key_active, LOOK(0xc8c8c8, 0x04395e)),
    NAMED(menu_active, LOOK(0xffffff, 0x505050)),
    NAMED(selected, LOOK(0xffffff, 0x37373d)),
    NAMED(status, LOOK(0xffffff, 0x007acc)),
    NAMED(status_warn, LOOK(0xffffff, 0xcc6600)),
};

/* Anything but a style's name is plain. */
static inline Look look_named(CodeRtValue name) {
    if (!code_rt_is_string(name)) return LOOK_PLAIN;
    char spare[8];
    CodeRtBytes text = code_rt_bytes(name, spare);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
        if (styles[i].size == text.size && styles[i].name[0] == text.data[0] &&
            memcmp(styles[i].name, text.data, text.size) == 0)
            return styles[i].look;
    return LOOK_PLAIN;
}

#endif
