/* It knows the sequences of xterm, with and without modifyOtherKeys, and of kitty. */
#define _GNU_SOURCE
#include "events.h"

#include "../support/terminals.h"
#include "../support/letters.h"

enum { ESC = 0x1b };

static void name_key(CodeRtEvent *event, int modifiers, const char *name) {
    *event = (CodeRtEvent){.kind = CODE_RT_EVENT_KEY};
    char *end = event->key.name;
    if (modifiers & CODE_RT_CTRL) end = stpcpy(end, "ctrl+");
    if (modifiers & CODE_RT_SHIFT) end = stpcpy(end, "shift+");
    if (modifiers & CODE_RT_ALT) end = stpcpy(end, "alt+");
    strcpy(end, name);
}

/* Finds the row that has whichever of the three is not 0. */
static bool named_key(CodeRtEvent *event, int modifiers, int32_t code, char letter,
                      int32_t number) {
    for (const CodeRtNamedKey *key = code_rt_named_keys; key->name; key++) {
        if (key->code != code || key->letter != letter || key->number != number) continue;
        name_key(event, modifiers, key->name);
        if (code == ' ' && !(modifiers & ~CODE_RT_SHIFT)) event->key.text[0] = ' ';
        return true;
    }
    return false;
}

static void character_key(CodeRtEvent *event, int modifiers, int32_t code) {
    if (code <= 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return;
    uint32_t c = (uint32_t)code;
    if (named_key(event, modifiers, code, 0, 0) || code_rt_is_control(c)) return;
    bool is_letter = code_rt_is_letter(c);
    if (code_rt_is_capital(c)) modifiers |= CODE_RT_SHIFT;
    if (!is_letter && (c < '0' || c > '9')) modifiers &= ~CODE_RT_SHIFT;
    char name[sizeof event->key.text] = "";
    code_rt_utf8_write(name, is_letter ? code_rt_to_small(c) : c);
    name_key(event, modifiers, name);
    if (!(modifiers & ~CODE_RT_SHIFT))
        code_rt_utf8_write(event->key.text, modifiers ? code_rt_to_capital(c) : c);
}

/* A key that arrives as its own character or as a control byte. */
static size_t read_plain(const char *bytes, size_t size, int modifiers, CodeRtEvent *event) {
    unsigned char first = (unsigned char)bytes[0];
    if (first == '\r' || first == '\n' || first == '\t') {
        character_key(event, modifiers, first == '\t' ? '\t' : '\r');
    } else if (first < ' ') {
        character_key(event, modifiers | CODE_RT_CTRL, " abcdefg\bijklmnopqrstuvwxyz[\\]6/"[first]);
    } else {
        size_t whole = code_rt_utf8_size(first);
        for (size_t i = 1; i < whole; i++) {
            if (i == size) return 0;
            if ((bytes[i] & 0xc0) != 0x80) return i;
        }
        if (code_rt_is_utf8(bytes, whole))
            character_key(event, modifiers, (int32_t)code_rt_utf8_read(&bytes));
        return whole;
    }
    return 1;
}

static void letter_key(CodeRtEvent *event, int modifiers, char letter) {
    if (letter == 'Z') {
        name_key(event, modifiers | CODE_RT_SHIFT, "tab");
    } else {
        named_key(event, modifiers, 0, letter, 0);
    }
}

/* kitty gives the keypad, and keys that we have no name for, codes of private use. */
static void coded_key(CodeRtEvent *event, int modifiers, int32_t code) {
    enum { FIRST_PRIVATE = 57344, KEYPAD_0 = 57399, KEYPAD_LEFT = 57417, LAST_PRIVATE = 57454 };
    static const char characters[] = "0123456789./*-+\r=,";
    static const char *const names[] = {"left",     "right", "up",  "down",   "pageup",
                                        "pagedown", "home",  "end", "insert", "delete"};
    if (code < FIRST_PRIVATE || code > LAST_PRIVATE) {
        character_key(event, modifiers, code);
    } else if (code >= KEYPAD_0 && code < KEYPAD_LEFT) {
        character_key(event, modifiers, characters[code - KEYPAD_0]);
    } else if ((size_t)(code - KEYPAD_LEFT) < sizeof names / sizeof *names) {
        name_key(event, modifiers, names[code - KEYPAD_LEFT]);
    }
}

static void mouse_report(CodeRtEvent *event, const int32_t *each, bool is_release) {
    static const char *const buttons[] = {"left", "middle", "right", "none"};
    static const char *const turns[] = {"up", "down", "left", "right"};
    enum { NO_BUTTON = 3 };
    int bits = each[0], button = bits % 4;
    if (bits < 0 || each[1] < 1 || each[2] < 1) return;
    bool is_wheel = bits & CODE_RT_MOUSE_WHEEL, is_motion = bits & CODE_RT_MOUSE_MOTION;
    const char *kind = is_wheel              ? "wheel"
                       : is_release          ? "release"
                       : !is_motion          ? "press"
                       : button == NO_BUTTON ? "move"
                                             : "drag";
    event->kind = CODE_RT_EVENT_MOUSE;
    event->mouse = (CodeRtMouse){.kind = kind,
                                 .button = is_wheel ? turns[button] : buttons[button],
                                 .row = each[2] - 1,
                                 .col = each[1] - 1,
                                 .modifiers = bits / 4 % 8,
                                 .clicks = !is_wheel && !is_release && !is_motion};
}

static void control_sequence(CodeRtEvent *event, CodeRtParameters given, char final) {
    int32_t first = given.each[0];
    int modifiers = given.each[1] > 0 ? (given.each[1] - 1) % 8 : 0;
    if (!given.is_plain) return;
    if (given.leader) {
        if (given.leader == '<' && (final == 'M' || final == 'm'))
            mouse_report(event, given.each, final == 'm');
    } else if (final == 'u') {
        coded_key(event, modifiers, first);
    } else if (final == '~' && first == 27) {
        character_key(event, modifiers, given.each[2]);
    } else if (final == '~') {
        named_key(event, modifiers, 0, 0, first);
    } else if (first < 0 || first == 1) {
        letter_key(event, modifiers, final);
    }
}

/* A byte that cannot be part of the sequence ends it, and is read anew. */
static size_t read_sequence(const char *bytes, size_t size, CodeRtEvent *event) {
    size_t end = 2;
    while (end < size && bytes[end] >= 0x20 && bytes[end] < 0x40) end++;
    if (end == size) return 0;
    if (bytes[end] < 0x40 || bytes[end] > 0x7e) return end;
    control_sequence(event, code_rt_read_parameters(bytes + 2, end - 2), bytes[end]);
    return end + 1;
}

size_t code_rt_read_event(const char *bytes, size_t size, CodeRtEvent *event) {
    event->kind = CODE_RT_EVENT_NONE;
    if (bytes[0] != ESC) return read_plain(bytes, size, 0, event);
    if (size == 1) return 0;
    if (bytes[1] == ESC) {
        name_key(event, 0, "escape");
        return 1;
    }
    if (bytes[1] == '[' || bytes[1] == 'O') return read_sequence(bytes, size, event);
    size_t rest = read_plain(bytes + 1, size - 1, CODE_RT_ALT, event);
    return rest ? rest + 1 : 0;
}

/* alt+[ and alt+O are rarer than sequences that a slow line has split, and so wait longer. */
int code_rt_read_unfinished_key(const char *bytes, size_t size, CodeRtEvent *event) {
    if (size == 1 && bytes[0] == ESC) {
        name_key(event, 0, "escape");
        return 25;
    }
    return size == 2 && bytes[0] == ESC && read_plain(bytes + 1, 1, CODE_RT_ALT, event) ? 250 : -1;
}
