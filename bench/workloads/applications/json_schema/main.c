/* Validates N generated orders against a schema, and tallies the paths of the errors. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NIL, BOOLEAN, NUMBER, STRING, ARRAY, OBJECT, INTEGER } Type;
typedef struct Value {
    Type type;
    int count; /* characters or children */
    double number;
    const char *text, *key;
    struct Value *first, *last, *next;
} Value;

typedef enum { PLAIN, DIGITS, EMAIL } Format;
typedef struct Schema Schema;
typedef struct {
    const char *key;
    const Schema *schema;
} Property;
struct Schema {
    Type type;
    Format format;
    int closed, min_size, max_size, has_minimum, has_maximum;
    double minimum, maximum;
    const char *prefix, **one_of, **required;
    const Schema *items, **any_of;
    const Property *properties;
};
#define S(...)                                                                                     \
    &(const Schema) {                                                                              \
        __VA_ARGS__                                                                                \
    }
#define NAMES(...)                                                                                 \
    (const char *[]) {                                                                             \
        __VA_ARGS__, NULL                                                                          \
    }
#define PROPERTIES(...)                                                                            \
    (const Property[]) {                                                                           \
        __VA_ARGS__, {                                                                             \
            NULL, NULL                                                                             \
        }                                                                                          \
    }

static const Schema address_schema = {
    OBJECT, .required = NAMES("street", "city", "zip"), .closed = 1,
    .properties =
        PROPERTIES({"street", S(STRING, .min_size = 5, .max_size = 16)},
                   {"city", S(STRING, .one_of = NAMES("Oslo", "Lima", "Quito", "Hanoi", "Accra"))},
                   {"zip", S(STRING, DIGITS, .min_size = 5, .max_size = 5)})};
static const Schema item_schema = {
    OBJECT, .required = NAMES("sku", "quantity", "price"),
    .properties = PROPERTIES(
        {"sku", S(STRING, .prefix = "SKU-")},
        {"quantity", S(INTEGER, .has_minimum = 1, .minimum = 1, .has_maximum = 1, .maximum = 20)},
        {"price", S(NUMBER, .has_minimum = 1, .minimum = 1)},
        {"parts", S(ARRAY, .max_size = 2, .items = &item_schema)})};
static const Schema order_schema = {
    OBJECT, .required = NAMES("id", "status", "customer", "items"), .closed = 1,
    .properties = PROPERTIES(
        {"id", S(INTEGER, .has_minimum = 1)},
        {"status", S(STRING, .one_of = NAMES("new", "paid", "shipped", "returned"))},
        {"gift", S(BOOLEAN)},
        {"note", S(.any_of = (const Schema *[]){S(NIL), S(STRING, .max_size = 12), NULL})},
        {"customer",
         S(OBJECT, .required = NAMES("email", "address"),
           .properties = PROPERTIES({"email", S(STRING, EMAIL)}, {"address", &address_schema}))},
        {"items", S(ARRAY, .min_size = 1, .items = &item_schema)})};

static const char *cities[] = {"Oslo",  "Lima", "Quito", "Hanoi",
                               "Accra", "Oslo", "Lima",  "Atlantis"};
static const char *statuses[] = {"new", "paid", "shipped", "returned",
                                 "new", "paid", "shipped", "lost"};
static const char *words[] = {"elm", "harbour", "mill", "station", "cathedral", "oak"};
static long seed = 90210, checksum;

