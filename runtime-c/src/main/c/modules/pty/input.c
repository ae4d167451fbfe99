/* The inverse of tty/events.c. */
#include "input.h"

#include "../support/terminals.h"

#define CSI CODE_RT_CSI

enum { ESC = 0x1b, BACKSPACE = 0x7f };

typedef struct Key {
    int modifiers;
    const CodeRtNamedKey *named; /* or NULL */
    uint32_t code;               /* of a character, or a named key that has one; else 0 */
} Key;

static bool skip_word(const char **name, const char *word) {
    bool found = strncmp(*name, word, strlen(word)) == 0;
    if (found) *name += strlen(word);
    return found;
}

static Key read_key(const char *name) {
    Key key = {0};
    for (const char *before = NULL; before != name;) {
        before = name;
        if (skip_word(&name, "ctrl+")) key.modifiers |= CODE_RT_CTRL;
        if (skip_word(&name, "shift+")) key.modifiers |= CODE_RT_SHIFT;
        if (skip_word(&name, "alt+")) key.modifiers |= CODE_RT_ALT;
    }
    for (const CodeRtNamedKey *named = code_rt_named_keys; named->name; named++)
        if (strcmp(named->name, name) == 0) return (Key){key.modifiers, named, named->code};
    uint32_t first = *name ? code_rt_utf8_read(&name) : 0;
    if (!*name) key.code = first;
    return key;
}

/* Whether the older forms would lose a modifier. */
static bool needs_protocol(Key key) {
    bool shift = key.modifiers & CODE_RT_SHIFT, ctrl = key.modifiers & CODE_RT_CTRL;
    if (!key.code) return false;
    if (!key.named) return ctrl || (shift && key.modifiers & CODE_RT_ALT);
    return key.code == '\t' ? key.modifiers & ~CODE_RT_SHIFT : ctrl || shift;
}

static uint32_t with_ctrl(Key key) {
    static const char signs[] = "@[\\]^_", digits[] = "234567",
                      controls[] = "\0\033\034\035\036\037";
    if (key.code == BACKSPACE) return '\b';
    if (key.code == ' ') return 0;
    if (key.code == '?' || key.code == '8') return BACKSPACE;
    if (key.code == '/') return 0x1f;
    if ((key.code | 0x20) - 'a' < 26) return key.code % 0x20;
    for (size_t i = 0; signs[i]; i++)
        if (key.code == (uint32_t)signs[i] || key.code == (uint32_t)digits[i])
            return (uint32_t)controls[i];
    return key.code;
}

static void encode_code(Key key, CodeRtBuffer *out) {
    bool shift = key.modifiers & CODE_RT_SHIFT;
    if (key.modifiers & CODE_RT_ALT) code_rt_buffer_append_byte(out, ESC);
    if (key.code == '\t' && shift) {
        code_rt_buffer_append_c(out, CSI "Z");
    } else if (key.modifiers & CODE_RT_CTRL) {
        code_rt_buffer_append_char(out, with_ctrl(key));
    } else {
        code_rt_buffer_append_char(out, shift && key.code - 'a' < 26 ? key.code - 0x20 : key.code);
    }
}

static void encode_sequence(const CodeRtModes *modes, Key key, CodeRtBuffer *out) {
    char letter = key.named->letter;
    if (key.modifiers) {
        code_rt_buffer_printf(out, CSI "%d;%d%c", letter ? 1 : key.named->number, key.modifiers + 1,
                              letter ? letter : '~');
    } else if (letter) {
        bool is_function = letter >= 'P';
        code_rt_buffer_printf(out, "\033%c%c", is_function || modes->application_cursor ? 'O' : '[',
                              letter);
    } else {
        code_rt_buffer_printf(out, CSI "%d~", key.named->number);
    }
}

void code_rt_encode_key(const CodeRtModes *modes, const char *name, CodeRtBytes text,
                        CodeRtBuffer *out) {
    Key key = read_key(name);
    uint32_t small = key.code - 'A' < 26 ? key.code + 0x20 : key.code;
    if (modes->keys == CODE_RT_KEYS_KITTY && needs_protocol(key)) {
        code_rt_buffer_printf(out, CSI "%u;%du", small, key.modifiers + 1);
    } else if (modes->keys == CODE_RT_KEYS_XTERM && needs_protocol(key)) {
        code_rt_buffer_printf(out, CSI "27;%d;%u~", key.modifiers + 1, small);
    } else if (text.size > 0 && !(key.modifiers & ~CODE_RT_SHIFT)) {
        code_rt_buffer_append(out, text.data, text.size);
    } else if (key.code) {
        encode_code(key, out);
    } else if (key.named) {
        encode_sequence(modes, key, out);
    }
}

/* With an ESC the text could end the paste itself, and go on as typed commands. */
void code_rt_encode_paste(const CodeRtModes *modes, CodeRtBytes text, CodeRtBuffer *out) {
    if (!modes->marked_paste) {
        code_rt_buffer_append(out, text.data, text.size);
        return;
    }
    code_rt_buffer_append_c(out, CSI "200~");
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != ESC) code_rt_buffer_append_byte(out, text.data[i]);
    code_rt_buffer_append_c(out, CSI "201~");
}

static char report_byte(int64_t n) {
    return (char)(n + 32 < 255 ? n + 32 : 255);
}

void code_rt_encode_mouse(const CodeRtModes *modes, const CodeRtPointer *pointer,
                          CodeRtBuffer *out) {
    static const struct {
        const char *name;
        CodeRtMouseMode least_mode;
        int bits;
    } kinds[] = {{"press", CODE_RT_MOUSE_PRESS, 0},
                 {"wheel", CODE_RT_MOUSE_PRESS, CODE_RT_MOUSE_WHEEL},
                 {"release", CODE_RT_MOUSE_PRESS_RELEASE, 0},
                 {"drag", CODE_RT_MOUSE_BUTTON_MOTION, CODE_RT_MOUSE_MOTION},
                 {"move", CODE_RT_MOUSE_ANY_MOTION, CODE_RT_MOUSE_MOTION}};
    size_t kind = 0, count = sizeof kinds / sizeof *kinds;
    while (kind < count && strcmp(kinds[kind].name, pointer->kind) != 0) kind++;
    if (kind == count || modes->mouse < kinds[kind].least_mode) return;
    int bits = pointer->button + kinds[kind].bits;
    if (strstr(pointer->modifiers, "shift")) bits += 4 * CODE_RT_SHIFT;
    if (strstr(pointer->modifiers, "alt")) bits += 4 * CODE_RT_ALT;
    if (strstr(pointer->modifiers, "ctrl")) bits += 4 * CODE_RT_CTRL;
    bool is_release = kinds[kind].least_mode == CODE_RT_MOUSE_PRESS_RELEASE;
    if (modes->long_mouse_reports) {
        code_rt_buffer_printf(out, CSI "<%d;%lld;%lld%c", bits, (long long)pointer->col + 1,
                              (long long)pointer->row + 1, is_release ? 'm' : 'M');
    } else {
        code_rt_buffer_printf(out, CSI "M%c%c%c", report_byte(is_release ? bits | 3 : bits),
                              report_byte(pointer->col + 1), report_byte(pointer->row + 1));
    }
}
