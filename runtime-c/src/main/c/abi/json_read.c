/* code_json_read: strict JSON, to any depth. Finished values wait on a stack, a key before each of
 * an object's values, until their container closes. Repeated keys are kept. */
#include "base.h"

#include <math.h>
#include <stdio.h>

typedef struct CodeAbiReader {
    const char *at, *end;
    char *scratch; /* has room for any one string or number in the text */
    CodeValue *stack;
    size_t size, capacity;
    /* Where the innermost open container is, or -1. Its `len` says where the next one out is. */
    long long open;
} CodeAbiReader;

static inline CodeValue *code_abi_push(CodeAbiReader *reader, CodeTag tag) {
    if (reader->size == reader->capacity) {
        reader->capacity = reader->capacity ? 2 * reader->capacity : 16;
        reader->stack =
            code_abi_checked(realloc(reader->stack, reader->capacity * sizeof *reader->stack));
    }
    CodeValue *v = &reader->stack[reader->size++];
    code_abi_reset(v, tag);
    return v;
}

static inline bool code_abi_accept(CodeAbiReader *reader, const char *word) {
    size_t size = strlen(word);
    if ((size_t)(reader->end - reader->at) < size || memcmp(reader->at, word, size)) return false;
    reader->at += size;
    return true;
}

static inline bool code_abi_at_one_of(const CodeAbiReader *reader, const char *characters) {
    return reader->at < reader->end && *reader->at && strchr(characters, *reader->at);
}

static inline void code_abi_skip_blanks(CodeAbiReader *reader) {
    while (code_abi_at_one_of(reader, " \t\r\n")) reader->at++;
}

static inline bool code_abi_token(CodeAbiReader *reader, const char *word) {
    code_abi_skip_blanks(reader);
    return code_abi_accept(reader, word);
}

/* Copies a run of digits to *out, and returns how many there were. */
static inline long long code_abi_read_digits(CodeAbiReader *reader, char **out) {
    const char *start = reader->at;
    while (reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9')
        *(*out)++ = *reader->at++;
    return reader->at - start;
}

/* strtod is given the digits without their point, which a locale might spell differently. */
static inline bool code_abi_read_number(CodeAbiReader *reader) {
    char *out = reader->scratch;
    if (code_abi_accept(reader, "-")) *out++ = '-';
    const char *first = out;
    long long whole = code_abi_read_digits(reader, &out), fraction = 0, exponent = 0;
    if (whole == 0 || (whole > 1 && *first == '0')) return false;
    if (code_abi_accept(reader, ".") && !(fraction = code_abi_read_digits(reader, &out)))
        return false;
    if (code_abi_accept(reader, "e") || code_abi_accept(reader, "E")) {
        bool negative = !code_abi_accept(reader, "+") && code_abi_accept(reader, "-");
        char *end = out;
        if (!code_abi_read_digits(reader, &end)) return false;
        for (const char *digit = out; digit < end && exponent < INT64_MAX / 100; digit++)
            exponent = exponent * 10 + (*digit - '0');
        if (negative) exponent = -exponent;
    }
    snprintf(out, 24, "e%lld", exponent - fraction);
    double n = strtod(reader->scratch, NULL);
    code_abi_push(reader, CODE_NUMBER)->number = n;
    return isfinite(n);
}

/* The four digits after a \u, or -1. */
static inline long code_abi_read_hex(CodeAbiReader *reader) {
    char digits[5] = "";
    for (int i = 0; i < 4; i++) {
        if (!code_abi_at_one_of(reader, "0123456789abcdefABCDEF")) return -1;
        digits[i] = *reader->at++;
    }
    return strtol(digits, NULL, 16);
}

/* The character that an escape stands for, or -1. Half a surrogate pair is none, and nor is U+0000,
 * which would cut the text short. */
static inline long code_abi_read_escape(CodeAbiReader *reader) {
    static const char letters[] = "\"\\/ntrbf", meanings[] = "\"\\/\n\t\r\b\f";
    if (code_abi_at_one_of(reader, letters))
        return meanings[strchr(letters, *reader->at++) - letters];
    long c = code_abi_accept(reader, "u") ? code_abi_read_hex(reader) : -1;
    if (c < 0xd800 || c > 0xdfff) return c ? c : -1;
    long low = c < 0xdc00 && code_abi_accept(reader, "\\u") ? code_abi_read_hex(reader) : -1;
    return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + (c - 0xd800) * 0x400 + (low - 0xdc00) : -1;
}

static inline char *code_abi_put_utf8(char *out, long c) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *out++ = (char)(leads[more] | c >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (c >> 6 * more & 0x3f));
    return out;
}

