/* Base 64 in the URL-safe alphabet and without padding, by libcrypto. */
#ifndef CODE_RT_BASE64URL_H
#define CODE_RT_BASE64URL_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* The most bytes that either function takes. */
#define CODE_RT_MOST_BASE64 (1 << 28)

void code_rt_append_base64url(CodeRtBuffer *out, const void *bytes, size_t size);

/* Appends the bytes and says so, if the text is the one spelling of them. */
bool code_rt_read_base64url(CodeRtBuffer *out, CodeRtBytes text);

#pragma GCC visibility pop

#endif