static int roll(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static void mix(long amount) {
    checksum = (checksum * 31 + amount) % 1000000007;
}

/* One document at a time lives in these pools. */
static Value pool[2048];
static char texts[16384], *text_end;
static int used;

static char *put_number(char *out, long n) {
    char digits[20];
    int count = 0;
    do digits[count++] = '0' + n % 10;
    while (n /= 10);
    while (count) *out++ = digits[--count];
    *out = 0;
    return out;
}

static Value *make(Type type) {
    pool[used] = (Value){type};
    return &pool[used++];
}
static Value *number(double n) {
    Value *v = make(NUMBER);
    v->number = n;
    return v;
}
static Value *string(const char *s) {
    Value *v = make(STRING);
    v->text = s;
    v->count = strlen(s);
    return v;
}

/* Joins the parts, leaving out n if it is negative. */
static Value *joined(const char *head, long n, const char *middle, const char *tail) {
    Value *v = make(STRING);
    char *p = stpcpy(text_end, head);
    if (n >= 0) p = put_number(p, n);
    p = stpcpy(stpcpy(p, middle), tail);
    v->text = text_end, v->count = p - text_end;
    text_end = p + 1;
    return v;
}

static void add(Value *parent, const char *key, Value *child) {
    child->key = key;
    if (parent->last)
        parent->last->next = child;
    else
        parent->first = child;
    parent->last = child;
    parent->count++;
}

static Value *make_items(int count, int depth) {
    Value *items = make(ARRAY);
    while (count--) {
        int flaw = roll(30), code = roll(9000), quantity = roll(22);
        Value *item = make(OBJECT);
        add(item, "sku", joined(flaw == 1 ? "OLD-" : "SKU-", code, "", ""));
        add(item, "quantity", number(flaw == 2 ? quantity + 0.5 : quantity));
        if (flaw != 0) add(item, "price", flaw == 3 ? string("free") : number(code / 4.0));
        if (flaw > 26 && depth < 3) add(item, "parts", make_items(flaw - 26, depth + 1));
        add(items, NULL, item);
    }
    return items;
}

static Value *make_order(long id) {
    int flaw = roll(24), pick = roll(6), city = roll(8), status = roll(8), zip = roll(99000),
        count = roll(7);
    const char *word = words[pick];
    char house[] = {'0' + city, ' ', 0};
    Value *address = make(OBJECT), *customer = make(OBJECT), *order = make(OBJECT);
    add(address, "street", joined(house, -1, word, " road"));
    add(address, "city", string(cities[city]));
    add(address, "zip", joined(flaw == 0 ? "N" : "", zip, "", ""));
    if (flaw == 1) add(address, "planet", string("Earth"));
    add(customer, "email",
        flaw == 2 ? joined(word, -1, ".example.org", "") : joined(word, id, "@example.org", ""));
    if (flaw != 3) add(customer, "address", address);
    add(order, "id", flaw == 4 ? joined("#", id, "", "") : number(id));
    add(order, "status", string(statuses[status]));
    add(order, "customer", customer);
    add(order, "items", make_items(count, 0));
    if (flaw == 5) add(order, "gift", string("yes"));
    if (flaw == 6) add(order, "coupon", number(10));
    if (flaw == 7) add(order, "note", make(NIL));
    if (flaw > 15) {
        add(order, "gift", make(BOOLEAN));
        add(order, "note", joined("by the ", -1, word, ""));
    }
    return order;
}

static char path[96], errors[1024][128];
static int nerrors;

static void fail(char *end, const char *rule) {
    char *out = errors[nerrors++];
    memcpy(out, path, end - path);
    strcpy(stpcpy(out + (end - path), ": "), rule);
}

static char *enter(char *end, const char *key) {
    *end = '/';
    return stpcpy(end + 1, key);
}

static int has_format(const char *text, Format format) {
    int signs = 0;
    for (; *text; text++) {
        signs += *text == '@';
        if (format == DIGITS && (*text < '0' || *text > '9')) return 0;
    }
    return format != EMAIL || signs == 1;
}

/* The value's path runs from `path` to `end`. */
static void validate(const Value *v, const Schema *s, char *end) {
    if (s->any_of) {
        int before = nerrors;
        for (const Schema **option = s->any_of; *option; option++) {
            validate(v, *option, end);
            if (nerrors == before) return;
            nerrors = before;
        }
        fail(end, "any_of");
        return;
    }
    if (s->type == INTEGER ? v->type != NUMBER || floor(v->number) != v->number
                           : v->type != s->type) {
        fail(end, "type");
    } else if (v->type == STRING) {
        if (v->count < s->min_size) fail(end, "min_length");
        if (s->max_size && v->count > s->max_size) fail(end, "max_length");
        if (s->prefix && strncmp(v->text, s->prefix, strlen(s->prefix))) fail(end, "prefix");
        if (s->one_of) {
            const char **choice = s->one_of;
            while (*choice && strcmp(*choice, v->text)) choice++;
            if (!*choice) fail(end, "one_of");
        }
        if (s->format && !has_format(v->text, s->format)) fail(end, "format");
    } else if (v->type == ARRAY) {
        if (v->count < s->min_size) fail(end, "min_items");
        if (s->max_size && v->count > s->max_size) fail(end, "max_items");
        int index = 0;
        *end = '/';
        for (const Value *e = v->first; e; e = e->next)
            validate(e, s->items, put_number(end + 1, index++));
    } else if (v->type == OBJECT) {
        for (const char **key = s->required; *key; key++) {
            const Value *f = v->first;
            while (f && strcmp(f->key, *key)) f = f->next;
            if (!f || f->type == NIL) fail(enter(end, *key), "required");
        }
        for (const Value *f = v->first; f; f = f->next) {
            const Property *p = s->properties;
            while (p->key && strcmp(p->key, f->key)) p++;
            if (p->key)
                validate(f, p->schema, enter(end, f->key));
            else if (s->closed)
                fail(enter(end, f->key), "closed");
        }
    } else {
        if (s->has_minimum && v->number < s->minimum) fail(end, "minimum");
        if (s->has_maximum && v->number > s->maximum) fail(end, "maximum");
    }
}

/* The schema and the generator allow fewer than 2,000 labels. */
enum { SLOTS = 4096 };
static struct Entry {
    char *label;
    long seen;
} table[SLOTS], *in_order[SLOTS];
static int nentries;

static void tally(const char *label) {
    unsigned h = 2166136261u;
    for (const char *p = label; *p; p++) h = (h ^ *p) * 16777619u;
    while (table[h % SLOTS].label && strcmp(table[h % SLOTS].label, label)) h++;
    struct Entry *e = &table[h % SLOTS];
    if (!e->label) e->label = strdup(label), in_order[nentries++] = e;
    e->seen++;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 1000, valid = 0;
    for (long id = 0; id < n; id++) {
        used = nerrors = 0;
        text_end = texts;
        validate(make_order(id), &order_schema, path);
        valid += nerrors == 0;
        for (int i = 0; i < nerrors; i++) tally(errors[i]);
    }
    for (int i = 0; i < nentries; i++) {
        for (const char *p = in_order[i]->label; *p; p++) mix(*p);
        mix(in_order[i]->seen);
    }
    mix(valid);
    printf("%ld\n", checksum);
    return 0;
}
