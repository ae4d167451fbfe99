#include <setjmp.h>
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

static _Alignas(16) char arena[1 << 24];
static size_t arena_used;
static void *allocate(size_t size) {
    void *p = arena + arena_used;
    arena_used += (size + 7) & ~(size_t)7;
    if (arena_used > sizeof arena) abort();
    return memset(p, 0, size);
}

static const char *prelude[] = {
    "(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))",
    "(define gcd (lambda (a b) (if (= b 0) a (gcd b (mod a b)))))",
    "(define range (lambda (a b) (if (< a b) (cons a (range (+ a 1) b)) (quote ()))))",
    "(define map (lambda (f xs) (if (null? xs) xs (cons (f (car xs)) (map f (cdr xs))))))",
    "(define fold (lambda (f acc xs) (if (null? xs) acc (fold f (f acc (car xs)) (cdr xs)))))",
    "(define insert (lambda (x xs) (cond ((null? xs) (list x)) ((< x (car xs)) (cons x xs)) (else "
    "(cons (car xs) (insert x (cdr xs)))))))",
    "(define sort (lambda (xs) (fold (lambda (acc x) (insert x acc)) (quote ()) xs)))",
    "(define adder (lambda (n) (lambda (x) (+ x n))))",
    "(define compose (lambda (f g) (lambda (x) (f (g x)))))",
    "(define collatz (lambda (n steps) (cond ((= n 1) steps) ((= (mod n 2) 0) (collatz (/ n 2) (+ "
    "steps 1))) (else (collatz (+ (* n 3) 1) (+ steps 1))))))",
    "(define total 0)",
};

typedef enum { NIL, NUMBER, BOOLEAN, SYMBOL, PAIR, CLOSURE, BUILTIN } Kind;
typedef struct Value {
    Kind kind;
    union {
        long number;
        struct Symbol *symbol;
        struct Pair *pair;
        struct Closure *closure;
    };
} Value;
typedef struct Pair {
    Value car, cdr;
} Pair;
typedef struct Symbol {
    struct Symbol *chain;
    char name[16];
    int form;
    bool bound;
    Value global;
} Symbol;
typedef struct Scope {
    Symbol *name;
    Value value;
    struct Scope *outer;
} Scope;
typedef struct Closure {
    Value params, body;
    Scope *scope;
} Closure;
enum { CALL, QUOTE, LAMBDA, DEFINE, IF, COND, LET };
enum { ADD, SUB, MUL, DIV, MOD, LESS, EQUAL, LIST, IS_NULL, CONS, CAR, CDR };

static const Value nil;
static jmp_buf on_error;
static const char *reason;
static size_t arena_kept; /* what the globals may point into */
static _Noreturn void fail(const char *why) {
    reason = why;
    longjmp(on_error, 1);
}

static Value number(long n) {
    return (Value){NUMBER, .number = n};
}
static Value boolean(bool b) {
    return (Value){BOOLEAN, .number = b};
}
static bool is_false(Value v) {
    return v.kind == BOOLEAN && !v.number;
}
static Value car(Value v) {
    return v.pair->car;
}
static Value cdr(Value v) {
    return v.pair->cdr;
}
static Value cons(Value a, Value b) {
    Pair *p = allocate(sizeof *p);
    *p = (Pair){a, b};
    return (Value){PAIR, .pair = p};
}
static Scope *bind(Scope *outer, Symbol *name, Value value) {
    Scope *s = allocate(sizeof *s);
    *s = (Scope){name, value, outer};
    return s;
}

static Symbol *intern(const char *name, size_t size) {
    static Symbol *buckets[256];
    unsigned h = 2166136261u;
    for (size_t i = 0; i < size; i++) h = (h ^ name[i]) * 16777619u;
    Symbol **p = &buckets[h % 256];
    for (; *p; p = &(*p)->chain)
        if (!strncmp((*p)->name, name, size) && !(*p)->name[size]) return *p;
    *p = calloc(1, sizeof **p);
    memcpy((*p)->name, name, size);
    return *p;
}
static void define(Symbol *s, Value v) {
    s->global = v;
    s->bound = true;
}

typedef struct {
    const char *text;
    int size;
} Token;
static void tokenise(const char *p, Token *t) {
    while (*p) {
        if (*p == ' ') {
            p++;
            continue;
        }
        int size = *p == '(' || *p == ')' ? 1 : strcspn(p, " ()");
        *t++ = (Token){p, size};
        p += size;
    }
    *t = (Token){"", 0};
}

static Value read_form(Token **at) {
    Token t = *(*at)++;
    if (!t.size) fail("unexpected end");
    if (*t.text == ')') fail("unexpected )");
    if (*t.text == '(') {
        Value list = nil, *tail = &list;
        while (*(*at)->text != ')') {
            *tail = cons(read_form(at), nil);
            tail = &tail->pair->cdr;
        }
        ++*at;
        return list;
    }
    if (*t.text >= '0' && *t.text <= '9') return number(atol(t.text));
    return (Value){SYMBOL, .symbol = intern(t.text, t.size)};
}

