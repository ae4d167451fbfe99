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
    char key[48];
} Entry;
enum { BUCKETS = 1024 };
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

enum { HEIGHT = 20, MAX_FILES = 60 };
static const char *stems[] = {"notes", "main",   "report", "photo",
                              "index", ".cache", "draft",  "setup"};
static const char *endings[] = {".txt", ".c", ".png", ".md"};
typedef enum { PLAIN = 1, TITLE, FOLDER, SOURCE, IMAGE, DIM, MARKED, WARNING } Style;
enum { DOWN = 256, UP, PAGEDOWN, HOME, ENTER, BACKSPACE, SPACE, ESCAPE };

typedef struct {
    char name[24];
    int size;
    bool is_folder, marked;
} File;
typedef struct {
    Entry entry;
    File files[MAX_FILES];
    int count;
} Folder;
typedef struct {
    char text[56];
    Style style;
    bool inverse;
} Span;
typedef struct {
    Span spans[3];
    int count;
} Row;

static Table disk;
static Folder *here;
static struct {
    Folder *folder;
    int cursor;
} trail[4];
static File *listing[MAX_FILES];
static int depth, count, cursor, top;
static enum { BROWSE, FILTER, CREATE, RENAME, DELETE } mode;
static const char *mode_names[] = {"browse", "filter", "create", "rename", "delete"};
static char input[16], filter[4], message[48];
static bool by_size, show_hidden;
static long checksum;

static Folder *open_folder(const char *path) {
    Folder *folder = find(&disk, path);
    if (folder) return folder;
    folder = insert(&disk, path, sizeof *folder);
    folder->count = random_below(40) + 10;
    for (int i = 0; i < folder->count; i++) {
        int stem = random_below(8), ending = random_below(4), bytes = random_below(50000);
        File *f = &folder->files[i];
        f->is_folder = i < 4 && depth < 3;
        f->size = f->is_folder ? 0 : bytes;
        sprintf(f->name, "%s%d%s", stems[stem], i, f->is_folder ? "" : endings[ending]);
    }
    return folder;
}

static int compare_files(const void *x, const void *y) {
    const File *a = *(File *const *)x, *b = *(File *const *)y;
    int order = by_size ? a->size - b->size : strcmp(a->name, b->name);
    return order ? order : a - b;
}

static void refresh(void) {
    count = 0;
    for (File *f = here->files; f < here->files + here->count; f++)
        if ((show_hidden || *f->name != '.') && (!*filter || strstr(f->name, filter)))
            listing[count++] = f;
    qsort(listing, count, sizeof *listing, compare_files);
}

static void go_to(Folder *folder, int line) {
    here = folder;
    cursor = line;
    *filter = 0;
    refresh();
}

static void browse_key(int key) {
    File *f = cursor < count ? listing[cursor] : NULL;
    bool is_file = f && !f->is_folder;
    switch (key) {
    case DOWN:
    case 'j':
        cursor++;
        break;
    case UP:
    case 'k':
        cursor--;
        break;
    case PAGEDOWN:
        cursor += HEIGHT;
        break;
    case HOME:
        cursor = 0;
        break;
    case '/':
        mode = FILTER;
        break;
    case 'n':
        mode = CREATE;
        break;
    case 's':
        by_size = !by_size;
        refresh();
        break;
    case '.':
        show_hidden = !show_hidden;
        refresh();
        break;
    case ESCAPE:
        *filter = 0;
        refresh();
        break;
    case 'r':
        if (is_file) mode = RENAME;
        break;
    case 'd':
        if (is_file) mode = DELETE;
        break;
    case SPACE:
        if (is_file) {
            f->marked = !f->marked;
            refresh();
            cursor++;
        }
        break;
    case BACKSPACE:
        if (depth) {
            depth--;
            go_to(trail[depth].folder, trail[depth].cursor);
        }
        break;
    case ENTER:
        if (is_file)
            sprintf(message, "Cannot open %s", f->name);
        else if (f) {
            char path[80];
            sprintf(path, "%s%s/", here->entry.key, f->name);
            trail[depth].folder = here;
            trail[depth++].cursor = cursor;
            go_to(open_folder(path), 0);
        }
    }
}

static void prompt_key(int key) {
    size_t size = strlen(input);
    if (key == BACKSPACE && size) input[size - 1] = 0;
    if (key < 256 && key != '/' && size < 12) {
        input[size] = key;
        input[size + 1] = 0;
    }
    if (key != ENTER && key != ESCAPE && key != DOWN) return;
    if (key != ESCAPE && size) {
        if (mode == FILTER) memcpy(filter, input, 2);
        if (mode == CREATE && here->count < MAX_FILES) {
            File *f = &here->files[here->count++];
            *f = (File){0};
            sprintf(f->name, "%s.txt", input);
        }
        if (mode == RENAME) sprintf(listing[cursor]->name, "%s.md", input);
        refresh();
    }
    mode = BROWSE;
    *input = 0;
}