/* The opening quote has been read. */
static inline bool code_abi_read_string(CodeAbiReader *reader) {
    char *out = reader->scratch;
    for (;;) {
        if (reader->at == reader->end || (unsigned char)*reader->at < ' ') return false;
        char c = *reader->at++;
        if (c == '"') break;
        if (c != '\\') {
            *out++ = c;
            continue;
        }
        long escaped = code_abi_read_escape(reader);
        if (escaped < 0) return false;
        out = code_abi_put_utf8(out, escaped);
    }
    *out = '\0';
    code_str_owned(code_abi_push(reader, CODE_NULL), reader->scratch);
    return true;
}

/* Reads a scalar, or opens a container. */
static inline bool code_abi_read_one(CodeAbiReader *reader) {
    if (code_abi_token(reader, "\"")) return code_abi_read_string(reader);
    if (code_abi_at_one_of(reader, "[{")) {
        code_abi_push(reader, *reader->at++ == '[' ? CODE_ARRAY : CODE_OBJECT)->len = reader->open;
        reader->open = (long long)reader->size - 1;
    } else if (code_abi_accept(reader, "null")) {
        code_abi_push(reader, CODE_NULL);
    } else if (code_abi_accept(reader, "true")) {
        code_abi_push(reader, CODE_BOOL)->boolean = 1;
    } else if (code_abi_accept(reader, "false")) {
        code_abi_push(reader, CODE_BOOL);
    } else {
        return code_abi_read_number(reader);
    }
    return true;
}

/* Replaces the innermost open container and its parts by the finished value. */
static inline void code_abi_close(CodeAbiReader *reader) {
    CodeValue *container = &reader->stack[reader->open], *parts = container + 1;
    long long count = (long long)reader->size - reader->open - 1;
    reader->size = (size_t)reader->open + 1;
    reader->open = container->len;
    if (container->tag == CODE_ARRAY) {
        code_abi_new_array(container, count);
        for (long long i = 0; i < count; i++) *code_slot_at(container->items, i) = parts[i];
        return;
    }
    const char **keys = code_abi_checked(malloc((size_t)(count / 2 + 1) * sizeof *keys));
    for (long long i = 0; i < count / 2; i++) keys[i] = parts[2 * i].str;
    code_abi_new_object(container, keys, count / 2, false);
    free(keys);
    for (long long i = 0; i < count / 2; i++) {
        code_release(&parts[2 * i]);
        *code_slot_at(container->items, i) = parts[2 * i + 1];
    }
}

static inline bool code_abi_read_all(CodeAbiReader *reader) {
    if (!code_abi_read_one(reader)) return false;
    while (reader->open >= 0) {
        bool is_object = reader->stack[reader->open].tag == CODE_OBJECT;
        if (code_abi_token(reader, is_object ? "}" : "]")) {
            code_abi_close(reader);
            continue;
        }
        if (reader->size > (size_t)reader->open + 1 && !code_abi_token(reader, ",")) return false;
        if (is_object && !(code_abi_token(reader, "\"") && code_abi_read_string(reader) &&
                           code_abi_token(reader, ":")))
            return false;
        if (!code_abi_read_one(reader)) return false;
    }
    code_abi_skip_blanks(reader);
    return reader->at == reader->end;
}

CODE_ABI_API int code_json_read(const char *text, long long len, CodeValue *out) {
    if (!text || len <= 0) return 0;
    CodeAbiReader reader = {.at = text, .end = text + len, .open = -1};
    reader.scratch = code_abi_checked(malloc((size_t)len + 24));
    code_abi_accept(&reader, "\xef\xbb\xbf");
    bool valid = code_abi_read_all(&reader);
    if (valid) code_move(out, reader.stack);
    while (reader.size > 0) code_release(&reader.stack[--reader.size]);
    free(reader.stack);
    free(reader.scratch);
    return valid;
}
