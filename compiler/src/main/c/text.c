/* Strings, lists of strings and digests. */
#include "launcher.h"

#include <inttypes.h>
#include <stdarg.h>

void fail(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    fputs("error: ", stderr);
    vfprintf(stderr, pattern, values);
    fputc('\n', stderr);
    va_end(values);
    _exit(1);
}

char *format(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    char *text;
    if (vasprintf(&text, pattern, values) < 0) fail("out of memory");
    va_end(values);
    return text;
}

void *resize(void *block, size_t size) {
    block = realloc(block, size);
    if (!block) fail("out of memory");
    return block;
}

void append(Text *text, const void *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 1;
        text->bytes = resize(text->bytes, text->capacity);
    }
    if (length > 0) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void append_field(Text *text, const char *field) {
    append(text, field, strlen(field) + 1);
}

void add(Words *words, const char *word) {
    words->items = resize(words->items, (words->count + 2) * sizeof *words->items);
    words->items[words->count++] = (char *)word;
    words->items[words->count] = NULL;
}

void add_all(Words *words, Words more) {
    for (size_t i = 0; i < more.count; i++) add(words, more.items[i]);
}

Words split(const char *text, const char *separators) {
    Words words = {0};
    char *rest = format("%s", text);
    for (char *word; (word = strsep(&rest, separators));) {
        if (*word) add(&words, word);
    }
    return words;
}

bool equal(const char *one, const char *other) {
    return strcmp(one, other) == 0;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) && equal(text + strlen(text) - strlen(suffix), suffix);
}

bool is_among(const char *word, const char *const *list) {
    while (*list && !equal(*list, word)) list++;
    return *list != NULL;
}

/* FNV-1a, of 128 bits. */
char *digest(Text text) {
    __extension__ typedef unsigned __int128 Hash;
    const Hash prime = (Hash)1 << 88 | 0x13b;
    Hash hash = (Hash)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d;
    for (size_t i = 0; i < text.length; i++) hash = (hash ^ (unsigned char)text.bytes[i]) * prime;
    return format("%016" PRIx64 "%016" PRIx64, (uint64_t)(hash >> 64), (uint64_t)hash);
}
