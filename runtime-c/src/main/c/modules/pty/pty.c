/* The `pty` module. */
#define _GNU_SOURCE
#include "../support/sequences.h"
#include "../support/terminals.h"
#include "input.h"
#include "terminal.h"

#include <stdlib.h>

#define CODE_RT_MODULE pty
#define CODE_RT_CONTRACT "../pty/pty.def"
#include "../framework/contract.h"

/* A terminal lasts until the program has closed it and been told of its child's end. */
typedef struct Entry {
    CodeRtTerminal terminal; /* first, so that its address is the entry's */
    struct Entry *next;
    Self *self;
    int64_t id;
    CodeRtMessage output, exit;
    bool output_is_queued, output_is_unseen; /* under the terminal's lock */
    bool is_closed, is_reported;
} Entry;

struct Self {
    CodeRtInstance *instance;
    Entry *entries;
    int64_t last_id;
    size_t running; /* children whose end has not been delivered */
};

#define ENTRY_OF(message, member) ((Entry *)(void *)((char *)(message)-offsetof(Entry, member)))

static CodeRtValue id_of(const Entry *entry) {
    return code_rt_number((double)entry->id);
}

static void remove_entry(Entry *entry) {
    Entry **place = &entry->self->entries;
    while (*place != entry) place = &(*place)->next;
    *place = entry->next;
    code_rt_terminal_close(&entry->terminal);
    free(entry);
}

/* ---- Pushes */

static void on_output(CodeRtTerminal *terminal) {
    Entry *entry = (Entry *)terminal;
    bool is_news = !entry->output_is_unseen && !entry->output_is_queued;
    entry->output_is_unseen = true;
    entry->output_is_queued |= is_news;
    if (is_news) code_rt_post(entry->self->instance, &entry->output);
}

/* Null is a push that no handler takes. */
static CodeRtValue output_particle(CodeRtMessage *message) {
    Entry *entry = ENTRY_OF(message, output);
    pthread_mutex_lock(&entry->terminal.lock);
    entry->output_is_queued = false;
    pthread_mutex_unlock(&entry->terminal.lock);
    return entry->is_closed ? CODE_RT_NULL : MAKE(TerminalOutput, id_of(entry));
}

static void finish_output(CodeRtMessage *message, CodeRtValue answer) {
    (void)message, (void)answer;
}

static void on_child_exit(CodeRtTerminal *terminal) {
    Entry *entry = (Entry *)terminal;
    code_rt_post(entry->self->instance, &entry->exit);
}

static CodeRtValue exit_particle(CodeRtMessage *message) {
    Entry *entry = ENTRY_OF(message, exit);
    entry->self->running--;
    return MAKE(TerminalExited, id_of(entry), code_rt_number(entry->terminal.code));
}

static void finish_exit(CodeRtMessage *message, CodeRtValue answer) {
    if (answer == CODE_RT_ABSENT) return;
    Entry *entry = ENTRY_OF(message, exit);
    entry->is_reported = true;
    if (entry->is_closed) remove_entry(entry);
}

/* ---- Opening and closing */

static CodeRtValue strings_among(CodeRtValue args) {
    CodeRtArray *strings = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 0);
    for (int64_t i = 0; code_rt_is_array(args) && i < code_rt_as_array(args)->length; i++) {
        CodeRtValue argument = code_rt_element_borrow(code_rt_as_array(args), i);
        if (code_rt_is_string(argument))
            strings = code_rt_array_push_take(strings, code_rt_retain(argument));
    }
    return code_rt_box_array(strings);
}

/* Of a repeated name the first counts, so the program's own TERM wins. */
static CodeRtValue variables_for(CodeRtValue env) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    CodeRtObject *given = code_rt_is_object(env) ? code_rt_as_object(env) : NULL;
    for (uint32_t i = 0; given && i < given->shape->size; i++) {
        if (!code_rt_is_string(code_rt_slots(given)[i])) continue;
        code_rt_builder_push(&builder, code_rt_retain(given->shape->keys[i]));
        code_rt_builder_push(&builder, code_rt_retain(code_rt_slots(given)[i]));
    }
    code_rt_push_name(&builder, "TERM");
    code_rt_push_name(&builder, "xterm-256color");
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&builder);
}

