/* A spreadsheet that takes N edits. A formula is tokenised and parsed into a tree, and each edit
   recalculates the cells that depend on it, inputs first. An error is a text that starts with "#".
 */
#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 11;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { WIDTH = 8, HEIGHT = 120, LONGEST = 128 };
typedef struct {
    enum { EMPTY, NUMERIC, TEXT } kind;
    union {
        double number;
        const char *text;
    };
} Value;
typedef struct {
    enum { NUMBER, CELL, NAME, SYMBOL, END } kind;
    int value;
    const char *name;
} Token;
typedef struct Node {
    enum { CONSTANT, REFERENCE, SPAN, BINARY, CALL } kind;
    int value, last; /* value is the constant, the (first) cell or the operator */
    char name[8];
    struct Node *children, *next;
} Node;
typedef struct {
    int *items, count, capacity;
} List;
typedef struct {
    Value value;
    char *label;
    Node *formula;
    List inputs, readers;
    int waiting, seen;
} Cell;

static Cell cells[WIDTH * HEIGHT];
static int edits;

static void push(List *list, int item) {
    if (list->count == list->capacity)
        list->items = realloc(list->items, (list->capacity = 2 * list->capacity + 4) * sizeof(int));
    list->items[list->count++] = item;
}

static Value numeric(double number) {
    return (Value){NUMERIC, .number = number};
}
static Value textual(const char *text) {
    return (Value){TEXT, .text = text};
}

static int digits(const char **at) {
    int value = 0;
    while (isdigit(**at)) value = value * 10 + *(*at)++ - '0';
    return value;
}

static void tokenise(const char *at, Token *tokens) {
    while (*at) {
        if (*at == ' ')
            at++;
        else if (isdigit(*at))
            *tokens++ = (Token){NUMBER, digits(&at)};
        else if (!isupper(*at))
            *tokens++ = (Token){SYMBOL, *at++};
        else {
            const char *start = at;
            while (isupper(*at)) at++;
            int size = at - start, column = *start - 'A', row = digits(&at);
            bool cell = size == 1 && column < WIDTH && row >= 1 && row <= HEIGHT;
            *tokens++ =
                cell ? (Token){CELL, (row - 1) * WIDTH + column} : (Token){NAME, size, start};
        }
    }
    *tokens = (Token){END};
}

static Node *make(Node node) {
    return memcpy(malloc(sizeof node), &node, sizeof node);
}

static Node *discard(Node *node) {
    for (Node *next; node; node = next) {
        next = node->next;
        discard(node->children);
        free(node);
    }
    return NULL;
}

static bool accept(const Token **at, char symbol) {
    if ((*at)->kind != SYMBOL || (*at)->value != symbol) return false;
    ++*at;
    return true;
}

static int precedence(int symbol) {
    switch (symbol) {
    case '<':
    case '>':
        return 1;
    case '+':
    case '-':
        return 2;
    case '*':
    case '/':
        return 3;
    default:
        return 0;
    }
}

static Node *parse_operand(const Token **at);

static Node *parse_expression(const Token **at, int above) {
    Node *left = parse_operand(at);
    while (left && (*at)->kind == SYMBOL && precedence((*at)->value) > above) {
        int symbol = (*at)++->value;
        if (!(left->next = parse_expression(at, precedence(symbol)))) return discard(left);
        left = make((Node){BINARY, symbol, .children = left});
    }
    return left;
}

static Node *parse_operand(const Token **at) {
    if (accept(at, '(')) {
        Node *inner = parse_expression(at, 0);
        return inner && accept(at, ')') ? inner : discard(inner);
    }
    Token token = *(*at)++;
    if (token.kind == NUMBER) return make((Node){CONSTANT, token.value});
    if (token.kind == CELL && accept(at, ':'))
        return (*at)->kind == CELL ? make((Node){SPAN, token.value, (*at)++->value}) : NULL;
    if (token.kind == CELL) return make((Node){REFERENCE, token.value});
    if (token.kind != NAME || !accept(at, '(')) return NULL;
    Node *call = make((Node){CALL}), **tail = &call->children;
    if (token.value < (int)sizeof call->name) memcpy(call->name, token.name, token.value);
    do {
        if (!(*tail = parse_expression(at, 0))) return discard(call);
        tail = &(*tail)->next;
    } while (accept(at, ','));
    return accept(at, ')') ? call : discard(call);
}

