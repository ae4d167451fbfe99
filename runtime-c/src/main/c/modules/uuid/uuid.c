/* The `uuid` module. */
#define _GNU_SOURCE
#define CODE_RT_MODULE uuid
#define CODE_RT_CONTRACT "../uuid/uuid.def"
#include "../framework/contract.h"

#include "../../core/clock.h"
#include "../support/ascii.h"

#include <errno.h>
#include <unistd.h>

enum { BARE_SIZE = 32, HYPHENATED_SIZE = 36 };

typedef struct Uuid {
    uint64_t half[2]; /* the first is the more significant */
} Uuid;

static bool follows_hyphen(int digit) {
    return digit == 8 || digit == 12 || digit == 16 || digit == 20;
}

static CodeRtValue spell(Uuid id) {
    char text[HYPHENATED_SIZE], *out = text;
    for (int digit = 0; digit < BARE_SIZE; digit++) {
        if (follows_hyphen(digit)) *out++ = '-';
        *out++ = "0123456789abcdef"[id.half[digit / 16] >> (60 - digit % 16 * 4) & 15];
    }
    return code_rt_string(text, sizeof text);
}

/* Milliseconds with twelve bits of fraction, moved on if the clock has not. The last one belongs to
 * the program and not to a link, because ids increase across all of them. */
static uint64_t next_stamp(void) {
    static uint64_t last;
    uint64_t now = (uint64_t)code_rt_nanoseconds(CLOCK_REALTIME);
    uint64_t stamp = now / 1000000 << 12 | (now % 1000000 << 12) / 1000000;
    return last = stamp > last ? stamp : last + 1;
}

HANDLE(V7) {
    uint64_t random;
    if (code_rt_entropy(&random, sizeof random))
        return code_rt_fail("the system gave no random bytes: %s", strerror(errno));
    uint64_t stamp = next_stamp(), version = 7, variant = 2;
    return spell(
        (Uuid){{stamp >> 12 << 16 | version << 12 | (stamp & 0xfff), variant << 62 | random >> 2}});
}

static bool read_digits(const char *text, bool hyphenated, Uuid *id) {
    for (int digit = 0; digit < BARE_SIZE; digit++) {
        if (hyphenated && follows_hyphen(digit) && *text++ != '-') return false;
        int value = code_rt_hex_digit(*text++);
        if (value < 0) return false;
        id->half[digit / 16] = id->half[digit / 16] << 4 | (uint64_t)value;
    }
    return true;
}

static bool read_uuid(const char *text, size_t size, Uuid *id) {
    static const char urn[] = "urn:uuid:";
    if (size == BARE_SIZE || size == HYPHENATED_SIZE)
        return read_digits(text, size == HYPHENATED_SIZE, id);
    if (size == HYPHENATED_SIZE + 2)
        return text[0] == '{' && text[size - 1] == '}' && read_digits(text + 1, true, id);
    return size == strlen(urn) + HYPHENATED_SIZE &&
           code_rt_spells_in_any_case((CodeRtBytes){text, strlen(urn)}, urn) &&
           read_digits(text + strlen(urn), true, id);
}

HANDLE(Parse) {
    Uuid id = {{0, 0}};
    if (!read_uuid(in->value.data, in->value.size, &id))
        return code_rt_fail("'value' must be 32 hexadecimal digits, bare or grouped 8-4-4-4-12");
    uint64_t version = id.half[0] >> 12 & 15;
    return REPLY(spell(id), code_rt_number((double)version),
                 version == 7 ? code_rt_number((double)(id.half[0] >> 16)) : CODE_RT_NULL);
}

DEFINE_MODULE();
