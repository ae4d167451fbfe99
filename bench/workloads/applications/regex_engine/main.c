/* Compiles small patterns to NFAs, and searches N generated log lines with each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(a) (int)(sizeof a / sizeof *a)
#define PICK(a) a[roll(COUNT(a))]
enum { BATCH = 50, MAX_STATES = 64, SLOTS = 2048 };
typedef enum {
    LITERAL,
    ONE_OF,
    ANYTHING,
    LINE_START,
    LINE_END,
    FORK,
    ACCEPT,
    EMPTY,
    BOTH,
    EITHER,
    REPEAT
} Kind;
typedef struct {
    unsigned char bits[16];
    int negated;
} Set;
typedef struct Node {
    Kind kind;
    char ch;
    Set set;
    struct Node *first, *second;
} Node;
typedef struct {
    Kind kind;
    char ch;
    Set set;
    int next, other;
} State;
typedef struct {
    State states[MAX_STATES];
    int count, start;
    char pattern[48];
} Machine;

static const char *fixed_patterns[] = {"^(GET|POST) /api/",        "\\d+\\.\\d+\\.\\d+",
                                       "[aeiou][aeiou]+[^aeiou ]", "(user|order)s?/\\d\\d?\\d? ",
                                       " [45]0\\d .*ms$",          "(a|b|c)*(ar|er)+t"};
static const char *methods[] = {"GET", "POST", "PUT", "DELETE", "GET"};
static const char *words[] = {"api",   "users",  "order",  "cart",  "search",
                              "queue", "static", "health", "alert", "book"};
static const char *codes[] = {"200", "200", "201", "302", "404", "500"};
static long seed = 31337, checksum;

static int roll(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static void mix(long amount) {
    checksum = (checksum * 31 + amount) % 1000000007;
}

static const char *source;
static Node nodes[160];
static int nnodes;

static Node *node(Kind kind, char ch, Node *first, Node *second) {
    nodes[nnodes] = (Node){.kind = kind, .ch = ch, .first = first, .second = second};
    return &nodes[nnodes++];
}

static void include(Set *s, char ch) {
    s->bits[ch >> 3] |= 1 << (ch & 7);
}
static Node *parse_choice(void);

static Node *parse_atom(void) {
    char ch = *source++;
    Node *n;
    switch (ch) {
    case '(':
        n = parse_choice();
        source++;
        return n;
    case '.':
        return node(ANYTHING, 0, NULL, NULL);
    case '^':
        return node(LINE_START, 0, NULL, NULL);
    case '$':
        return node(LINE_END, 0, NULL, NULL);
    case '[':
        n = node(ONE_OF, 0, NULL, NULL);
        if (*source == '^') n->set.negated = 1, source++;
        while ((ch = *source++) != ']') include(&n->set, ch);
        return n;
    case '\\':
        if ((ch = *source++) != 'd') break;
        n = node(ONE_OF, 0, NULL, NULL);
        for (ch = '0'; ch <= '9'; ch++) include(&n->set, ch);
        return n;
    }
    return node(LITERAL, ch, NULL, NULL);
}

static Node *parse_sequence(void) {
    Node *sequence = node(EMPTY, 0, NULL, NULL);
    while (*source && *source != '|' && *source != ')') {
        Node *n = parse_atom();
        if (*source == '*' || *source == '+' || *source == '?')
            n = node(REPEAT, *source++, n, NULL);
        sequence = node(BOTH, 0, sequence, n);
    }
    return sequence;
}

static Node *parse_choice(void) {
    Node *left = parse_sequence();
    if (*source != '|') return left;
    source++;
    return node(EITHER, 0, left, parse_choice());
}

static int add_state(Machine *m, State s) {
    m->states[m->count] = s;
    return m->count++;
}

static int build(Machine *m, const Node *n, int next) {
    switch (n->kind) {
    case EMPTY:
        return next;
    case BOTH:
        return build(m, n->first, build(m, n->second, next));
    case EITHER: {
        int left = build(m, n->first, next), right = build(m, n->second, next);
        return add_state(m, (State){.kind = FORK, .next = left, .other = right});
    }
    case REPEAT: {
        int fork = add_state(m, (State){.kind = FORK, .other = next});
        int body = build(m, n->first, n->ch == '?' ? next : fork);
        m->states[fork].next = body;
        return n->ch == '+' ? body : fork;
    }
    default:
        return add_state(m, (State){n->kind, n->ch, n->set, next, 0});
    }
}

static void compile(Machine *m) {
    source = m->pattern;
    nnodes = m->count = 0;
    int accept = add_state(m, (State){.kind = ACCEPT});
    m->start = build(m, parse_choice(), accept);
}

/* Fills `waiting` and returns its size, or -1 if the machine accepts. */
static int closure(const Machine *m, int *todo, int ntodo, int at_start, int at_end, int *waiting) {
    int seen[MAX_STATES], nseen = 0, count = 0;
    while (ntodo) {
        int id = todo[--ntodo], i = 0;
        while (i < nseen && seen[i] != id) i++;
        if (i < nseen) continue;
        seen[nseen++] = id;
        const State *s = &m->states[id];
        switch (s->kind) {
        case ACCEPT:
            return -1;
        case FORK:
            todo[ntodo++] = s->other, todo[ntodo++] = s->next;
            break;
        case LINE_START:
            if (at_start) todo[ntodo++] = s->next;
            break;
        case LINE_END:
            if (at_end) todo[ntodo++] = s->next;
            break;
        default:
            waiting[count++] = id;
        }
    }
    return count;
}