static void confirm_key(int key) {
    mode = BROWSE;
    if (key == ESCAPE || key == 'n') return;
    File *f = listing[cursor];
    sprintf(message, "Deleted %s", f->name);
    memmove(f, f + 1, (here->files + --here->count - f) * sizeof *f);
    refresh();
}

/* Adds a span and answers the place for its text. */
static char *add_span(Row *row, Style style, bool inverse) {
    Span *span = &row->spans[row->count++];
    span->style = style;
    span->inverse = inverse;
    return span->text;
}

static bool ends_with(const char *text, size_t size, const char *end) {
    return size >= strlen(end) && !strcmp(text + size - strlen(end), end);
}

static void entry_row(Row *row, const File *f, bool selected) {
    size_t size = strlen(f->name);
    Style style = f->is_folder                       ? FOLDER
                  : *f->name == '.'                  ? DIM
                  : ends_with(f->name, size, ".png") ? IMAGE
                  : ends_with(f->name, size, ".c")   ? SOURCE
                                                     : PLAIN;
    strcpy(add_span(row, f->marked ? MARKED : PLAIN, false), f->marked ? "* " : "  ");
    char *label = add_span(row, style, selected), *amount = add_span(row, DIM, false);
    memset(label, ' ', 24);
    memcpy(label, f->name, size);
    label[24] = 0;
    if (f->is_folder)
        strcpy(amount, "   <dir>");
    else if (f->size >= 1024)
        sprintf(amount, "%5d KB", f->size / 1024);
    else
        sprintf(amount, "%6d B", f->size);
}

static void draw(Row *rows) {
    for (int y = 0; y < HEIGHT + 2; y++) rows[y].count = 0;
    sprintf(add_span(rows, TITLE, false), " %s", here->entry.key);
    strcpy(add_span(rows, DIM, false), by_size ? " by size" : " by name");
    if (*filter) sprintf(add_span(rows, WARNING, false), " /%s", filter);
    for (int line = top; line < top + HEIGHT; line++) {
        Row *row = &rows[1 + line - top];
        if (line < count)
            entry_row(row, listing[line], line == cursor);
        else
            strcpy(add_span(row, DIM, false), "~");
    }
    int marked = 0;
    for (int i = 0; i < count; i++) marked += listing[i]->marked;
    Row *status = &rows[HEIGHT + 1];
    if (mode == DELETE)
        sprintf(add_span(status, PLAIN, true), "Delete %s?", listing[cursor]->name);
    else if (mode != BROWSE)
        sprintf(add_span(status, PLAIN, true), "%s: %s", mode_names[mode], input);
    else if (*message)
        strcpy(add_span(status, WARNING, false), message);
    else
        sprintf(add_span(status, DIM, false), "%d items, %d marked", count, marked);
}

static bool same_row(const Row *a, const Row *b) {
    if (a->count != b->count) return false;
    for (int i = 0; i < a->count; i++) {
        const Span *s = &a->spans[i], *t = &b->spans[i];
        if (s->style != t->style || s->inverse != t->inverse || strcmp(s->text, t->text))
            return false;
    }
    return true;
}

static void paint(const Row *rows, const Row *shown) {
    for (int y = 0; y < HEIGHT + 2; y++) {
        if (same_row(&rows[y], &shown[y])) continue;
        long sum = y;
        for (const Span *s = rows[y].spans; s < rows[y].spans + rows[y].count; s++) {
            int colour = s->style + (s->inverse ? 10 : 0);
            for (int x = 0; s->text[x]; x++) sum += s->text[x] * (colour + x);
        }
        checksum = mix(checksum, sum);
    }
}

static void press(int key) {
    static Row screens[2][HEIGHT + 2];
    static int front;
    *message = 0;
    if (mode == BROWSE)
        browse_key(key);
    else if (mode == DELETE)
        confirm_key(key);
    else
        prompt_key(key);
    if (cursor >= count) cursor = count - 1;
    if (cursor < 0) cursor = 0;
    if (cursor < top) top = cursor;
    if (cursor >= top + HEIGHT) top = cursor - HEIGHT + 1;
    front = !front;
    draw(screens[front]);
    paint(screens[front], screens[!front]);
}

int main(void) {
    static const int keyboard[] = {
        DOWN,   DOWN,     DOWN, DOWN, DOWN,  'j',   'j',   'j',   'j',       UP,    UP,
        'k',    PAGEDOWN, HOME, HOME, ENTER, ENTER, ENTER, ENTER, BACKSPACE, SPACE, SPACE,
        ESCAPE, ESCAPE,   's',  '.',  '/',   'n',   'n',   'r',   'd',       't',
    };
    int presses = getenv("N") ? atoi(getenv("N")) : 1000;
    go_to(open_folder("/"), 0);
    for (int i = 0; i < presses; i++) press(keyboard[random_below(32)]);
    printf("%ld\n", checksum);
}
