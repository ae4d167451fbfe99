/* What the HTTP server and client agree on: how values become text, and text becomes headers. */
#ifndef CODE_RT_HTTP_H
#define CODE_RT_HTTP_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Like CodeRtText, it may point into itself, and its bytes end in a NUL. */
typedef struct CodeRtPlainText {
    const char *data;
    size_t size;
    char room[CODE_RT_NUMBER_ROOM + 1];
} CodeRtPlainText;

/* A String as it is, a Number or a Boolean spelt out, and anything else as "". */
void code_rt_plain_text(CodeRtPlainText *text, CodeRtValue v);

/* Whether the text can be a header's value without ending its line. */
bool code_rt_fits_header(const CodeRtPlainText *text);

/* Steps through the headers that an Object asks to have sent. It starts as {.fields = v}, and any
 * other kind of value asks for none. */
typedef struct CodeRtHeaders {
    CodeRtValue fields;
    uint32_t next;
    CodeRtPlainText name, value;
} CodeRtHeaders;

/* It skips `_class`, empty names and values, and the headers that frame a body, which only the
 * sender of the body can get right. */
bool code_rt_next_header(CodeRtHeaders *headers);

/* Whether the current header is fit to send; and whether it has this name, given in lower case. */
bool code_rt_header_is_valid(const CodeRtHeaders *headers);
bool code_rt_header_is(const CodeRtHeaders *headers, const char *name);

/* Adds a header that has arrived to a list, trimmed and with its name in lower case. Any thread may
 * call it. */
void code_rt_note_header(CodeRtBuffer *list, CodeRtBytes name, CodeRtBytes value);

/* Such a list as an Object, with the values of a repeated name joined by ", ". */
CodeRtValue code_rt_headers_object(const CodeRtBuffer *list);

#pragma GCC visibility pop

#endif
