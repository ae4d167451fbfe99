/* iconv is asked for UTF-32 and not for UTF-8, into which it would pass surrogates and code points
 * above U+10FFFF that a String must not hold. */
#include "decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

struct CodeRtDecoder {
    iconv_t converter;
    char encoding[64];
    size_t offset;       /* of the first byte that is not decoded yet */
    CodeRtBuffer unread; /* from there on: the start of a character that the last piece cut */
    bool stuck;
};

CodeRtDecoder *code_rt_decoder_open(const char *encoding) {
    /* After a slash come options, such as that of skipping what does not decode. */
    iconv_t converter = strchr(encoding, '/') ? (iconv_t)-1 : iconv_open("UTF-32LE", encoding);
    if (converter == (iconv_t)-1) {
        code_rt_fail("the encoding '%s' is not known; `iconv -l` lists those that are", encoding);
        return NULL;
    }
    CodeRtDecoder *decoder = code_rt_calloc(1, sizeof *decoder);
    decoder->converter = converter;
    snprintf(decoder->encoding, sizeof decoder->encoding, "%s", encoding);
    return decoder;
}

void code_rt_decoder_close(CodeRtDecoder *decoder) {
    iconv_close(decoder->converter);
    code_rt_buffer_discard(&decoder->unread);
    free(decoder);
}

/* Converts a batch of *input, or with NULL what the converter holds back. It returns 0 or iconv's
 * errno. */
static int convert(CodeRtDecoder *decoder, char **input, size_t *left, CodeRtBuffer *text) {
    uint32_t batch[8192];
    char *end = (char *)batch;
    size_t room = sizeof batch;
    int error = iconv(decoder->converter, input, left, &end, &room) == (size_t)-1 ? errno : 0;
    size_t size = sizeof batch - room;
    char *to = code_rt_buffer_reserve(text, size);
    for (size_t i = 0; i < size / sizeof *batch; i++) to = code_rt_utf8_write(to, batch[i]);
    code_rt_buffer_commit(text, to);
    return error;
}

void code_rt_decode(CodeRtDecoder *decoder, CodeRtBytes piece, CodeRtBuffer *text) {
    if (decoder->stuck) return;
    CodeRtBuffer joined = decoder->unread;
    decoder->unread = (CodeRtBuffer){0};
    if (joined.size > 0) {
        code_rt_buffer_append(&joined, piece.data, piece.size);
        piece = (CodeRtBytes){joined.data, joined.size};
    }
    char *input = (char *)piece.data;
    size_t left = piece.size;
    int error = E2BIG;
    while (error == E2BIG && left > 0) error = convert(decoder, &input, &left, text);
    decoder->offset += piece.size - left;
    decoder->stuck = error == EILSEQ;
    if (error == EINVAL) code_rt_buffer_append(&decoder->unread, input, left);
    code_rt_buffer_discard(&joined);
}

void code_rt_decode_end(CodeRtDecoder *decoder, CodeRtBuffer *text) {
    decoder->stuck |= decoder->unread.size > 0;
    if (!decoder->stuck) convert(decoder, NULL, NULL, text);
}

bool code_rt_decoder_check(const CodeRtDecoder *decoder) {
    if (decoder->stuck)
        code_rt_fail("the bytes at offset %zu are not %s text", decoder->offset, decoder->encoding);
    return !decoder->stuck;
}
