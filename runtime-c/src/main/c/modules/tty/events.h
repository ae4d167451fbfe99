/* A terminal's input as keys and mouse reports. Any thread may call this. */
#ifndef CODE_RT_EVENTS_H
#define CODE_RT_EVENTS_H

#include "session.h"

#pragma GCC visibility push(hidden)

typedef enum CodeRtEventKind {
    CODE_RT_EVENT_NONE, /* bytes that mean nothing to us */
    CODE_RT_EVENT_KEY,
    CODE_RT_EVENT_MOUSE,
    CODE_RT_EVENT_RESIZE,
    CODE_RT_EVENT_END /* of the input */
} CodeRtEventKind;

typedef struct CodeRtKey {
    char name[sizeof "ctrl+shift+alt+backspace"];
    char text[sizeof "🐟"];
} CodeRtKey;

typedef struct CodeRtMouse {
    const char *kind, *button;
    int row, col, modifiers;
    int clicks; /* 1 for a press, else 0 */
} CodeRtMouse;

typedef struct CodeRtEvent {
    CodeRtEventKind kind;
    union {
        CodeRtKey key;
        CodeRtMouse mouse;
        CodeRtGridSize size;
    };
} CodeRtEvent;

/* Reads the first event, and returns the number of its bytes; or 0 if more must come. */
size_t code_rt_read_event(const char *bytes, size_t size, CodeRtEvent *event);

/* Bytes that need more may also be a whole key, as ESC is. If they are, this reads it, and returns
 * how many milliseconds of silence settle the matter; otherwise -1. */
int code_rt_read_unfinished_key(const char *bytes, size_t size, CodeRtEvent *event);

#pragma GCC visibility pop

#endif
