/* Finding the items of a pattern for which runs.h holds. PCRE2 has split the pattern into items
 * already, by putting a callout before each. An item qualifies if it repeats one character without
 * limit, and what follows it depends on nothing but where it stopped: it is in no repeated, atomic
 * or assertion group, and the pattern has no reference, condition, recursion or verb. */
#define _GNU_SOURCE
#include "runs.h"

#include "../support/ascii.h"

enum { DEEPEST = 16 };

typedef struct Marking {
    CodeRtBytes pattern;
    size_t next; /* past the last item seen; a group with a count is compiled more than once */
    struct {
        size_t start, end;
    } repeats[CODE_RT_MOST_REPEATS];
    size_t count;
    struct {
        size_t repeats_before;
        bool plain;
    } groups[DEEPEST];
    size_t depth;
} Marking;

/* The end of the item's first part if that matches one character, or else NULL. */
static const char *past_character(const char *item, const char *end) {
    if (item[0] == '[') {
        const char *first = memchr(item, ']', (size_t)(end - item));
        if (!first || memchr(first, '#', (size_t)(end - first))) return NULL; /* maybe a comment */
        return (const char *)memrchr(item, ']', (size_t)(end - item)) + 1;
    }
    if (item[0] != '\\') return item + code_rt_utf8_offset(item, (size_t)(end - item), 1);
    if (item[1] == 'p' || item[1] == 'P') {
        const char *close = memchr(item, '}', (size_t)(end - item));
        return item[2] != '{' ? item + 3 : close ? close + 1 : NULL;
    }
    bool is_one = !code_rt_is_alphanumeric(item[1]) || strchr("wWdDsShHvVNnrt", item[1]);
    return is_one ? item + 2 : NULL;
}

/* Whether the text is all of `*`, `+` or `{n,}`, in any of its three moods. */
static bool is_unlimited(CodeRtBytes count) {
    if (count.size > 1 && memchr("?+", count.data[count.size - 1], 2)) count.size--;
    if (count.size == 1) return count.data[0] == '*' || count.data[0] == '+';
    return count.size > 3 && count.data[0] == '{' &&
           strspn(count.data + 1, "0123456789") == count.size - 3 &&
           memcmp(count.data + count.size - 2, ",}", 2) == 0;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* It returns false for anything that it does not know. */
static bool read_opening(Marking *m, const char *item) {
    const char *after_flags = item[1] == '?' ? item + 2 + strspn(item + 2, "imnsxJU^-") : item;
    if (*after_flags == ')') return true; /* options, and no group */
    bool hides = starts_with(item, "(?=") || starts_with(item, "(?!") || starts_with(item, "(?>") ||
                 starts_with(item, "(?<=") || starts_with(item, "(?<!") ||
                 starts_with(item, "(?<*");
    bool plain = !hides && (item[1] != '?' || *after_flags == ':' || starts_with(item, "(?<") ||
                            starts_with(item, "(?P<"));
    if ((!plain && !hides) || m->depth == DEEPEST) return false;
    m->groups[m->depth].repeats_before = m->count;
    m->groups[m->depth++].plain = plain;
    return true;
}

static bool read_closing(Marking *m, CodeRtBytes count) {
    if (m->depth == 0) return false;
    bool once = count.size == 0 || code_rt_spells(count.data, count.size, "?");
    if (!m->groups[--m->depth].plain || !once) m->count = m->groups[m->depth].repeats_before;
    return true;
}

/* It returns 0 to go on. */
static int read_item(pcre2_callout_enumerate_block *callout, void *state) {
    Marking *m = state;
    size_t start = callout->pattern_position;
    if (start < m->next || start >= m->pattern.size || callout->next_item_length == 0) return 0;
    m->next = start + callout->next_item_length;
    const char *item = m->pattern.data + start, *end = m->pattern.data + m->next;
    if (item[0] == '(') return !read_opening(m, item);
    if (item[0] == ')')
        return !read_closing(m, code_rt_trimmed(item + 1, (size_t)(end - item - 1)));
    const char *count = past_character(item, end);
    if (count && count < end && is_unlimited(code_rt_trimmed(count, (size_t)(end - count))) &&
        m->count < CODE_RT_MOST_REPEATS) {
        m->repeats[m->count].start = start;
        m->repeats[m->count++].end = m->next;
    }
    return 0;
}

static bool is_plain_pattern(const pcre2_code *code, CodeRtBytes pattern) {
    static const char *const troubles[] = {"(*", "(?#", "(?C", "\\Q", "\\E", "\\g"};
    for (size_t i = 0; i < sizeof troubles / sizeof *troubles; i++)
        if (memmem(pattern.data, pattern.size, troubles[i], strlen(troubles[i]))) return false;
    uint32_t references;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &references);
    return references == 0;
}

CodeRtRunMark *code_rt_mark_runs(const pcre2_code *code, CodeRtBytes pattern) {
    CodeRtRunMark *marks = code_rt_calloc(pattern.size + 1, sizeof *marks);
    Marking m = {.pattern = pattern};
    if (!is_plain_pattern(code, pattern) || pcre2_callout_enumerate(code, read_item, &m) != 0 ||
        m.depth > 0)
        return marks;
    for (size_t i = 0; i < m.count; i++)
        marks[m.repeats[i].start].starts = marks[m.repeats[i].end].ends = (uint8_t)(i + 1);
    return marks;
}
