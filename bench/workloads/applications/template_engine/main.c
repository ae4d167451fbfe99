#include <ctype.h>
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

#define PICK(from) from[random_below(sizeof from / sizeof *from)]
static const char *words[] = {"lamp",  "desk", "R&D kit", "<b>chair</b>",
                              "shelf", "mug",  "cable",   "notebook"};
static const char *people[] = {"Ada", "Grace", "Linus", "Tom & Jerry", "Edsger", "Barbara"};
static const char *cities[] = {"Oslo", "Lima", "Cairo", "Perth", "Quebec"};
static const char *fragments[] = {
    "<h1>{{shop | upper}}: page {{page}}</h1>\n",
    "{{! greet the reader }}<p>Dear {{ customer.name }},{{#customer.vip}} our valued "
    "guest,{{/customer.vip}}</p>\n",
    "{{#customer}}{{> address}}{{/customer}}\n",
    "{{#orders}}<h2>Order {{id}}</h2><ul>{{#lines}}{{> line}}{{/lines}}</ul>{{/orders}}\n",
    "{{^orders}}<p>No orders yet, {{customer.name}}.</p>{{/orders}}\n",
    "<table>{{#orders}}<tr><td>{{id}}</td><td>{{#paid}}paid{{/paid}}{{^paid}}due{{/paid}}</td></"
    "tr>{{/orders}}</table>\n",
    "<footer>{{& footer}} {{customer.phone}} {{missing.field}}</footer>\n",
};

typedef struct Value {
    enum { NUMBER, STRING, BOOLEAN, ARRAY, OBJECT } kind;
    int number;
    const char *key, *text;
    struct Value *first, *last, *next;
} Value;
typedef struct Scope {
    const Value *value;
    const struct Scope *outer;
} Scope;
typedef struct Node {
    enum { TEXT, VARIABLE, RAW, SECTION, INVERTED, CLOSE, PARTIAL, COMMENT } kind;
    int size, depth;
    const char *text, *name, *filter, *path[4];
    struct Node *children, *next;
} Node;

static struct {
    const char *name, *source;
    Node *nodes;
} partials[] = {
    {"address",
     "<address>{{name}}, {{address.number}} High St, {{address.city | upper}}</address>"},
    {"line",
     "<li>{{quantity}} x {{title}} at {{price}} {{currency}}{{#tags}} [{{.}}]{{/tags}}</li>\n"},
};

static char *out;
static size_t out_size, out_capacity;
static void put(const char *text, size_t size) {
    if (out_size + size > out_capacity) out = realloc(out, out_capacity = 2 * (out_size + size));
    memcpy(out + out_size, text, size);
    out_size += size;
}

static char *trimmed(const char *from, const char *to) {
    while (from < to && *from == ' ') from++;
    while (to > from && to[-1] == ' ') to--;
    return memcpy(allocate(to - from + 1), from, to - from);
}

static Node *read_tag(const char *from, const char *to) {
    Node *n = allocate(sizeof *n);
    while (*from == ' ') from++;
    switch (*from++) {
    case '#':
        n->kind = SECTION;
        break;
    case '^':
        n->kind = INVERTED;
        break;
    case '/':
        n->kind = CLOSE;
        break;
    case '>':
        n->kind = PARTIAL;
        break;
    case '!':
        n->kind = COMMENT;
        break;
    case '&':
        n->kind = RAW;
        break;
    default:
        n->kind = VARIABLE;
        from--;
    }
    const char *bar = memchr(from, '|', to - from);
    n->name = trimmed(from, bar ? bar : to);
    if (bar) n->filter = trimmed(bar + 1, to);
    return n;
}

static bool tokenise(const char *rest, Node **tail) {
    while (*rest) {
        const char *open = strstr(rest, "{{");
        if (open != rest) {
            Node *n = *tail = allocate(sizeof *n);
            n->text = rest;
            n->size = open ? open - rest : strlen(rest);
            tail = &n->next;
        }
        if (!open) break;
        const char *close = strstr(open, "}}");
        if (!close) return false;
        Node *n = read_tag(open + 2, close);
        if (n->kind != COMMENT) {
            *tail = n;
            tail = &n->next;
        }
        rest = close + 2;
    }
    return true;
}

static bool parse(Node **tokens, const char *inside, Node **tail) {
    for (Node *n; (n = *tokens);) {
        *tokens = n->next;
        n->next = NULL;
        if (n->kind == CLOSE) return inside && !strcmp(inside, n->name);
        if (n->kind != TEXT && strcmp(n->name, "."))
            for (const char *p = n->name; n->depth < 4;) {
                const char *end = p + strcspn(p, ".");
                n->path[n->depth++] = trimmed(p, end);
                if (!*end) break;
                p = end + 1;
            }
        if ((n->kind == SECTION || n->kind == INVERTED) && !parse(tokens, n->name, &n->children))
            return false;
        *tail = n;
        tail = &n->next;
    }
    return !inside;
}

static bool compile(const char *source, Node **nodes) {
    Node *tokens = *nodes = NULL;
    return tokenise(source, &tokens) && parse(&tokens, NULL, nodes);
}