static bool open_terminal(CodeRtTerminal *terminal, const OpenFields *in) {
    const char *shell = getenv("SHELL");
    CodeRtValue arguments = strings_among(in->args), variables = variables_for(in->env);
    CodeRtCommand command = {in->command.size  ? in->command.data
                             : shell && *shell ? shell
                                               : "/bin/sh",
                             code_rt_as_array(arguments),
                             {in->cwd.data, in->cwd.size},
                             code_rt_as_object(variables)};
    CodeRtTerminalSize size = {(int)in->cols, (int)in->rows, (size_t)in->scrollback};
    bool opened = code_rt_terminal_open(terminal, &command, size);
    code_rt_release(arguments);
    code_rt_release(variables);
    return opened;
}

HANDLE(Open) {
    if (strlen(in->command.data) != in->command.size)
        return code_rt_fail("'command' must be a string without U+0000");
    Entry *entry = code_rt_realloc(NULL, sizeof *entry);
    *entry = (Entry){.terminal = {.on_output = on_output, .on_exit = on_child_exit},
                     .next = self->entries,
                     .self = self,
                     .id = self->last_id + 1,
                     .output = {.particle = output_particle, .finish = finish_output},
                     .exit = {.particle = exit_particle, .finish = finish_exit}};
    if (!open_terminal(&entry->terminal, in)) {
        free(entry);
        return CODE_RT_FAILED;
    }
    self->entries = entry;
    self->last_id++;
    self->running++;
    return id_of(entry);
}

/* It may fail, giving NULL. */
static Entry *find_entry(Self *self, int64_t id) {
    for (Entry *entry = self->entries; entry; entry = entry->next)
        if (entry->id == id && !entry->is_closed) return entry;
    code_rt_fail("there is no terminal %lld", (long long)id);
    return NULL;
}

HANDLE(Close) {
    Entry *entry = find_entry(self, in->id);
    if (!entry) return CODE_RT_FAILED;
    entry->is_closed = true;
    code_rt_terminal_hang_up(&entry->terminal);
    if (entry->is_reported) remove_entry(entry);
    return code_rt_number((double)in->id);
}

/* ---- Sending */

/* Input on its way to a child. The terminal is locked from begin_sending to end_sending. */
typedef struct Sending {
    CodeRtTerminal *terminal;
    const CodeRtModes *modes;
    CodeRtBuffer bytes;
} Sending;

static bool begin_sending(Self *self, int64_t id, Sending *sending) {
    Entry *entry = find_entry(self, id);
    if (!entry) return false;
    *sending = (Sending){&entry->terminal, &entry->terminal.screen.sieve.modes, {0}};
    pthread_mutex_lock(&entry->terminal.lock);
    if (entry->terminal.alive) return true;
    pthread_mutex_unlock(&entry->terminal.lock);
    code_rt_fail("terminal %lld has ended", (long long)id);
    return false;
}

/* Returns the number of bytes, or fails. */
static CodeRtValue end_sending(Sending *sending) {
    CodeRtBuffer *input = &sending->terminal->input;
    size_t size = sending->bytes.size;
    bool fits = !sending->bytes.too_long && input->size + size < CODE_RT_MAX_STRING / 2;
    if (fits && size > 0) {
        code_rt_buffer_append(input, sending->bytes.data, size);
        code_rt_terminal_send(sending->terminal);
    }
    pthread_mutex_unlock(&sending->terminal->lock);
    code_rt_buffer_discard(&sending->bytes);
    return fits ? code_rt_number((double)size) : code_rt_fail("too much input is unread");
}

HANDLE(Type) {
    Sending sending;
    if (!begin_sending(self, in->id, &sending)) return CODE_RT_FAILED;
    code_rt_encode_key(sending.modes, in->name.data, (CodeRtBytes){in->text.data, in->text.size},
                       &sending.bytes);
    CodeRtValue count = end_sending(&sending);
    return count == CODE_RT_FAILED ? count : REPLY(code_rt_number((double)in->id), count);
}

