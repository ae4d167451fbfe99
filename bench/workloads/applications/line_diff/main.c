/* Version control for one file, over N commits. Each is compared with the last by Myers' algorithm,
   written as a unified diff, parsed again, and applied to the old text, which must give the new. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 31;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

#define LIST(T)                                                                                    \
    struct {                                                                                       \
        T *items;                                                                                  \
        int count, capacity;                                                                       \
    }
#define RESERVE(list, more)                                                                        \
    ((list).count + (more) > (list).capacity                                                       \
         ? (void)((list).items =                                                                   \
                      realloc((list).items, ((list).capacity = 2 * (list).capacity + (more) + 8) * \
                                                sizeof *(list).items))                             \
         : (void)0)
#define PUSH(list, ...) (RESERVE(list, 1), (list).items[(list).count++] = (__VA_ARGS__))

enum { CONTEXT = 3 };
typedef struct {
    const char *text;
    int size;
} Line;
typedef struct {
    char mark;
    Line line;
    int old, new;
} Step;
typedef LIST(char) Text;
typedef LIST(Line) Lines;
typedef LIST(int) Trace;
typedef LIST(Step) Steps;
typedef struct {
    int start;
    Lines before, after;
} Hunk;
typedef LIST(Hunk) Hunks;

static bool same(Line a, Line b) {
    return a.size == b.size && !memcmp(a.text, b.text, a.size);
}
static bool same_lines(const Line *a, const Line *b, int count) {
    for (int i = 0; i < count; i++)
        if (!same(a[i], b[i])) return false;
    return true;
}

static void add(Text *text, const char *part, int size) {
    RESERVE(*text, size + 1);
    memcpy(text->items + text->count, part, size);
    text->count += size;
}

static void add_lines(Lines *lines, const Line *part, int count) {
    if (!count) return;
    RESERVE(*lines, count);
    memcpy(lines->items + lines->count, part, count * sizeof(Line));
    lines->count += count;
}

static Lines split(Text text) {
    Lines lines = {0};
    const char *at = text.items, *end = at + text.count;
    for (const char *stop; (stop = memchr(at, '\n', end - at)); at = stop + 1)
        PUSH(lines, (Line){at, stop - at});
    PUSH(lines, (Line){at, end - at});
    return lines;
}

static Text join(Lines lines) {
    Text text = {0};
    for (int i = 0; i < lines.count; i++)
        add(&text, lines.items[i].text, lines.items[i].size), PUSH(text, '\n');
    text.count--;
    return text;
}

/* Row d of the trace holds the furthest x on each diagonal -d, -d + 2, ... d after d edits. */
static const int *row_before(Trace trace, int d) {
    return trace.items + d * (d - 1) / 2;
}
static bool removes(const int *previous, int d, int i) {
    return i > 0 && (i == d || previous[i - 1] >= previous[i]);
}

static int search(Lines old, Lines new, Trace *trace) {
    for (int d = 0;; d++) {
        RESERVE(*trace, d + 1);
        const int *previous = row_before(*trace, d);
        for (int i = 0; i <= d; i++) {
            int x = !d                        ? 0
                    : removes(previous, d, i) ? previous[i - 1] + 1
                                              : previous[i],
                y = x - (2 * i - d);
            while (x < old.count && y < new.count &&same(old.items[x], new.items[y])) x++, y++;
            if (x >= old.count && y >= new.count) return d;
            trace->items[trace->count++] = x;
        }
    }
}

static Steps compare(Lines old, Lines new) {
    Trace trace = {0};
    Steps steps = {0};
    int d = search(old, new, &trace), x = old.count, y = new.count;
    for (int i = (x - y + d) / 2;; d--) {
        const int *previous = row_before(trace, d);
        bool removed = removes(previous, d, i);
        for (int start = !d ? 0 : removed ? previous[i - 1] + 1 : previous[i]; x > start;)
            x--, y--, PUSH(steps, (Step){' ', old.items[x], x, y});
        if (!d) break;
        if (removed)
            x--, i--, PUSH(steps, (Step){'-', old.items[x], x, y});
        else
            y--, PUSH(steps, (Step){'+', new.items[y], x, y});
    }
    for (Step *a = steps.items, *b = a + steps.count - 1, held; a < b; a++, b--)
        held = *a, *a = *b, *b = held;
    free(trace.items);
    return steps;
}

static void format_hunk(Text *patch, Steps steps, int first, int last) {
    const Step *from = steps.items + (first < CONTEXT ? 0 : first - CONTEXT);
    const Step *to =
        steps.items + (last + CONTEXT >= steps.count ? steps.count : last + CONTEXT + 1);
    int before = 0, after = 0;
    for (const Step *step = from; step < to; step++)
        before += step->mark != '+', after += step->mark != '-';
    char header[64];
    add(patch, header,
        sprintf(header, "@@ -%d,%d +%d,%d @@\n", from->old + 1, before, from->new + 1, after));
    for (const Step *step = from; step < to; step++)
        PUSH(*patch, step->mark), add(patch, step->line.text, step->line.size), PUSH(*patch, '\n');
}