static const Value *field(const Value *object, const char *key) {
    if (!object || object->kind != OBJECT) return NULL;
    const Value *v = object->first;
    while (v && strcmp(v->key, key)) v = v->next;
    return v;
}

static const Value *lookup(const Scope *scope, const Node *n) {
    if (!n->depth) return scope->value;
    const Value *v = NULL;
    for (; scope && !v; scope = scope->outer) v = field(scope->value, n->path[0]);
    for (int i = 1; i < n->depth; i++) v = field(v, n->path[i]);
    return v;
}

static void show(const Node *n, const Value *v) {
    char digits[16];
    const char *p = v->text;
    if (v->kind == NUMBER) {
        sprintf(digits, "%d", v->number);
        p = digits;
    }
    bool upper = n->filter && !strcmp(n->filter, "upper"), escape = n->kind == VARIABLE;
    for (; *p; p++) {
        char c = upper ? toupper(*p) : *p;
        if (escape && c == '&')
            put("&amp;", 5);
        else if (escape && c == '<')
            put("&lt;", 4);
        else if (escape && c == '>')
            put("&gt;", 4);
        else
            put(&c, 1);
    }
}

static void render(const Node *n, const Scope *scope) {
    for (; n; n = n->next) {
        if (n->kind == TEXT) {
            put(n->text, n->size);
            continue;
        }
        if (n->kind == PARTIAL) {
            for (int i = 0; i < 2; i++)
                if (!strcmp(partials[i].name, n->name)) render(partials[i].nodes, scope);
            continue;
        }
        const Value *v = lookup(scope, n);
        bool empty = !v || (v->kind == BOOLEAN && !v->number) || (v->kind == ARRAY && !v->first);
        if (n->kind == INVERTED && empty) render(n->children, scope);
        if (empty || n->kind == INVERTED) continue;
        if (n->kind != SECTION)
            show(n, v);
        else if (v->kind != ARRAY)
            render(n->children, &(Scope){v, scope});
        else
            for (v = v->first; v; v = v->next) render(n->children, &(Scope){v, scope});
    }
}

static Value *add(Value *parent, const char *key, int kind) {
    Value *v = allocate(sizeof *v);
    v->kind = kind;
    v->key = key;
    if (parent->last)
        parent->last->next = v;
    else
        parent->first = v;
    return parent->last = v;
}

static char *numbered(const char *prefix, int n) {
    char *text = allocate(16);
    sprintf(text, "%s%d", prefix, n);
    return text;
}

static void make_order(Value *order) {
    add(order, "id", STRING)->text = numbered("A", random_below(90000));
    add(order, "paid", BOOLEAN)->number = random_below(3) > 0;
    Value *lines = add(order, "lines", ARRAY);
    for (int left = random_below(4) + 1; left; left--) {
        Value *line = add(lines, NULL, OBJECT);
        add(line, "title", STRING)->text = PICK(words);
        add(line, "quantity", NUMBER)->number = random_below(9) + 1;
        int price = add(line, "price", NUMBER)->number = random_below(500);
        if (price < 150) {
            Value *tags = add(line, "tags", ARRAY);
            add(tags, NULL, STRING)->text = "sale";
            add(tags, NULL, STRING)->text = "new";
        }
    }
}

static void make_data(Value *data, int page) {
    add(data, "shop", STRING)->text = "Bits & Bobs";
    add(data, "currency", STRING)->text = "EUR";
    add(data, "footer", STRING)->text = "<hr>Thank you";
    add(data, "page", NUMBER)->number = page;
    Value *customer = add(data, "customer", OBJECT);
    add(customer, "name", STRING)->text = PICK(people);
    const char *city = PICK(cities);
    int number = random_below(200);
    add(customer, "vip", BOOLEAN)->number = number < 50;
    Value *address = add(customer, "address", OBJECT);
    add(address, "number", NUMBER)->number = number;
    add(address, "city", STRING)->text = city;
    if (number > 120) add(customer, "phone", STRING)->text = numbered("555-", number);
    Value *orders = add(data, "orders", ARRAY);
    for (int left = random_below(5); left; left--) make_order(add(orders, NULL, OBJECT));
}

int main(void) {
    int size = getenv("N") ? atoi(getenv("N")) : 100;
    for (int i = 0; i < 2; i++) compile(partials[i].source, &partials[i].nodes);
    size_t mark = arena_used;
    long checksum = 0;
    for (int page = 1; page <= size; page++) {
        arena_used = mark;
        out_size = 0;
        char source[1024], *end = stpcpy(source, "<html>");
        for (int i = 0; i < 6; i++) end = stpcpy(end, PICK(fragments));
        if (random_below(50) == 0) end = stpcpy(end, "{{#orders}}");
        strcpy(end, "</html>");
        Value data = {.kind = OBJECT};
        make_data(&data, page);
        Node *nodes;
        if (!compile(source, &nodes)) {
            checksum++;
            continue;
        }
        render(nodes, &(Scope){&data, NULL});
        long sum = 0;
        for (size_t i = 0; i < out_size; i++) sum += (i + 1) * out[i];
        checksum = mix(checksum, sum);
    }
    printf("%ld\n", checksum);
}