static Value primitive(int op, Value *args, int count) {
    Value a = count > 0 ? args[0] : nil, b = count > 1 ? args[1] : nil, list = nil;
    switch (op) {
    case LIST:
        while (count--) list = cons(args[count], list);
        return list;
    case IS_NULL:
        return boolean(a.kind == NIL);
    case CONS:
        if (b.kind != PAIR && b.kind != NIL) fail("not a list");
        return cons(a, b);
    case CAR:
    case CDR:
        if (a.kind != PAIR) fail("not a pair");
        return op == CAR ? car(a) : cdr(a);
    }
    if (a.kind != NUMBER || b.kind != NUMBER) fail("not a number");
    switch (op) {
    case ADD:
        return number(a.number + b.number);
    case SUB:
        return number(a.number - b.number);
    case MUL:
        return number(a.number * b.number);
    case LESS:
        return boolean(a.number < b.number);
    case EQUAL:
        return boolean(a.number == b.number);
    }
    if (!b.number) fail("division by zero");
    return number(op == DIV ? a.number / b.number : a.number % b.number);
}

static Value eval(Value form, Scope *scope) {
    for (;;) {
        if (form.kind == SYMBOL) {
            for (Scope *s = scope; s; s = s->outer)
                if (s->name == form.symbol) return s->value;
            if (!form.symbol->bound) fail("unbound symbol");
            return form.symbol->global;
        }
        if (form.kind != PAIR) return form;
        Value head = car(form), rest = cdr(form);
        switch (head.kind == SYMBOL ? head.symbol->form : CALL) {
        case QUOTE:
            return car(rest);
        case LAMBDA: {
            Closure *c = allocate(sizeof *c);
            *c = (Closure){car(rest), car(cdr(rest)), scope};
            return (Value){CLOSURE, .closure = c};
        }
        case DEFINE: {
            Value v = eval(car(cdr(rest)), scope);
            define(car(rest).symbol, v);
            if (v.kind == PAIR || v.kind == CLOSURE) arena_kept = arena_used;
            return v;
        }
        case IF:
            form = is_false(eval(car(rest), scope)) ? car(cdr(cdr(rest))) : car(cdr(rest));
            continue;
        case COND:
            while (rest.kind == PAIR && is_false(eval(car(car(rest)), scope))) rest = cdr(rest);
            form = rest.kind == PAIR ? car(cdr(car(rest))) : nil;
            continue;
        case LET: {
            Scope *inner = scope;
            for (Value b = car(rest); b.kind == PAIR; b = cdr(b))
                inner = bind(inner, car(car(b)).symbol, eval(car(cdr(car(b))), scope));
            scope = inner;
            form = car(cdr(rest));
            continue;
        }
        }
        Value callee = eval(head, scope), args[8];
        int count = 0, i = 0;
        for (; rest.kind == PAIR && count < 8; rest = cdr(rest))
            args[count++] = eval(car(rest), scope);
        if (callee.kind == BUILTIN) return primitive(callee.number, args, count);
        if (callee.kind != CLOSURE) fail("not a function");
        scope = callee.closure->scope;
        for (Value p = callee.closure->params; p.kind == PAIR; p = cdr(p)) {
            if (i == count) fail("too few arguments");
            scope = bind(scope, car(p).symbol, args[i++]);
        }
        form = callee.closure->body;
    }
}

static bool interpret(const char *source, Value *result) {
    arena_used = arena_kept;
    if (setjmp(on_error)) return false;
    Token tokens[256], *at = tokens;
    tokenise(source, tokens);
    *result = eval(read_form(&at), NULL);
    return true;
}

static void make_program(char *text) {
    int kind = random_below(8), x = random_below(1000), y = random_below(1000),
        n = random_below(12);
    switch (kind) {
    case 0:
        sprintf(text, "(fib %d)", n);
        break;
    case 1:
        sprintf(text, "(gcd (* %d %d) (+ %d 12))", x, n, y);
        break;
    case 2:
        sprintf(text, "(fold + 0 (map (lambda (v) (* v (+ v %d))) (range 0 (+ %d 8))))", x, n);
        break;
    case 3:
        sprintf(text, "(sort (map (lambda (v) (mod (* v %d) 101)) (range 1 (+ %d 4))))", x, n);
        break;
    case 4:
        sprintf(text, "(let ((f (compose (adder %d) (adder %d))) (xs (range 0 %d))) (map f xs))", x,
                y, n);
        break;
    case 5:
        sprintf(text, "(collatz (+ %d 1) 0)", x);
        break;
    case 6:
        sprintf(text, "(let ((a %d) (b %d)) (/ (* a b) (car (range (mod a 5) %d))))", x, y, n);
        break;
    default:
        sprintf(text, "(define total (mod (+ total (* %d %d)) 9973))", x, y);
    }
}

int main(void) {
    int size = getenv("N") ? atoi(getenv("N")) : 100;
    const char *forms[] = {"quote", "lambda", "define", "if", "cond", "let"};
    const char *builtins[] = {"+", "-",    "*",     "/",    "mod", "<",
                              "=", "list", "null?", "cons", "car", "cdr"};
    for (int i = 0; i < 6; i++) intern(forms[i], strlen(forms[i]))->form = QUOTE + i;
    for (int i = 0; i < 12; i++)
        define(intern(builtins[i], strlen(builtins[i])), (Value){BUILTIN, .number = i});
    define(intern("else", 4), boolean(true));
    Value result;
    for (size_t i = 0; i < sizeof prelude / sizeof *prelude; i++)
        if (!interpret(prelude[i], &result)) abort();
    long checksum = 0;
    for (int step = 0; step < size; step++) {
        char source[128];
        make_program(source);
        if (!interpret(source, &result))
            checksum = mix(checksum, strlen(reason));
        else if (result.kind == NUMBER)
            checksum = mix(checksum, result.number);
        else
            for (; result.kind == PAIR; result = cdr(result))
                checksum = mix(checksum, car(result).number);
    }
    printf("%ld\n", checksum);
}
