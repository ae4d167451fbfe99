/* The core of a text editor with undo, which takes N keys. Every edit replaces some lines of the
   buffer, and history keeps what it replaced. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 19;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { HISTORY = 200 };
enum {
    LEFT = 256,
    RIGHT,
    UP,
    DOWN,
    END,
    ENTER,
    BACKSPACE,
    WORD,
    UNDO,
    REDO,
    CUT,
    PASTE,
    COMMENT,
    SAVE,
    FIND,
    CLICK,
    F1
};
typedef struct {
    int code, argument;
} Key;
typedef struct {
    char *text;
    int size;
} Line;
typedef struct {
    int at, count, row, column, added;
    Line lines[4];
} Change; /* owns its lines */
typedef struct {
    Change items[HISTORY];
    int first, count;
} History;

static const char *words[] = {"let", "total", "=",      "count", "+", "1",
                              "if",  "ready", "return", "value", "(", ")"};
static Line *lines, clipboard[3];
static int line_count, capacity, row, column;
static History undo, redo;
static bool dirty, typing;
static char message[64];

static Line join(const char *a, int a_size, const char *b, int b_size) {
    Line line = {malloc(a_size + b_size + 1), a_size + b_size};
    memcpy(line.text, a, a_size), memcpy(line.text + a_size, b, b_size);
    line.text[line.size] = 0;
    return line;
}
static Line copy(Line line) {
    return join(line.text, line.size, "", 0);
}

static void discard(const Change *change) {
    for (int i = 0; i < change->added; i++) free(change->lines[i].text);
}
static Change pop(History *history) {
    return history->items[(history->first + --history->count) % HISTORY];
}
static void push(History *history, Change change) {
    if (history->count == HISTORY)
        discard(&history->items[history->first]), history->first = (history->first + 1) % HISTORY,
                                                  history->count--;
    history->items[(history->first + history->count++) % HISTORY] = change;
}

static void refuse(const char *why) {
    strcpy(message, why);
}

static void move(int to_row, int to_column) {
    row = to_row >= line_count ? line_count - 1 : to_row < 0 ? 0 : to_row;
    column = to_column > lines[row].size ? lines[row].size : to_column < 0 ? 0 : to_column;
}

/* Makes a change, and gives the change that takes it back. */
static Change apply(Change change) {
    Change inverse = {change.at, change.added, row, column, change.count};
    memcpy(inverse.lines, lines + change.at, change.count * sizeof(Line));
    if (line_count + change.added > capacity)
        lines = realloc(lines, (capacity *= 2) * sizeof(Line));
    Line *at = lines + change.at;
    if (change.added != change.count)
        memmove(at + change.added, at + change.count,
                (line_count - change.at - change.count) * sizeof(Line));
    memcpy(at, change.lines, change.added * sizeof(Line));
    line_count += change.added - change.count, row = change.row, column = change.column,
                                               dirty = true;
    return inverse;
}

/* A run of typed characters is one step of history. */
static void edit(Change change, bool joined) {
    Change inverse = apply(change);
    if (joined)
        discard(&inverse);
    else
        push(&undo, inverse);
    while (redo.count) inverse = pop(&redo), discard(&inverse);
}

static void travel(History *from, History *to, const char *why) {
    if (from->count)
        push(to, apply(pop(from)));
    else
        refuse(why);
}

static void insert(char character) {
    Line line = lines[row], typed = {malloc(line.size + 2), line.size + 1};
    memcpy(typed.text, line.text, column);
    typed.text[column] = character;
    memcpy(typed.text + column + 1, line.text + column, line.size - column + 1);
    edit((Change){row, 1, row, column + 1, 1, {typed}}, typing);
}

static void enter(void) {
    Line line = lines[row];
    int indent = 0;
    while (indent < column && line.text[indent] == ' ') indent++;
    Line above = join(line.text, column, "", 0),
         below = join(line.text, indent, line.text + column, line.size - column);
    edit((Change){row, 1, row + 1, indent, 2, {above, below}}, false);
}

static void backspace(void) {
    Line line = lines[row];
    if (column)
        edit((Change){row,
                      1,
                      row,
                      column - 1,
                      1,
                      {join(line.text, column - 1, line.text + column, line.size - column)}},
             false);
    else if (!row)
        refuse("at the start");
    else {
        Line above = lines[row - 1];
        edit((Change){row - 1,
                      2,
                      row - 1,
                      above.size,
                      1,
                      {join(above.text, above.size, line.text, line.size)}},
             false);
    }
}

