/* A child's output on its way to libvterm. The sieve notes the modes that libvterm keeps to itself
 * or ignores, and passes on only whole characters and sequences that it is known to survive. */
#ifndef CODE_RT_SIEVE_H
#define CODE_RT_SIEVE_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Each reports all that the one before does. */
typedef enum CodeRtMouseMode {
    CODE_RT_MOUSE_NONE,
    CODE_RT_MOUSE_PRESS,
    CODE_RT_MOUSE_PRESS_RELEASE,
    CODE_RT_MOUSE_BUTTON_MOTION,
    CODE_RT_MOUSE_ANY_MOTION
} CodeRtMouseMode;

typedef enum CodeRtKeyMode {
    CODE_RT_KEYS_LEGACY,
    CODE_RT_KEYS_XTERM,
    CODE_RT_KEYS_KITTY
} CodeRtKeyMode;

/* How the child wants its input. */
typedef struct CodeRtModes {
    CodeRtMouseMode mouse;
    CodeRtKeyMode keys;
    bool long_mouse_reports, application_cursor, marked_paste;
} CodeRtModes;

/* No sequence that is longer is acted on. */
#define CODE_RT_LONGEST_SEQUENCE 2048

/* It starts as {0}, with `replies` set. */
typedef struct CodeRtSieve {
    CodeRtModes modes;
    char title[CODE_RT_LONGEST_SEQUENCE];
    CodeRtBuffer *replies; /* to the child */
    bool is_one_column;    /* so that no wide character fits */
    bool has_margins;

    bool modifies_other_keys;
    uint8_t kitty_flags[16]; /* a stack, with its top first */
    char last_character[4];
    bool is_in_long_string;
} CodeRtSieve;

/* Deals with one sequence or one run of text, and appends what libvterm should read in its place.
 * Returns the number of its bytes; or 0 if more must come, which is never so for
 * CODE_RT_LONGEST_SEQUENCE of them. */
size_t code_rt_sift(CodeRtSieve *sieve, const char *bytes, size_t size, CodeRtBuffer *out);

#pragma GCC visibility pop

#endif
