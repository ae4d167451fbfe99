/* The `bytes` module. */
#define CODE_RT_MODULE bytes
#define CODE_RT_CONTRACT "../bytes/bytes.def"
#include "../framework/contract.h"

#include "../support/ascii.h"
#include "../support/decoder.h"

static const char base64_digits[2][65] = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"};

/* One more than the value of each digit of both alphabets, and 0 for any other byte. */
/* clang-format off */
static const uint8_t base64_values[256] = {
    ['A'] =  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13,
            14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    ['a'] = 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39,
            40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52,
    ['0'] = 53, 54, 55, 56, 57, 58, 59, 60, 61, 62,
    ['+'] = 63, ['-'] = 63, ['/'] = 64, ['_'] = 64};

/* The same for hexadecimal. */
static const uint8_t hex_values[256] = {
    ['0'] =  1,  2,  3,  4,  5,  6,  7,  8,  9, 10,
    ['A'] = 11, 12, 13, 14, 15, 16,
    ['a'] = 11, 12, 13, 14, 15, 16};
/* clang-format on */

HANDLE(FromText) {
    return code_rt_byte_array(in->value.data, in->value.size);
}

HANDLE(ToText) {
    CodeRtBytes rest = {in->value.data, in->value.size};
    if (strcmp(in->encoding.data, "utf-8") == 0 && code_rt_is_utf8(rest.data, rest.size))
        return code_rt_string(rest.data, rest.size);

    CodeRtDecoder *decoder = code_rt_decoder_open(in->encoding.data);
    if (!decoder) return CODE_RT_FAILED;
    CodeRtBuffer text = {0};
    code_rt_decode(decoder, rest, &text);
    code_rt_decode_end(decoder, &text);
    CodeRtValue result =
        code_rt_decoder_check(decoder) ? code_rt_buffer_finish(&text) : CODE_RT_FAILED;
    code_rt_buffer_discard(&text);
    code_rt_decoder_close(decoder);
    return result;
}

CODE_RT_INLINE void spell_group(char *to, uint32_t group, const char *digits) {
    char spelt[] = {digits[group >> 18], digits[group >> 12 & 63], digits[group >> 6 & 63],
                    digits[group & 63]};
    memcpy(to, spelt, sizeof spelt);
}

HANDLE(ToBase64) {
    const uint8_t *from = (const uint8_t *)in->value.data;
    const char *digits = base64_digits[in->url];
    size_t left = in->value.size, room = (left + 2) / 3 * 4;
    if (room > CODE_RT_MAX_STRING) return code_rt_fail_too_long();
    CodeRtBuffer text = {0};
    char *to = code_rt_buffer_reserve(&text, room);
    for (; left >= 3; left -= 3, from += 3, to += 4)
        spell_group(to, (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]), digits);
    if (left > 0) {
        spell_group(to, (uint32_t)(from[0] << 16 | (left == 2 ? from[1] << 8 : 0)), digits);
        memset(to + left + 1, '=', 3 - left);
        to += in->url ? left + 1 : 4;
    }
    code_rt_buffer_commit(&text, to);
    return code_rt_buffer_finish(&text);
}

/* All that comes before the offset is ASCII, so it counts characters too. */
static CodeRtValue refuse_text(CodeRtBuffer *partial, const char *form, size_t offset,
                               size_t size) {
    code_rt_buffer_discard(partial);
    return code_rt_fail("'value' %s %s at offset %zu",
                        offset < size ? "is not" : "is cut short: there is no more", form, offset);
}

/* Decodes groups of four digits from `at`, for as long as there is nothing else. */
static size_t read_whole_groups(const uint8_t *text, size_t at, size_t size, CodeRtBuffer *bytes) {
    char *to = bytes->data + bytes->size;
    for (; size - at >= 4; at += 4, to += 3) {
        uint32_t a = base64_values[text[at]] - 1u, b = base64_values[text[at + 1]] - 1u;
        uint32_t c = base64_values[text[at + 2]] - 1u, d = base64_values[text[at + 3]] - 1u;
        if ((a | b | c | d) > 63) break;
        uint32_t group = __builtin_bswap32(a << 26 | b << 20 | c << 14 | d << 8);
        memcpy(to, &group, sizeof group);
    }
    code_rt_buffer_commit(bytes, to);
    return at;
}

HANDLE(FromBase64) {
    const uint8_t *text = (const uint8_t *)in->value.data;
    size_t size = in->value.size;
    CodeRtBuffer bytes = {0};
    code_rt_buffer_reserve(&bytes, size / 4 * 3 + 4);
    uint32_t bits = 0;
    unsigned digits = 0, padding = 0; /* in this group */
    for (size_t at = 0; at < size; at++) {
        if (digits == 0 && (at = read_whole_groups(text, at, size, &bytes)) == size) break;
        unsigned value = base64_values[text[at]];
        if (value && !padding) {
            bits = bits << 6 | (value - 1);
            if (digits > 0) bytes.data[bytes.size++] = (char)(bits >> (6 - 2 * digits));
            digits = (digits + 1) % 4;
        } else if (text[at] == '=' && digits >= 2 && digits + padding < 4) {
            padding++;
        } else if (text[at] != '\r' && text[at] != '\n') {
            return refuse_text(&bytes, "base 64", at, size);
        }
    }
    if (digits == 1 || (padding && digits + padding < 4))
        return refuse_text(&bytes, "base 64", size, size);
    return code_rt_buffer_finish_bytes(&bytes);
}

HANDLE(ToHex) {
    const uint8_t *from = (const uint8_t *)in->value.data;
    size_t size = in->value.size;
    if (2 * size > CODE_RT_MAX_STRING) return code_rt_fail_too_long();
    CodeRtBuffer text = {0};
    code_rt_write_hex(code_rt_buffer_reserve(&text, 2 * size), from, size);
    text.size = 2 * size;
    return code_rt_buffer_finish(&text);
}

HANDLE(FromHex) {
    const uint8_t *text = (const uint8_t *)in->value.data;
    size_t size = in->value.size;
    CodeRtBuffer bytes = {0};
    char *to = code_rt_buffer_reserve(&bytes, size / 2);
    /* The NUL after the text is no digit, so it ends an odd number of them. */
    for (size_t at = 0; at < size; at += 2) {
        uint32_t high = hex_values[text[at]] - 1u, low = hex_values[text[at + 1]] - 1u;
        if ((high | low) > 15) return refuse_text(&bytes, "hexadecimal", at + (high <= 15), size);
        *to++ = (char)(high << 4 | low);
    }
    code_rt_buffer_commit(&bytes, to);
    return code_rt_buffer_finish_bytes(&bytes);
}

DEFINE_MODULE();
