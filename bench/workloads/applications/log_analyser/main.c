#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 20240611;
static int random_below(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static long mix(long sum, long value) {
    return (sum * 31 + value) % 1000000007;
}

/* A chained hash table. Its entries begin with an Entry, and are also listed in insertion order. */
typedef struct Entry {
    struct Entry *chain, *next;
    char key[32];
} Entry;
enum { BUCKETS = 4096 };
typedef struct {
    Entry *buckets[BUCKETS], *first, *last;
    int count;
} Table;

static unsigned bucket_of(const char *key) {
    unsigned h = 2166136261u;
    while (*key) h = (h ^ (unsigned char)*key++) * 16777619u;
    return h % BUCKETS;
}
static void *find(Table *t, const char *key) {
    Entry *e = t->buckets[bucket_of(key)];
    while (e && strcmp(e->key, key)) e = e->chain;
    return e;
}
static void *insert(Table *t, const char *key, size_t size) {
    Entry *e = calloc(1, size), **head = &t->buckets[bucket_of(key)];
    strcpy(e->key, key);
    e->chain = *head;
    *head = e;
    if (t->last)
        t->last->next = e;
    else
        t->first = e;
    t->last = e;
    t->count++;
    return e;
}

enum { SESSION_GAP = 1800 };
static const char *pages[] = {"/",         "/about",         "/search",          "/cart",
                              "/checkout", "/static/app.js", "/static/logo.png", "/api/stock"};
static const char *agents[] = {
    "Mozilla/5.0 (X11; Linux) Firefox/121.0",
    "Mozilla/5.0 (Windows NT 10.0) Chrome/120.0 Safari/537.36",
    "Mozilla/5.0 (iPhone) Safari/604.1",
    "Searchbot/2.1",
    "curl/8.5.0",
};

typedef struct {
    char *ip, *method, *path, *agent;
    int time, status, bytes;
} Hit;
typedef struct {
    Entry entry;
    long count, total;
    int order;
} Row;
typedef struct {
    Entry entry;
    int first, last, views;
    char landing[24], exit[24];
    bool bought;
} Session;

static Table by_page, by_visitor, by_browser, by_journey, open_sessions;
static long malformed, errors, bounces, purchases;

static char *make_line(void) {
    static int now;
    now += random_below(3);
    int visitor = random_below(random_below(2000) + 1);
    int choice = random_below(14), item = random_below(300), roll = random_below(200),
        bytes = random_below(20000);
    char buffer[32], line[256];
    const char *path = buffer;
    if (choice >= 8)
        sprintf(buffer, "/products/%d", item);
    else if (choice == 2)
        sprintf(buffer, "/search?q=item%d", item);
    else
        path = pages[choice];
    int status = roll < 3 ? 500 : roll < 12 ? 404 : roll < 30 ? 304 : 200;
    sprintf(line,
            "10.0.%d.%d - - [%02d/Mar/2024:%02d:%02d:%02d +0000] \"%s %s HTTP/1.1\" %d %d \"%s\"",
            visitor / 250, visitor % 250, now / 86400 + 1, now / 3600 % 24, now / 60 % 60, now % 60,
            choice == 4 ? "POST" : "GET", path, status, bytes, agents[visitor % 5]);
    if (roll == 199) line[40] = 0;
    return strdup(line);
}

static int split(char *text, char separator, char **parts, int most) {
    int count = 0;
    while (count < most) {
        parts[count++] = text;
        if (!(text = strchr(text, separator))) break;
        *text++ = 0;
    }
    return count;
}

static int two_digits(const char *p) {
    return (p[0] - '0') * 10 + p[1] - '0';
}

static bool parse_line(char *text, Hit *hit) {
    char *quoted[5], *origin[4], *request[2], *reply[3];
    if (split(text, '"', quoted, 5) < 5 || split(quoted[0], ' ', origin, 4) < 4 ||
        split(quoted[1], ' ', request, 2) < 2 || split(quoted[2], ' ', reply, 3) < 3)
        return false;
    const char *t = origin[3] + 1;
    int time = (((two_digits(t) - 1) * 24 + two_digits(t + 12)) * 60 + two_digits(t + 15)) * 60 +
               two_digits(t + 18);
    char *query = strchr(request[1], '?');
    if (query) *query = 0;
    *hit =
        (Hit){origin[0], request[0], request[1], quoted[3], time, atoi(reply[1]), atoi(reply[2])};
    return true;
}

static const char *browser_of(const char *agent) {
    static const char *names[] = {"bot", "Firefox", "Chrome", "Safari"};
    for (int i = 0; i < 4; i++)
        if (strstr(agent, names[i])) return names[i];
    return "other";
}

static void tally(Table *table, const char *key, long amount) {
    Row *row = find(table, key);
    if (!row) {
        row = insert(table, key, sizeof *row);
        row->order = table->count;
    }
    row->count++;
    row->total += amount;
}

static void finish(const Session *s) {
    bounces += s->views == 1;
    purchases += s->bought;
    char journey[64];
    sprintf(journey, "%s > %s", s->landing, s->exit);
    tally(&by_journey, journey, s->last - s->first);
}

static void visit(const Hit *hit) {
    const char *name = strncmp(hit->path, "/products/", 10) ? hit->path : "/products";
    Session *s = find(&open_sessions, hit->ip);
    if (!s)
        s = insert(&open_sessions, hit->ip, sizeof *s);
    else if (hit->time - s->last > SESSION_GAP) {
        finish(s);
        s->views = 0;
    }
    if (!s->views++) {
        s->first = hit->time;
        s->bought = false;
        strcpy(s->landing, name);
    }
    s->last = hit->time;
    strcpy(s->exit, name);
    if (!strcmp(hit->method, "POST") && hit->status == 200) s->bought = true;
}

static void record(const Hit *hit) {
    const char *browser = browser_of(hit->agent);
    tally(&by_browser, browser, hit->bytes);
    tally(&by_visitor, hit->ip, hit->bytes);
    if (hit->status >= 400) {
        errors++;
        return;
    }
    if (!strcmp(browser, "bot") || !strncmp(hit->path, "/static/", 8) ||
        !strncmp(hit->path, "/api/", 5))
        return;
    tally(&by_page, hit->path, hit->bytes);
    visit(hit);
}

static int most_count(const void *x, const void *y) {
    const Row *a = *(Row *const *)x, *b = *(Row *const *)y;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : a->order - b->order;
}
static int most_total(const void *x, const void *y) {
    const Row *a = *(Row *const *)x, *b = *(Row *const *)y;
    return a->total != b->total ? (a->total < b->total ? 1 : -1) : a->order - b->order;
}

static long mix_top(long sum, const Table *table, int (*compare)(const void *, const void *)) {
    Row **rows = malloc(table->count * sizeof *rows);
    int count = 0;
    for (Entry *e = table->first; e; e = e->next) rows[count++] = (Row *)e;
    qsort(rows, count, sizeof *rows, compare);
    for (int i = 0; i < count && i < 20; i++) {
        for (const char *p = rows[i]->entry.key; *p; p++) sum = mix(sum, *p);
        sum = mix(mix(sum, rows[i]->count), rows[i]->total);
    }
    free(rows);
    return sum;
}

int main(void) {
    int size = getenv("N") ? atoi(getenv("N")) : 1000;
    char **lines = malloc(size * sizeof *lines);
    for (int i = 0; i < size; i++) lines[i] = make_line();
    for (int i = 0; i < size; i++) {
        Hit hit;
        if (parse_line(lines[i], &hit))
            record(&hit);
        else
            malformed++;
    }
    for (Entry *e = open_sessions.first; e; e = e->next) finish((Session *)e);
    long checksum = mix(mix(mix(malformed, errors), bounces), purchases);
    checksum = mix_top(checksum, &by_page, most_count);
    checksum = mix_top(checksum, &by_visitor, most_total);
    checksum = mix_top(checksum, &by_journey, most_count);
    checksum = mix_top(checksum, &by_browser, most_total);
    printf("%ld\n", checksum);
}
