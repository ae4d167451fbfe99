/* libcrypto has only the standard alphabet, so two digits are swapped on the way. */
#include "base64url.h"

#include "../support/ascii.h"

#include <openssl/evp.h>

void code_rt_append_base64url(CodeRtBuffer *out, const void *bytes, size_t size) {
    char *text = code_rt_buffer_reserve(out, (size + 2) / 3 * 4 + 1);
    EVP_EncodeBlock((unsigned char *)text, bytes, (int)size);
    size_t digits = (4 * size + 2) / 3;
    for (size_t i = 0; i < digits; i++)
        text[i] = text[i] == '+' ? '-' : text[i] == '/' ? '_' : text[i];
    out->size += digits;
}

bool code_rt_read_base64url(CodeRtBuffer *out, CodeRtBytes text) {
    if (text.size > CODE_RT_MOST_BASE64 || text.size % 4 == 1) return false;
    /* The digits are padded with zeros, and decoded to the room in front of them. */
    size_t padded = (text.size + 3) / 4 * 4, room = padded / 4 * 3, size = text.size * 3 / 4;
    unsigned char *bytes = (unsigned char *)code_rt_buffer_reserve(out, room + padded);
    unsigned char *digits = bytes + room;
    bool foreign = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        foreign |= !code_rt_is_alphanumeric(c) & (c != '-') & (c != '_');
        digits[i] = (unsigned char)(c == '-' ? '+' : c == '_' ? '/' : c);
    }
    memset(digits + text.size, 'A', padded - text.size);
    if (foreign || EVP_DecodeBlock(bytes, digits, (int)padded) < 0) return false;
    if (size < room && bytes[size] != 0) return false; /* the last digit has bits to spare */
    out->size += size;
    return true;
}
