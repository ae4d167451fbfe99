/* Text in a named encoding to UTF-8, by iconv, a piece at a time. */
#ifndef CODE_RT_DECODER_H
#define CODE_RT_DECODER_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtDecoder CodeRtDecoder;

/* NULL, having failed, if the system does not know the encoding. */
CodeRtDecoder *code_rt_decoder_open(const char *encoding);
void code_rt_decoder_close(CodeRtDecoder *decoder);

/* Each appends the text that the next piece of input, or the end of it, completes. From the first
 * byte that does not decode they append nothing. */
void code_rt_decode(CodeRtDecoder *decoder, CodeRtBytes piece, CodeRtBuffer *text);
void code_rt_decode_end(CodeRtDecoder *decoder, CodeRtBuffer *text);

/* Fails if there has been such a byte, naming its offset. */
bool code_rt_decoder_check(const CodeRtDecoder *decoder);

#pragma GCC visibility pop

#endif