/* Changes that are close together share a hunk. */
static Text format(const char *name, Steps steps) {
    Text patch = {0};
    char header[64];
    add(&patch, header, sprintf(header, "--- a/%s\n+++ b/%s\n", name, name));
    int first = -1, last = -1;
    for (int at = 0; at < steps.count; at++) {
        if (steps.items[at].mark == ' ') continue;
        if (last >= 0 && at - last > 2 * CONTEXT + 1)
            format_hunk(&patch, steps, first, last), first = -1;
        if (first < 0) first = at;
        last = at;
    }
    if (first >= 0) format_hunk(&patch, steps, first, last);
    return patch;
}

static Hunks parse_patch(Text patch) {
    Lines lines = split(patch);
    Hunks hunks = {0};
    for (int i = 2; i < lines.count - 1; i++) {
        Line line = lines.items[i], rest = {line.text + 1, line.size - 1};
        if (line.size >= 4 && !memcmp(line.text, "@@ -", 4)) {
            PUSH(hunks, (Hunk){atoi(line.text + 4) - 1});
            continue;
        }
        Hunk *hunk = &hunks.items[hunks.count - 1];
        if (*line.text != '+') PUSH(hunk->before, rest);
        if (*line.text != '-') PUSH(hunk->after, rest);
    }
    free(lines.items);
    return hunks;
}

static bool apply_patch(Lines lines, Hunks hunks, Lines *patched) {
    int done = 0;
    for (int i = 0; i < hunks.count; i++) {
        const Hunk *hunk = &hunks.items[i];
        if (hunk->start + hunk->before.count > lines.count ||
            !same_lines(lines.items + hunk->start, hunk->before.items, hunk->before.count))
            return false;
        add_lines(patched, lines.items + done, hunk->start - done);
        add_lines(patched, hunk->after.items, hunk->after.count);
        done = hunk->start + hunk->before.count;
    }
    add_lines(patched, lines.items + done, lines.count - done);
    return true;
}

static Line new_line(void) {
    static const char *names[] = {"count",  "total", "index",  "buffer",
                                  "result", "limit", "offset", "node"};
    int pick = draw(10);
    const char *name = names[draw(8)];
    int amount = draw(100), size;
    char text[64];
    switch (pick) {
    case 0:
        size = *text = 0;
        break;
    case 1:
        size = sprintf(text, "}");
        break;
    case 2:
        size = sprintf(text, "    return %s;", name);
        break;
    case 3:
        size = sprintf(text, "    if (%s > %d) {", name, amount);
        break;
    case 4:
        size = sprintf(text, "int update_%s(int step%d) {", name, amount);
        break;
    default:
        size = sprintf(text, "    %s = %s + %d;", name, name, amount);
    }
    return (Line){strdup(text), size};
}

static void revise(Lines *lines) {
    for (int edits = draw(24); edits >= 0; edits--) {
        int size = lines->count, at = draw(size - 4), dropped = draw(4) + (size > 400),
            added = draw(4) + (size < 400);
        RESERVE(*lines, added);
        for (int i = 0; i < dropped; i++) free((char *)lines->items[at + i].text);
        memmove(lines->items + at + added, lines->items + at + dropped,
                (size - at - dropped) * sizeof(Line));
        for (int i = 0; i < added; i++) lines->items[at + i] = new_line();
        lines->count += added - dropped;
    }
}

static void commit(Text old, Text new, int number) {
    Lines before = split(old), after = split(new), patched = {0};
    Steps steps = compare(before, after);
    Text patch = format("main.c", steps);
    Hunks hunks = parse_patch(patch);
    if (!apply_patch(before, hunks, &patched) || patched.count != after.count ||
        !same_lines(patched.items, after.items, after.count))
        abort();
    mix(patch.count);
    if (number % 16 == 0)
        for (int i = 0; i < patch.count; i++) mix(patch.items[i]);
    for (int i = 0; i < hunks.count; i++)
        free(hunks.items[i].before.items), free(hunks.items[i].after.items);
    free(hunks.items), free(patch.items), free(steps.items), free(patched.items), free(after.items),
        free(before.items);
}

int main(void) {
    static Lines working;
    while (working.count < 400) PUSH(working, new_line());
    Text head = join(working);
    for (int commits = 1, n = getenv("N") ? atoi(getenv("N")) : 40; commits <= n; commits++) {
        revise(&working);
        Text saved = join(working);
        commit(head, saved, commits);
        free(head.items);
        head = saved;
    }
    free(head.items);
    printf("%ld\n", checksum);
}
