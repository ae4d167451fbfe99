/* Compiles a letter template into parts and renders it for N customers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    enum { LITERAL, FIELD, CAPITALS } kind;
    char *text;
} Part;
typedef struct {
    const char *name, *text;
    int number;
} Binding;
typedef struct {
    char *text;
    size_t size, room;
} Buffer;

static int compile(const char *rest, Part *parts) {
    int count = 0;
    for (const char *open; (open = strstr(rest, "{{"));) {
        const char *close = strstr(rest, "}}"), *name = open + 2;
        parts[count++] = (Part){LITERAL, strndup(rest, open - rest)};
        int kind = *name == '^' ? (name++, CAPITALS) : FIELD;
        parts[count++] = (Part){kind, strndup(name, close - name)};
        rest = close + 2;
    }
    parts[count++] = (Part){LITERAL, strdup(rest)};
    return count;
}

static void append(Buffer *out, const char *text) {
    size_t size = strlen(text);
    while (out->size + size >= out->room) out->text = realloc(out->text, out->room *= 2);
    memcpy(out->text + out->size, text, size + 1);
    out->size += size;
}

static Buffer render(const Part *parts, int count, const Binding *values) {
    Buffer out = {malloc(128), 0, 128};
    for (const Part *part = parts; part < parts + count; part++) {
        if (part->kind == LITERAL) {
            append(&out, part->text);
            continue;
        }
        const Binding *value = values;
        while (strcmp(value->name, part->text)) value++;
        char digits[16];
        if (!value->text) snprintf(digits, sizeof digits, "%d", value->number);
        size_t start = out.size;
        append(&out, value->text ? value->text : digits);
        if (part->kind == CAPITALS)
            for (char *c = out.text + start; *c; c++)
                if (*c >= 'a' && *c <= 'z') *c -= 'a' - 'A';
    }
    return out;
}

int main(void) {
    static const char *names[] = {"Ada", "Bartholomew", "Chen", "Dagny", "Emeka"};
    static const char *cities[] = {"Oslo", "Valparaiso", "Accra", "Kyoto"};
    static const char *goods[] = {"kettles", "lamps", "garden chairs"};
    Part parts[32];
    int count = compile("Dear {{name}},\nyour order {{order}} of {{count}} {{item}} has left for "
                        "{{^city}}.\nThank you, {{name}}!\n",
                        parts);
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    for (long id = 1; id <= n; id++) {
        int who = draw(5), where = draw(4), what = draw(3), many = draw(40);
        char order[24];
        snprintf(order, sizeof order, "A-%ld", id);
        Binding customer[] = {{"name", names[who]},
                              {"city", cities[where]},
                              {"item", goods[what]},
                              {"count", NULL, many + 2},
                              {"order", order}};
        Buffer out = render(parts, count, customer);
        checksum += out.size * (strstr(out.text, "left") - out.text);
        free(out.text);
    }
    printf("%ld\n", checksum);
}
