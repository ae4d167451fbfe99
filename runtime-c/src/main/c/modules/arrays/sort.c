/* Each key becomes a 64-bit rank that orders as it does, so that sorting compares words. Numbers
 * fit their ranks entirely, and many of them are sorted by radix. A String's rank holds only its
 * first bytes, so Strings are merged, and compared in full when their ranks tie. */
#include "sort.h"

#include "../support/sequences.h"

#include <stdlib.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    DIGITS = (64 + DIGIT_BITS - 1) / DIGIT_BITS,
    LEAST_FOR_RADIX = 512, /* below this, clearing the counts costs more than merging */
    MOST_FOR_INSERTION = 12
};

typedef struct __attribute__((packed, aligned(4))) Entry {
    uint64_t rank;
    uint32_t position;
} Entry;

typedef struct Ties {
    const CodeRtValue *strings; /* NULL when equal ranks mean equal keys */
    int direction;
} Ties;

static uint64_t rank_of_number(double number) {
    const uint64_t sign = UINT64_C(1) << 63, bits = code_rt_bits(number);
    return bits & sign ? sign - (bits & ~sign) : sign + bits; /* the two zeros agree */
}

static uint64_t rank_of_string(CodeRtValue string, size_t skipped) {
    char spare[8];
    CodeRtBytes bytes = code_rt_bytes(string, spare);
    uint64_t rank = 0;
    for (size_t i = skipped; i < skipped + sizeof rank; i++)
        rank = rank << 8 | (i < bytes.size ? (unsigned char)bytes.data[i] : 0);
    return rank;
}

/* How many leading bytes all the Strings have in common, and a rank would waste. */
static size_t common_prefix(const CodeRtValue *strings, size_t count) {
    char first_spare[8], spare[8];
    CodeRtBytes first = code_rt_bytes(strings[0], first_spare);
    size_t common = first.size;
    for (size_t i = 1; i < count && common > 0; i++) {
        CodeRtBytes other = code_rt_bytes(strings[i], spare);
        size_t same = 0;
        while (same < common && same < other.size && first.data[same] == other.data[same]) same++;
        common = same;
    }
    return common;
}

CODE_RT_INLINE bool precedes(Entry a, Entry b, Ties ties) {
    if (a.rank != b.rank || !ties.strings) return a.rank < b.rank;
    int order = code_rt_compare_strings(ties.strings[a.position], ties.strings[b.position]);
    return order * ties.direction < 0;
}

static void insertion_sort(Entry *entries, size_t count, Ties ties) {
    for (size_t i = 1; i < count; i++) {
        Entry moving = entries[i];
        size_t to = i;
        for (; to > 0 && precedes(moving, entries[to - 1], ties); to--)
            entries[to] = entries[to - 1];
        entries[to] = moving;
    }
}

static void merge_sort(Entry *entries, Entry *scratch, size_t count, Ties ties) {
    if (count <= MOST_FOR_INSERTION) {
        insertion_sort(entries, count, ties);
        return;
    }
    size_t half = count / 2;
    merge_sort(entries, scratch, half, ties);
    merge_sort(entries + half, scratch, count - half, ties);
    if (!precedes(entries[half], entries[half - 1], ties)) return;

    memcpy(scratch, entries, half * sizeof *entries);
    const Entry *left = scratch, *right = entries + half;
    Entry *to = entries;
    while (left < scratch + half && right < entries + count) {
        bool right_first = precedes(*right, *left, ties);
        *to++ = *(right_first ? right : left);
        right += right_first;
        left += !right_first;
    }
    memcpy(to, left, (size_t)(scratch + half - left) * sizeof *entries);
}

static size_t digit_of(uint64_t rank, int digit) {
    return rank >> digit * DIGIT_BITS & (DIGIT_VALUES - 1);
}

/* Least significant digit first. It returns whichever of the two lists ends up sorted. */
static Entry *radix_sort(Entry *from, Entry *to, size_t count) {
    uint32_t(*starts)[DIGIT_VALUES] = code_rt_calloc(DIGITS, sizeof *starts);
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++) starts[digit][digit_of(from[i].rank, digit)]++;

    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        if (start[digit_of(from[0].rank, digit)] == count) continue;
        for (uint32_t value = 0, total = 0; value < DIGIT_VALUES; value++) {
            uint32_t occurrences = start[value];
            start[value] = total;
            total += occurrences;
        }
        for (size_t i = 0; i < count; i++) to[start[digit_of(from[i].rank, digit)]++] = from[i];
        Entry *emptied = from;
        from = to;
        to = emptied;
    }
    free(starts);
    return from;
}

static bool is_sorted(const Entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (entries[i].rank < entries[i - 1].rank) return false;
    return true;
}

void code_rt_sort_positions(const CodeRtArray *keys, bool descending, uint32_t *positions) {
    size_t count = keys->length;
    if (count == 0) return;
    bool textual = code_rt_is_string(code_rt_element_borrow(keys, 0));
    Ties ties = {textual ? keys->items : NULL, descending ? -1 : 1};
    size_t skipped = textual ? common_prefix(keys->items, count) : 0;

    Entry *entries = code_rt_realloc(NULL, 2 * count * sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t rank;
        if (keys->layout == CODE_RT_LAYOUT_INT32) {
            rank = (uint64_t)((int64_t)((const int32_t *)keys->items)[i] - INT32_MIN);
        } else {
            CodeRtValue key = code_rt_element_borrow(keys, i);
            rank = textual ? rank_of_string(key, skipped) : rank_of_number(code_rt_as_number(key));
        }
        entries[i] = (Entry){descending ? ~rank : rank, i};
    }

    Entry *sorted = entries;
    if (textual || count < LEAST_FOR_RADIX) {
        merge_sort(entries, entries + count, count, ties);
    } else if (!is_sorted(entries, count)) {
        sorted = radix_sort(entries, entries + count, count);
    }
    for (size_t i = 0; i < count; i++) positions[i] = sorted[i].position;
    free(entries);
}