/* Returns where the earliest match ends, or -1. */
static int search(const Machine *m, const char *line) {
    int moved[2 * MAX_STATES], nmoved = 0, waiting[MAX_STATES];
    for (int at = 0;; at++) {
        char ch = line[at];
        moved[nmoved++] = m->start;
        int count = closure(m, moved, nmoved, at == 0, ch == 0, waiting);
        if (count < 0) return at;
        if (!ch) return -1;
        nmoved = 0;
        for (int i = 0; i < count; i++) {
            const State *s = &m->states[waiting[i]];
            int fits = s->kind == LITERAL ? s->ch == ch
                       : s->kind == ONE_OF
                           ? (s->set.bits[ch >> 3] >> (ch & 7) & 1) != s->set.negated
                           : 1;
            if (fits) moved[nmoved++] = s->next;
        }
    }
}

static void make_line(char *line) {
    const char *method = PICK(methods), *first = PICK(words), *second = PICK(words),
               *code = PICK(codes);
    int id = roll(2000), extra = roll(250);
    sprintf(line, extra < 80 ? "%s /%s/%s/%d %s from 10.0.%d.7" : "%s /%s/%s/%d %s took %dms",
            method, first, second, id, code, extra);
}

static struct Entry {
    char *pattern;
    long count;
} hits[SLOTS], *in_order[SLOTS];
static int nentries;

static void count_hit(const char *pattern) {
    unsigned h = 2166136261u;
    for (const char *p = pattern; *p; p++) h = (h ^ *p) * 16777619u;
    while (hits[h % SLOTS].pattern && strcmp(hits[h % SLOTS].pattern, pattern)) h++;
    struct Entry *e = &hits[h % SLOTS];
    if (!e->pattern) e->pattern = strdup(pattern), in_order[nentries++] = e;
    e->count++;
}

int main(void) {
    enum { FIXED = COUNT(fixed_patterns) };
    static Machine machines[FIXED + 2];
    long n = getenv("N") ? atol(getenv("N")) : 200;
    for (int i = 0; i < FIXED; i++) strcpy(machines[i].pattern, fixed_patterns[i]);
    for (long searched = 0; searched < n; searched++) {
        if (searched % BATCH == 0) {
            const char *a = PICK(words), *b = PICK(words), *code = PICK(codes);
            sprintf(machines[FIXED].pattern, "/(%s|%s)/.* %s", a, b, code);
            sprintf(machines[FIXED + 1].pattern, "%.2s[^/]*/[%s]+/", a, b);
            for (int i = 0; i < COUNT(machines); i++) compile(&machines[i]);
        }
        char line[80];
        make_line(line);
        for (int i = 0; i < COUNT(machines); i++) {
            int end = search(&machines[i], line);
            if (end < 0) continue;
            mix(end);
            count_hit(machines[i].pattern);
        }
    }
    for (int i = 0; i < nentries; i++) mix(in_order[i]->count);
    printf("%ld\n", checksum);
    return 0;
}
