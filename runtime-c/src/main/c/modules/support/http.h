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

/* The body that a message's fields `body` and `bytes` ask for, as a String or as bytes that are
 * held one each. It may fail. *type is the media type that the body implies, or NULL for text. */
CodeRtValue code_rt_body(CodeRtValue body, CodeRtValue bytes, const char **type);

#define CODE_RT_BYTES_TYPE "application/octet-stream"

/* Steps through the headers that an Object asks to have sent, and through an Array as one header
 * for each element. It starts as {.fields = v}, and any other kind of value asks for none. */
typedef struct CodeRtHeaders {
    CodeRtValue fields;
    uint32_t field, element; /* the next of each */
    CodeRtPlainText name, value;
    bool is_container; /* in place of a value */
} CodeRtHeaders;

/* NULL, or a notice that `fields` was given but is of a kind that holds no headers. */
const char *code_rt_headers_flaw(CodeRtValue fields);

/* It skips `_class`, empty names and values, and the headers that frame a body, which only the
 * sender of the body can get right. */
bool code_rt_next_header(CodeRtHeaders *headers);

/* Whether the current header is fit to send; and whether it has this name, given in lower case. */
bool code_rt_header_is_valid(const CodeRtHeaders *headers);
bool code_rt_header_is(const CodeRtHeaders *headers, const char *name);

/* Whether the bytes are a token, as a method and a header's name must be; and whether they may be a
 * header's value. Any thread may call these, and the next two. */
bool code_rt_is_token(CodeRtBytes text);
bool code_rt_is_header_value(CodeRtBytes text);

/* Adds a header that has arrived to a list, trimmed and with its name in lower case. */
void code_rt_note_header(CodeRtBuffer *list, CodeRtBytes name, CodeRtBytes value);

/* The value of the next header of this name, in lower case, from offset *at of such a list, which
 * it steps past it; or NULL. */
const char *code_rt_find_header(const CodeRtBuffer *list, const char *name, size_t *at);

/* Such a list as an Object. The values of a repeated name are joined, but those of `set-cookie`,
 * which cannot be, become an Array. *mended is for code_rt_report_mending. */
CodeRtValue code_rt_headers_object(const CodeRtBuffer *list, bool *mended);

#pragma GCC visibility pop

#endif