static void cut(void) {
    if (row + 3 >= line_count || line_count <= 300) {
        refuse("too few lines");
        return;
    }
    for (int i = 0; i < 3; i++) free(clipboard[i].text), clipboard[i] = copy(lines[row + i]);
    edit((Change){row, 3, row, 0}, false);
}

static void paste(void) {
    if (!clipboard[0].text)
        refuse("the clipboard is empty");
    else
        edit(
            (Change){
                row, 0, row, 0, 3, {copy(clipboard[0]), copy(clipboard[1]), copy(clipboard[2])}},
            false);
}

static void comment(void) {
    int count = line_count - row < 4 ? line_count - row : 4;
    Change change = {row, count, row, 0, count};
    for (int i = 0; i < count; i++) {
        Line line = lines[row + i];
        change.lines[i] = strncmp(line.text, "// ", 3) ? join("// ", 3, line.text, line.size)
                                                       : join(line.text + 3, line.size - 3, "", 0);
    }
    edit(change, false);
}

static void next_word(void) {
    const char *at = lines[row].text + column;
    if (!*at) {
        move(row + 1, 0);
        return;
    }
    while (*at && *at != ' ') at++;
    while (*at == ' ') at++;
    move(row, at - lines[row].text);
}

static void find(const char *word) {
    for (int at = row + 1; at <= row + 40 && at < line_count; at++) {
        const char *found = strstr(lines[at].text, word);
        if (!found) continue;
        move(at, found - lines[at].text);
        return;
    }
    sprintf(message, "no '%s' nearby", word);
}

static void save(void) {
    if (!dirty) {
        refuse("no changes");
        return;
    }
    size_t size = 0;
    for (int i = 0; i < line_count; i++) size += lines[i].size + 1;
    char *text = malloc(size), *end = text;
    for (int i = 0; i < line_count; i++)
        memcpy(end, lines[i].text, lines[i].size), end += lines[i].size, *end++ = '\n';
    end[-1] = 0;
    mix(strlen(text));
    free(text);
    dirty = false;
}

static void press(Key key) {
    *message = 0;
    switch (key.code) {
    case LEFT:
        move(row, column - 1);
        break;
    case RIGHT:
        move(row, column + 1);
        break;
    case UP:
        move(row - 1, column);
        break;
    case DOWN:
        move(row + 1, column);
        break;
    case END:
        move(row, lines[row].size);
        break;
    case ENTER:
        enter();
        break;
    case BACKSPACE:
        backspace();
        break;
    case WORD:
        next_word();
        break;
    case UNDO:
        travel(&undo, &redo, "nothing to undo");
        break;
    case REDO:
        travel(&redo, &undo, "nothing to redo");
        break;
    case CUT:
        cut();
        break;
    case PASTE:
        paste();
        break;
    case COMMENT:
        comment();
        break;
    case SAVE:
        save();
        break;
    case FIND:
        find(words[key.argument]);
        break;
    case CLICK:
        move(key.argument, 8);
        break;
    case F1:
        refuse("f1 is not bound");
        break;
    default:
        insert(key.code);
    }
    typing = key.code < LEFT;
    char status[128];
    mix(sprintf(status, "Ln %d, Col %d%s%s%s", row + 1, column + 1, dirty ? " *" : "",
                *message ? " - " : "", message) +
        row + column);
}

static Key next_key(void) {
    static const int movements[] = {LEFT, RIGHT, UP,   DOWN,      DOWN,
                                    END,  WORD,  WORD, BACKSPACE, BACKSPACE};
    static const int commands[] = {ENTER, ENTER, UNDO,  UNDO,    UNDO, REDO,
                                   CUT,   CUT,   PASTE, COMMENT, F1};
    int pick = draw(1000), which = draw(4620);
    if (pick < 500) return (Key){"etaoin shrdlu "[which % 14]};
    if (pick < 820) return (Key){movements[which % 10]};
    if (pick < 960) return (Key){commands[which % 11]};
    if (pick < 975) return (Key){FIND, which % 12};
    return pick < 999 ? (Key){CLICK, which % 330} : (Key){SAVE};
}

int main(void) {
    lines = malloc((capacity = 512) * sizeof(Line));
    while (line_count < 320) {
        char text[64], *end = text + sprintf(text, "%*s", draw(3) * 4, "");
        for (int i = 0; i < 6; i++) end += sprintf(end, "%s ", words[draw(12)]);
        lines[line_count++] = copy((Line){text, end - text});
    }
    for (int n = getenv("N") ? atoi(getenv("N")) : 6000; n > 0; n--) press(next_key());
    for (int i = 0; i < line_count; i++)
        for (int j = 0; j < lines[i].size; j++) mix(lines[i].text[j]);
    printf("%ld\n", checksum);
}
