/* Tokenizes N formulas and evaluates each by recursive descent. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    char kind;
    long number;
} Token;
static Token *tokens;
static int position;

static Token *tokenize(const char *text) {
    int count = 0, room = 16;
    Token *found = malloc(room * sizeof *found);
    while (*text) {
        if (count + 2 > room) found = realloc(found, (room *= 2) * sizeof *found);
        if (*text < '0' || *text > '9') {
            if (*text != ' ') found[count++] = (Token){*text, 0};
            text++;
            continue;
        }
        long number = 0;
        while (*text >= '0' && *text <= '9') number = number * 10 + (*text++ - '0');
        found[count++] = (Token){'n', number};
    }
    found[count] = (Token){'e', 0};
    return found;
}

static long expression(void);
static long factor(void) {
    Token token = tokens[position++];
    if (token.kind == 'n') return token.number;
    if (token.kind == '-') return -factor();
    long inner = expression();
    position++;
    return inner;
}

static long term(void) {
    long value = factor();
    while (tokens[position].kind == '*') {
        position++;
        value *= factor();
    }
    return value;
}

static long expression(void) {
    long value = term();
    for (;;) {
        char kind = tokens[position].kind;
        if (kind != '+' && kind != '-') return value;
        position++;
        value += kind == '+' ? term() : -term();
    }
}

int main(void) {
    static const char *pieces[] = {
        "12 + ", "(3 + 41) * 2 - ", "-7 * ", "(18 - (5 + 6) * 3) + ", "250 * 4 + ", "((9)) - "};
    long n = getenv("N") ? atol(getenv("N")) : 10, total = 0;
    for (long done = 0; done < n; done++) {
        char formula[160] = "";
        for (int i = 0; i < 6; i++) strcat(formula, pieces[draw(6)]);
        tokens = tokenize(strcat(formula, "1"));
        position = 0;
        total += expression();
        free(tokens);
    }
    printf("%ld\n", total);
}