HANDLE(Write) {
    Sending sending;
    if (!begin_sending(self, in->id, &sending)) return CODE_RT_FAILED;
    code_rt_buffer_append(&sending.bytes, in->data.data, in->data.size);
    CodeRtValue count = end_sending(&sending);
    return count == CODE_RT_FAILED ? count : REPLY(code_rt_number((double)in->id), count);
}

HANDLE(Paste) {
    Sending sending;
    if (!begin_sending(self, in->id, &sending)) return CODE_RT_FAILED;
    code_rt_encode_paste(sending.modes, (CodeRtBytes){in->text.data, in->text.size},
                         &sending.bytes);
    CodeRtValue count = end_sending(&sending);
    return count == CODE_RT_FAILED ? count : REPLY(code_rt_number((double)in->id), count);
}

HANDLE(Mouse) {
    Sending sending;
    if (!begin_sending(self, in->id, &sending)) return CODE_RT_FAILED;
    CodeRtPointer pointer = {in->kind.data, in->mods.data, (int)in->button,
                             code_rt_cell_count(code_rt_number(in->row)),
                             code_rt_cell_count(code_rt_number(in->col))};
    code_rt_encode_mouse(sending.modes, &pointer, &sending.bytes);
    CodeRtValue sent = code_rt_boolean(sending.bytes.size > 0);
    if (end_sending(&sending) == CODE_RT_FAILED) return CODE_RT_FAILED;
    return REPLY(code_rt_number((double)in->id), sent);
}

/* ---- The screen */

HANDLE(Resize) {
    Entry *entry = find_entry(self, in->id);
    if (!entry) return CODE_RT_FAILED;
    pthread_mutex_lock(&entry->terminal.lock);
    code_rt_terminal_resize(&entry->terminal, (int)in->cols, (int)in->rows);
    pthread_mutex_unlock(&entry->terminal.lock);
    return id_of(entry);
}

static const CodeRtStatic mouse_modes[] = {
    CODE_RT_WORD("none"), CODE_RT_WORD("press"), CODE_RT_WORD("press_release"),
    CODE_RT_WORD("button_motion"), CODE_RT_WORD("any_motion")};
static const CodeRtStatic key_modes[] = {CODE_RT_WORD("legacy"), CODE_RT_WORD("xterm"),
                                         CODE_RT_WORD("kitty")};

HANDLE(Screen) {
    Entry *entry = find_entry(self, in->id);
    if (!entry) return CODE_RT_FAILED;
    CodeRtTerminal *terminal = &entry->terminal;
    const CodeRtScreen *screen = &terminal->screen;
    pthread_mutex_lock(&terminal->lock);
    entry->output_is_unseen = false;
    size_t past = screen->alternate ? 0 : screen->past_count;
    size_t back = in->scroll < (double)past ? (size_t)in->scroll : past;
    int row, col;
    code_rt_screen_cursor(screen, &row, &col);
    CodeRtValue result =
        REPLY(.id = id_of(entry), .lines = code_rt_screen_lines(screen, back),
              .cursor_row = code_rt_number(row), .cursor_col = code_rt_number(col),
              .cursor_visible = code_rt_boolean(screen->cursor_visible && back == 0),
              .scrolled = code_rt_number((double)back),
              .title = code_rt_string_lossy(screen->sieve.title, strlen(screen->sieve.title)),
              .alternate = code_rt_boolean(screen->alternate),
              .mouse = CODE_RT_VALUES(mouse_modes)[screen->sieve.modes.mouse],
              .keys = CODE_RT_VALUES(key_modes)[screen->sieve.modes.keys],
              .alive = code_rt_boolean(terminal->alive),
              .code = terminal->alive ? CODE_RT_NULL : code_rt_number(terminal->code));
    pthread_mutex_unlock(&terminal->lock);
    return result;
}

static void open_pty(CodeRtInstance *instance) {
    ((Self *)instance->state)->instance = instance;
}

static void close_pty(CodeRtInstance *instance) {
    Self *self = instance->state;
    for (Entry *entry = self->entries; entry; entry = entry->next)
        code_rt_terminal_hang_up(&entry->terminal);
    while (self->entries) remove_entry(self->entries);
}

static bool has_children(CodeRtInstance *instance) {
    return ((Self *)instance->state)->running > 0;
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_pty, .close = close_pty,
              .serving = has_children);