static void find_inputs(const Node *node, List *found) {
    for (; node; node = node->next) {
        if (node->kind == REFERENCE) push(found, node->value);
        if (node->kind == SPAN)
            for (int cell = node->value; cell <= node->last; cell += WIDTH) push(found, cell);
        find_inputs(node->children, found);
    }
}

static Value evaluate(const Node *node);

static Value binary(const Node *node) {
    Value a = evaluate(node->children);
    if (a.kind == TEXT) return a;
    Value b = evaluate(node->children->next);
    if (b.kind == TEXT) return b;
    switch (node->value) {
    case '+':
        return numeric(a.number + b.number);
    case '-':
        return numeric(a.number - b.number);
    case '*':
        return numeric(a.number * b.number);
    case '/':
        return b.number == 0 ? textual("#DIV/0!") : numeric(a.number / b.number);
    case '<':
        return numeric(a.number < b.number);
    default:
        return numeric(a.number > b.number);
    }
}

typedef struct {
    int count;
    double sum, most;
} Totals;
static void total(Totals *totals, double number) {
    if (!totals->count++ || number > totals->most) totals->most = number;
    totals->sum += number;
}

static Value call(const Node *node) {
    const Node *argument = node->children;
    if (!strcmp(node->name, "IF")) {
        if (!argument->next || !argument->next->next) return textual("#N/A");
        Value test = evaluate(argument);
        return test.kind == TEXT
                   ? test
                   : evaluate(test.number != 0 ? argument->next : argument->next->next);
    }
    Totals totals = {0};
    for (; argument; argument = argument->next) {
        if (argument->kind == SPAN) {
            for (int cell = argument->value; cell <= argument->last; cell += WIDTH)
                if (cells[cell].value.kind == NUMERIC) total(&totals, cells[cell].value.number);
            continue;
        }
        Value single = evaluate(argument);
        if (single.kind == TEXT) return single;
        total(&totals, single.number);
    }
    if (!strcmp(node->name, "SUM")) return numeric(totals.sum);
    if (!strcmp(node->name, "COUNT")) return numeric(totals.count);
    if (!totals.count) return textual("#N/A");
    if (!strcmp(node->name, "AVERAGE")) return numeric(totals.sum / totals.count);
    return !strcmp(node->name, "MAX") ? numeric(totals.most) : textual("#NAME?");
}

static Value evaluate(const Node *node) {
    switch (node->kind) {
    case CONSTANT:
        return numeric(node->value);
    case REFERENCE: {
        Value value = cells[node->value].value;
        if (value.kind == EMPTY) return numeric(0);
        return value.kind == TEXT && value.text[0] != '#' ? textual("#VALUE!") : value;
    }
    case BINARY:
        return binary(node);
    case CALL:
        return call(node);
    default:
        return textual("#VALUE!");
    }
}

static void show(Value value) {
    if (value.kind == NUMERIC) mix(((long)floor(value.number * 100) % 1000003 + 1000003) % 1000003);
    if (value.kind == TEXT) mix(strlen(value.text));
}

