/* The `tty` module. */
#define _GNU_SOURCE
#include "../support/sequences.h"
#include "../support/terminals.h"
#include "frame.h"
#include "reader.h"

#include <errno.h>
#include <stdlib.h>

#define CODE_RT_MODULE tty
#define CODE_RT_CONTRACT "../tty/tty.def"
#include "../framework/contract.h"

struct Self {
    CodeRtReader reader; /* first, so that its address is the instance's */
    CodeRtInstance *instance;
    CodeRtValue key_class, resize_class, mouse_class;
    CodeRtFrame *frame; /* NULL when every row is to be written */
    bool wants_mouse;
};

typedef struct Push {
    CodeRtMessage message;
    Self *self;
    CodeRtEvent event;
} Push;

static void forget_frame(Self *self) {
    code_rt_frame_free(self->frame);
    self->frame = NULL;
}

static bool stop(Self *self) {
    if (!self->reader.running) return false;
    code_rt_reader_stop(&self->reader);
    code_rt_session_end();
    forget_frame(self);
    return true;
}

static CodeRtValue renamed_take(CodeRtValue particle, CodeRtValue class_name) {
    if (code_rt_strings_equal(code_rt_class_borrow(particle), class_name)) return particle;
    return code_rt_box_object(code_rt_object_set_take(
        code_rt_as_object(particle), code_rt_class_key, code_rt_retain(class_name)));
}

static CodeRtValue mouse_particle(const CodeRtMouse *mouse) {
    return MAKE(Mouse, code_rt_name(mouse->kind), code_rt_name(mouse->button),
                code_rt_number(mouse->row), code_rt_number(mouse->col),
                code_rt_boolean(mouse->modifiers & CODE_RT_SHIFT),
                code_rt_boolean(mouse->modifiers & CODE_RT_ALT),
                code_rt_boolean(mouse->modifiers & CODE_RT_CTRL), code_rt_number(mouse->clicks));
}

/* Null is a push that no handler takes. */
static CodeRtValue push_particle(CodeRtMessage *message) {
    Self *self = ((Push *)message)->self;
    const CodeRtEvent *event = &((Push *)message)->event;
    switch (event->kind) {
    case CODE_RT_EVENT_KEY:
        return renamed_take(MAKE(Key, code_rt_name(event->key.name), code_rt_name(event->key.text)),
                            self->key_class);
    case CODE_RT_EVENT_MOUSE:
        if (!self->wants_mouse) return CODE_RT_NULL;
        return renamed_take(mouse_particle(&event->mouse), self->mouse_class);
    case CODE_RT_EVENT_RESIZE:
        forget_frame(self); /* The terminal may have moved its text, even if the size is back. */
        return renamed_take(
            MAKE(Resize, code_rt_number(event->size.cols), code_rt_number(event->size.rows)),
            self->resize_class);
    default:
        stop(self);
        return CODE_RT_NULL;
    }
}

static void finish_push(CodeRtMessage *message, CodeRtValue answer) {
    if (answer != CODE_RT_ABSENT) code_rt_reader_acknowledge(&((Push *)message)->self->reader);
    free(message);
}

static void post_event(CodeRtReader *reader, const CodeRtEvent *event) {
    Self *self = (Self *)reader;
    Push *push = code_rt_realloc(NULL, sizeof *push);
    *push = (Push){{push_particle, finish_push}, self, *event};
    code_rt_post(self->instance, &push->message);
}

static void name_class(CodeRtValue *class_name, const CodeRtText *name) {
    code_rt_release(*class_name);
    *class_name = code_rt_string(name->data, name->size);
}

HANDLE(Start) {
    CodeRtGridSize size = code_rt_terminal_size();
    if (!code_rt_session_begin(in->mouse.size > 0)) return CODE_RT_FAILED;
    if (!code_rt_reader_start(&self->reader)) {
        code_rt_session_end();
        return CODE_RT_FAILED;
    }
    self->wants_mouse = in->mouse.size > 0;
    name_class(&self->key_class, &in->key);
    name_class(&self->resize_class, &in->resize);
    name_class(&self->mouse_class, &in->mouse);
    return REPLY(.cols = code_rt_number(size.cols), .rows = code_rt_number(size.rows));
}

HANDLE(Draw) {
    if (!self->reader.running) return code_rt_fail("the terminal has not been started");
    CodeRtGridSize size = code_rt_terminal_size();
    if (size.cols == 0) return code_rt_fail("the terminal has gone");
    if (self->frame && !code_rt_frame_has_size(self->frame, size)) forget_frame(self);
    if (!self->frame) self->frame = code_rt_frame_new(size);
    CodeRtBuffer bytes = {0};
    CodeRtPicture picture = {in->rows, in->overlays, in->cursor_row, in->cursor_col};
    int changed = code_rt_frame_update(self->frame, &picture, &bytes);
    int error = bytes.size == 0 || code_rt_output_write(bytes.data, bytes.size, false) ? 0 : errno;
    code_rt_buffer_discard(&bytes);
    if (!error) return code_rt_number(changed);
    forget_frame(self);
    return code_rt_fail("cannot write: %s", strerror(error));
}

HANDLE(Size) {
    CodeRtGridSize size = code_rt_terminal_size();
    if (size.cols == 0) return code_rt_fail("there is no terminal of a known size");
    return REPLY(.cols = code_rt_number(size.cols), .rows = code_rt_number(size.rows));
}

HANDLE(Stop) {
    return code_rt_boolean(stop(self));
}

static void open_tty(CodeRtInstance *instance) {
    Self *self = instance->state;
    self->instance = instance;
    self->reader.deliver = post_event;
}

static void close_tty(CodeRtInstance *instance) {
    Self *self = instance->state;
    stop(self);
    code_rt_release(self->key_class);
    code_rt_release(self->resize_class);
    code_rt_release(self->mouse_class);
}

static bool is_started(CodeRtInstance *instance) {
    return ((Self *)instance->state)->reader.running;
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_tty, .close = close_tty,
              .serving = is_started);
