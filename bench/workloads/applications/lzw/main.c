/* An archiver that stores N documents. Each is compressed by LZW, with a table of phrases that
   starts afresh when it is full, packed into bytes as codes of growing width, and then read back
   and compared. A phrase is a slice of the text, and is hashed whole at each lookup. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 29;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { CLEAR = 128, TABLE_SIZE = 4096, SLOTS = 2 * TABLE_SIZE };
typedef struct {
    char *items;
    int count;
} Text;
typedef struct {
    uint16_t *items;
    int count;
} Codes;
typedef struct {
    uint8_t *items;
    int count;
} Bytes;
typedef struct {
    const char *text;
    int size, code;
} Phrase;
typedef struct {
    int bits, limit, next;
} Width;
typedef struct {
    char name[24];
    int size;
    uint32_t sum;
    Bytes bytes;
} Member;

static char alphabet[CLEAR];

static Phrase *find(Phrase *table, const char *text, int size) {
    uint32_t hash = 2166136261u;
    for (int i = 0; i < size; i++) hash = (hash ^ text[i]) * 16777619u;
    for (;; hash++) {
        Phrase *slot = &table[hash % SLOTS];
        if (!slot->size || (slot->size == size && !memcmp(slot->text, text, size))) return slot;
    }
}

static void reset(Phrase *table) {
    memset(table, 0, SLOTS * sizeof *table);
    for (int code = 0; code < CLEAR; code++)
        *find(table, alphabet + code, 1) = (Phrase){alphabet + code, 1, code};
}

static Codes compress(Text text) {
    static Phrase table[SLOTS];
    Codes codes = {malloc(2 * text.count * sizeof(uint16_t))};
    int next = CLEAR + 1, start = 0, code = 0;
    reset(table);
    for (int at = 0; at < text.count; at++) {
        Phrase *longer = find(table, text.items + start, at + 1 - start);
        if (longer->size) {
            code = longer->code;
            continue;
        }
        codes.items[codes.count++] = code;
        *longer = (Phrase){text.items + start, at + 1 - start, next++};
        start = at, code = text.items[at];
        if (next < TABLE_SIZE) continue;
        codes.items[codes.count++] = CLEAR;
        reset(table);
        next = CLEAR + 1;
    }
    if (text.count) codes.items[codes.count++] = code;
    return codes;
}

/* A new phrase is the previous one and the character after it, which lie together in the text. */
static bool expand(Codes codes, Text *text, int room) {
    static Phrase phrases[TABLE_SIZE];
    for (int code = 0; code < CLEAR; code++) phrases[code] = (Phrase){alphabet + code, 1};
    int count = CLEAR + 1, previous = 0;
    for (int i = 0; i < codes.count; i++) {
        int code = codes.items[i];
        char *end = text->items + text->count;
        if (code == CLEAR) {
            count = CLEAR + 1, previous = 0;
            continue;
        }
        if (previous) phrases[count++] = (Phrase){end - previous, previous + 1};
        if (code >= count || text->count + phrases[code].size > room) return false;
        text->count += previous = phrases[code].size;
        for (int j = 0; j < previous; j++) end[j] = phrases[code].text[j];
    }
    return true;
}

/* A code is as wide as the largest that the table could then hold. */
static const Width narrowest = {8, 256, CLEAR + 1};
static void widen(Width *width, int code) {
    if (code == CLEAR)
        *width = narrowest;
    else if (++width->next > width->limit)
        width->bits++, width->limit *= 2;
}

static Bytes pack(Codes codes) {
    Bytes bytes = {malloc(2 * codes.count + 1)};
    Width width = narrowest;
    uint32_t pending = 0;
    int held = 0;
    for (int i = 0; i < codes.count; i++) {
        pending |= codes.items[i] << held;
        for (held += width.bits; held >= 8; held -= 8)
            bytes.items[bytes.count++] = pending, pending >>= 8;
        widen(&width, codes.items[i]);
    }
    if (held) bytes.items[bytes.count++] = pending;
    return bytes;
}

static Codes unpack(Bytes bytes) {
    Codes codes = {malloc(bytes.count * sizeof(uint16_t))};
    Width width = narrowest;
    uint32_t pending = 0;
    for (int i = 0, held = 0; i < bytes.count; i++) {
        pending |= bytes.items[i] << held;
        if ((held += 8) < width.bits) continue;
        int code = codes.items[codes.count++] = pending & (width.limit - 1);
        pending >>= width.bits, held -= width.bits;
        widen(&width, code);
    }
    return codes;
}

static uint32_t adler(Bytes bytes) {
    uint32_t low = 1, high = 0;
    for (int i = 0; i < bytes.count; i++) {
        if ((low += bytes.items[i]) >= 65521) low -= 65521;
        if ((high += low) >= 65521) high -= 65521;
    }
    return high << 16 | low;
}

static Member store(int number, Text text) {
    Codes codes = compress(text);
    Member member = {.size = text.count, .bytes = pack(codes)};
    free(codes.items);
    sprintf(member.name, "document-%d", number);
    member.sum = adler(member.bytes);
    return member;
}

static bool extract(const Member *member, Text *text) {
    *text = (Text){malloc(member->size)};
    if (adler(member->bytes) != member->sum) return false;
    Codes codes = unpack(member->bytes);
    bool whole = expand(codes, text, member->size);
    free(codes.items);
    return whole;
}

static Text document(int kind, int lines) {
    static const char *words[] = {"the",    "of",     "and",     "a",        "river",   "stone",
                                  "market", "winter", "quietly", "returned", "between", "lamp"};
    static const char *levels[] = {"INFO", "INFO", "DEBUG", "WARN"};
    char *text = malloc(80 * lines), *end = text;
    for (int line = 1; line <= lines; line++) {
        const char *one = words[draw(12)], *other = words[draw(12)];
        int amount = draw(1000), level = draw(4);
        if (kind == 0)
            end += sprintf(end, "Then %s %s came to %s, and so did %s. ", one, other, one, other);
        if (kind == 1)
            end += sprintf(end, "12:00:%d %s /%s/%s took %d ms\n", line, levels[level], one, other,
                           amount);
        if (kind == 2) end += sprintf(end, "%d,%s,%s,%d,,,0\n", line, one, other, amount);
    }
    return (Text){text, end - text};
}

int main(void) {
    for (int code = 0; code < CLEAR; code++) alphabet[code] = code;
    for (int stored = 1, n = getenv("N") ? atoi(getenv("N")) : 4; stored <= n; stored++) {
        int kind = draw(3);
        Text text = document(kind, 100 + draw(900)), extracted;
        Member member = store(stored, text);
        if (!extract(&member, &extracted) || extracted.count != text.count ||
            memcmp(extracted.items, text.items, text.count))
            abort();
        mix((long)member.size + member.bytes.count + member.sum);
        free(text.items), free(extracted.items), free(member.bytes.items);
    }
    printf("%ld\n", checksum);
}
