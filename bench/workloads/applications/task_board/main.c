/* A task board for the terminal that takes N keys. Each key changes the state, and rebuilds the
   screen as rows of styled spans. Rows that differ from the last screen are encoded. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 5;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
enum {
    LANES = 3,
    LANE_WIDTH = 26,
    LANE_HEIGHT = 16,
    ROWS = LANE_HEIGHT + 2,
    MOST = 40,
    LONGEST = 96
};
enum { BLACK = 0, RED = 1, GREEN = 2, BLUE = 4, WHITE = 7, GREY = 8 };
enum { DOWN = 256, UP, PAGE_DOWN, HOME, LEFT, RIGHT, ESCAPE, ENTER, BACKSPACE };
typedef struct {
    int id;
    char *title;
    bool urgent;
    const char *owner;
} Task;
typedef struct {
    const char *name;
    int count;
    Task tasks[MOST];
} Lane;
typedef struct {
    char text[LONGEST + 16], colour, background;
    bool bold;
} Span;
typedef struct {
    int count;
    Span spans[3 * LANES];
} Row;

static const char *verbs[] = {"fix", "write", "review", "measure", "ship", "plan"};
static const char *nouns[] = {"the parser", "release notes", "login page",          "slow query",
                              "backup job", "icons",         "the onboarding guide"};
static const char *owners[] = {"ana", "bo", "cyril", "dee"};

static Lane lanes[LANES] = {{"To do"}, {"Doing"}, {"Done"}};
static int lane, cursor, scroll, next_id = 1, keys;
static enum { BROWSE, NEW, FILTER } mode;
static char draft[LONGEST], filter[LONGEST], notice[LONGEST];
static bool filtered;

static Task new_task(const char *title) {
    return (Task){next_id++, strdup(title)};
}

static int visible(const Lane *each, int *places) {
    int count = 0;
    for (int at = 0; at < each->count; at++)
        if (!filtered || strstr(each->tasks[at].title, filter)) places[count++] = at;
    return count;
}

static void clamp(void) {
    int places[MOST], count = visible(&lanes[lane], places);
    if (cursor >= count) cursor = count - 1;
    if (cursor < 0) cursor = 0;
    if (cursor < scroll) scroll = cursor;
    if (cursor >= scroll + LANE_HEIGHT) scroll = cursor - LANE_HEIGHT + 1;
}

static bool add_task(Lane *to, Task task) {
    if (to->count == MOST) return sprintf(notice, "%s is full", to->name), false;
    memmove(to->tasks + 1, to->tasks, to->count++ * sizeof(Task));
    to->tasks[0] = task;
    return true;
}

static void remove_task(Lane *from, int at) {
    memmove(from->tasks + at, from->tasks + at + 1, (--from->count - at) * sizeof(Task));
}

static void command(int key) {
    int places[MOST];
    if (cursor >= visible(&lanes[lane], places)) {
        strcpy(notice, "nothing selected");
        return;
    }
    Task *task = &lanes[lane].tasks[places[cursor]];
    if (key == '!') task->urgent = !task->urgent;
    if (key == 'a') task->owner = owners[keys % 4];
    if (key == 'x') sprintf(notice, "deleted #%d", task->id), free(task->title);
    if (key == 'x' || (key == ENTER && lane < 2 && add_task(&lanes[lane + 1], *task)))
        remove_task(&lanes[lane], places[cursor]);
}

static void browse(int key) {
    switch (key) {
    case DOWN:
        cursor++;
        break;
    case UP:
        cursor--;
        break;
    case PAGE_DOWN:
        cursor += 10;
        break;
    case HOME:
        cursor = 0;
        break;
    case LEFT:
        lane -= lane > 0;
        break;
    case RIGHT:
        lane += lane < 2;
        break;
    case ESCAPE:
        filtered = false;
        break;
    case 'n':
        mode = NEW, *draft = 0;
        break;
    case '/':
        mode = FILTER, *draft = 0;
        break;
    case '!':
    case 'a':
    case 'x':
    case ENTER:
        command(key);
    }
}

static void prompt(int key) {
    int size = strlen(draft);
    if (key == BACKSPACE && size) draft[size - 1] = 0;
    if (key < DOWN && size < LONGEST - 1) draft[size] = key, draft[size + 1] = 0;
    if (key != ENTER && key != ESCAPE) return;
    if (key == ENTER && mode == FILTER) strcpy(filter, draft), filtered = true;
    if (key == ENTER && mode == NEW && size) {
        Task task = new_task(draft);
        if (!add_task(&lanes[lane], task)) free(task.title);
    }
    mode = BROWSE;
}

static char *add_span(Row *row, int colour, int background, bool bold) {
    Span *span = &row->spans[row->count++];
    span->colour = colour, span->background = background, span->bold = bold;
    return span->text;
}

static void fit(char *out, const char *text, int width) {
    int size = strlen(text);
    if (size > width)
        memcpy(out, text, width - 1), out[width - 1] = '~';
    else
        memcpy(out, text, size), memset(out + size, ' ', width - size);
    out[width] = 0;
}

static void card(Row *row, const Task *task, bool selected) {
    int background = selected ? BLUE : BLACK;
    char number[16], owner[4] = "";
    sprintf(number, "#%d", task->id);
    if (task->owner) owner[0] = '@', memcpy(owner + 1, task->owner, 2);
    fit(add_span(row, GREY, background, false), number, 6);
    fit(add_span(row, task->urgent ? RED : WHITE, background, task->urgent), task->title,
        LANE_WIDTH - 10);
    fit(add_span(row, GREEN, background, false), owner, 4);
}

static void draw_screen(Row *rows) {
    for (int y = 0; y < ROWS; y++) rows[y].count = 0;
    for (int at = 0; at < LANES; at++) {
        int places[MOST], count = visible(&lanes[at], places), top = at == lane ? scroll : 0;
        char label[32];
        sprintf(label, "%s (%d)", lanes[at].name, count);
        fit(add_span(rows, WHITE, BLACK, at == lane), label, LANE_WIDTH);
        for (int line = 0; line < LANE_HEIGHT; line++) {
            if (top + line >= count)
                fit(add_span(&rows[line + 1], WHITE, BLACK, false), "", LANE_WIDTH);
            else
                card(&rows[line + 1], &lanes[at].tasks[places[top + line]],
                     at == lane && top + line == cursor);
        }
    }
    Row *status = &rows[ROWS - 1];
    if (mode != BROWSE)
        sprintf(add_span(status, WHITE, BLACK, true), "%s> %s", mode == NEW ? "new" : "filter",
                draft);
    else if (*notice)
        strcpy(add_span(status, RED, BLACK, false), notice);
    else if (filtered)
        sprintf(add_span(status, GREY, BLACK, false), "filter: %s", filter);
    else
        strcpy(add_span(status, GREY, BLACK, false), "n new  / filter  enter advance");
}

static bool same_row(const Row *row, const Row *other) {
    if (row->count != other->count) return false;
    for (const Span *a = row->spans, *b = other->spans; a < row->spans + row->count; a++, b++)
        if (a->colour != b->colour || a->background != b->background || a->bold != b->bold ||
            strcmp(a->text, b->text))
            return false;
    return true;
}

static void present(const Row *rows, const Row *shown) {
    char out[8192], *end = out;
    for (int y = 0; y < ROWS; y++) {
        if (same_row(&rows[y], &shown[y])) continue;
        end += sprintf(end, "^[%dH", y + 1);
        for (const Span *span = rows[y].spans; span < rows[y].spans + rows[y].count; span++) {
            end += sprintf(end, span->bold ? "^[%d;%d;1m" : "^[%d;%dm", 30 + span->colour,
                           40 + span->background);
            end = stpcpy(end, span->text);
        }
    }
    mix(end - out);
    if (keys % 64 == 0)
        for (const char *c = out; c < end; c++) mix(*c);
}

static int next_key(void) {
    static const int browsing[] = {DOWN, DOWN, DOWN,  DOWN,   UP,     UP,   PAGE_DOWN, HOME,
                                   LEFT, LEFT, RIGHT, ESCAPE, ESCAPE, 'n',  'n',       'n',
                                   '/',  '!',  'a',   'x',    ENTER,  ENTER};
    static const int typing[] = {'e', 't', 'a',       'i',   'r',   's',   ' ',
                                 'e', 'o', BACKSPACE, ENTER, ENTER, ESCAPE};
    return mode == BROWSE ? browsing[draw(COUNT(browsing))] : typing[draw(COUNT(typing))];
}

int main(void) {
    static Row screens[2][ROWS];
    for (Lane *each = lanes; each < lanes + LANES; each++) {
        while (each->count < 25) {
            char title[LONGEST];
            int verb = draw(6), noun = draw(7);
            sprintf(title, "%s %s", verbs[verb], nouns[noun]);
            each->tasks[each->count++] = new_task(title);
        }
    }
    for (int n = getenv("N") ? atoi(getenv("N")) : 600; keys < n;) {
        int key = next_key();
        keys++, *notice = 0;
        if (mode == BROWSE)
            browse(key);
        else
            prompt(key);
        clamp();
        draw_screen(screens[keys % 2]);
        present(screens[keys % 2], screens[1 - keys % 2]);
    }
    printf("%ld\n", checksum);
}