static void recalculate(int start) {
    int stale[WIDTH * HEIGHT], ready[WIDTH * HEIGHT], stale_count = 0, ready_count = 0;
    cells[stale[stale_count++] = start].seen = ++edits;
    for (int at = 0; at < stale_count; at++) {
        const List *readers = &cells[stale[at]].readers;
        for (int i = 0; i < readers->count; i++) {
            Cell *reader = &cells[readers->items[i]];
            reader->waiting++;
            if (reader->seen == edits) continue;
            reader->seen = edits;
            stale[stale_count++] = readers->items[i];
        }
    }
    if (!cells[start].waiting) ready[ready_count++] = start;
    while (ready_count) {
        Cell *cell = &cells[ready[--ready_count]];
        if (cell->formula) cell->value = evaluate(cell->formula);
        for (int i = 0; i < cell->readers.count; i++)
            if (!--cells[cell->readers.items[i]].waiting)
                ready[ready_count++] = cell->readers.items[i];
    }
    for (int at = 0; at < stale_count; at++) {
        Cell *cell = &cells[stale[at]];
        if (cell->waiting) cell->value = textual("#CYCLE!"), cell->waiting = 0;
        show(cell->value);
    }
}

static void interpret(Cell *cell, const char *text) {
    free(cell->label);
    cell->label = NULL, cell->formula = discard(cell->formula), cell->value = (Value){EMPTY};
    if (!*text) return;
    if (*text != '=') {
        char *end;
        double number = strtod(text, &end);
        cell->value = *end ? textual(cell->label = strdup(text)) : numeric(number);
        return;
    }
    Token tokens[LONGEST];
    const Token *at = tokens;
    tokenise(text + 1, tokens);
    cell->formula = parse_expression(&at, 0);
    if (!cell->formula || at->kind != END)
        cell->formula = discard(cell->formula), cell->value = textual("#ERROR!");
}

static void enter(int index, const char *text) {
    Cell *cell = &cells[index];
    for (int i = 0; i < cell->inputs.count; i++) {
        List *readers = &cells[cell->inputs.items[i]].readers;
        int at = 0;
        while (readers->items[at] != index) at++;
        memmove(readers->items + at, readers->items + at + 1,
                (--readers->count - at) * sizeof(int));
    }
    interpret(cell, text);
    cell->inputs.count = 0;
    find_inputs(cell->formula, &cell->inputs);
    for (int i = 0; i < cell->inputs.count; i++) push(&cells[cell->inputs.items[i]].readers, index);
    recalculate(index);
}

static void nearby(char *text, int column, int row, int rows) {
    char letter = 'A' + draw(column);
    int top = row + 1 - draw(5);
    if (top < 1) top = 1;
    if (rows == 1)
        sprintf(text, "%c%d", letter, top);
    else
        sprintf(text, "%c%d:%c%d", letter, top, letter,
                top + rows - 1 > HEIGHT ? HEIGHT : top + rows - 1);
}

static int type(char *text, int column, int row) {
    int pick = draw(100), amount = draw(500);
    if (pick == 0) return *text = 0;
    if (pick == 1) return sprintf(text, "item %d", amount);
    if (column < 2) return sprintf(text, pick < 30 ? "%d.25" : "%d", amount);
    char a[28], b[28], span[28];
    nearby(a, column, row, 1), nearby(b, column, row, 1), nearby(span, column, row, 4);
    if (pick == 2) return sprintf(text, "=(%s + %s", a, b);
    if (pick == 3) return sprintf(text, "=%s + %c%d", a, 'A' + column, row + 1);
    if (pick < 25) return sprintf(text, "=%s + %s * 2 - %d", a, b, amount);
    if (pick < 40) return sprintf(text, "=(%s - %s) / (%d + 1)", a, b, amount);
    if (pick < 45) return sprintf(text, "=100 * %s / %s", a, b);
    if (pick < 60) return sprintf(text, "=SUM(%s)", span);
    if (pick < 70) return sprintf(text, "=AVERAGE(%s, %s)", span, a);
    if (pick < 80) return sprintf(text, "=MAX(%s) - COUNT(%s)", span, span);
    return sprintf(text, "=IF(%s > %d, %s / 4, SUM(%s) + 1)", a, amount, b, span);
}

int main(void) {
    for (int n = getenv("N") ? atoi(getenv("N")) : 3000; edits < n;) {
        char text[LONGEST];
        int column = draw(WIDTH), row = draw(HEIGHT);
        type(text, column, row);
        enter(row * WIDTH + column, text);
    }
    printf("%ld\n", checksum);
}
