/* A web service that answers N requests. Each is parsed from its text into a path, a query and
   headers, matched against routes with parameters, checked for a session and a quota, and answered
   as text. The request is cut up where it lies. */
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 23;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { MOST = 16, SLOTS = 2048 };
typedef struct {
    int count;
    struct {
        const char *name, *value;
    } items[MOST];
} Pairs;
typedef struct {
    int size;
    char text[1024];
} Buffer;
typedef struct {
    char name[24];
    int price, version;
} Product;
typedef struct {
    const Product *product;
    int count;
} Line;
typedef struct {
    char user[16];
    int used, count, capacity;
    Line *cart;
} Session;
typedef struct {
    char *method, *path, *body;
    Pairs query, headers, params;
    Session *session;
} Request;
typedef struct {
    int status;
    Pairs headers;
    Buffer body;
    char tag[16];
} Response;
typedef void Action(Request *, Response *);
typedef struct {
    const char *method;
    char *segments[MOST];
    int count;
    Action *action;
    bool private;
    long hits;
} Route;
typedef struct {
    char *key;
    void *value;
} Table[SLOTS];

static Route routes[MOST];
static int route_count, served;
static Table sessions, products;

static unsigned slot(Table table, const char *key) {
    unsigned hash = 2166136261u;
    for (const char *c = key; *c; c++) hash = (hash ^ *c) * 16777619u;
    while (table[hash %= SLOTS].key && strcmp(table[hash].key, key)) hash++;
    return hash;
}
static void *find(Table table, const char *key) {
    return table[slot(table, key)].value;
}
static void *insert(Table table, const char *key, size_t size) {
    unsigned at = slot(table, key);
    table[at].key = strdup(key);
    return table[at].value = calloc(1, size);
}

static void put(Pairs *pairs, const char *name, const char *value) {
    if (pairs->count < MOST)
        pairs->items[pairs->count].name = name, pairs->items[pairs->count++].value = value;
}
static const char *get(const Pairs *pairs, const char *name) {
    for (int i = 0; i < pairs->count; i++)
        if (!strcmp(pairs->items[i].name, name)) return pairs->items[i].value;
    return NULL;
}

static void add(Buffer *buffer, const char *text) {
    buffer->size = stpcpy(buffer->text + buffer->size, text) - buffer->text;
}
static void addf(Buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    buffer->size +=
        vsnprintf(buffer->text + buffer->size, sizeof buffer->text - buffer->size, format, values);
    va_end(values);
}

static int split(char *text, const char *separator, char **parts) {
    int count = 0;
    for (char *end; count < MOST - 1 && (end = strstr(text, separator));
         text = end + strlen(separator))
        *end = 0, parts[count++] = text;
    parts[count++] = text;
    return count;
}

static bool parse_number(const char *text, int *number) {
    char *end;
    return text && (*number = strtol(text, &end, 10), end != text && !*end);
}

static void parse_pairs(char *text, const char *separator, Pairs *pairs) {
    char *parts[MOST];
    pairs->count = 0;
    for (int i = 0, count = split(text, separator, parts); i < count; i++) {
        char *sign = strchr(parts[i], '=');
        if (sign && sign > parts[i]) *sign = 0, put(pairs, parts[i], sign + 1);
    }
}

static bool parse_request(char *text, Request *request) {
    char *gap = strstr(text, "\n\n"), *lines[MOST], *words[MOST];
    *gap = 0;
    int count = split(text, "\n", lines);
    request->query.count = request->headers.count = 0;
    if (split(lines[0], " ", words) < 3 || strcmp(words[2], "HTTP/1.1")) return false;
    request->method = words[0], request->path = words[1], request->body = gap + 2;
    char *mark = strchr(request->path, '?');
    if (mark) *mark = 0, parse_pairs(mark + 1, "&", &request->query);
    for (int i = 1; i < count; i++) {
        char *at = lines[i];
        for (; *at != ':'; at++) *at = tolower(*at);
        *at++ = 0;
        while (isspace(*at)) at++;
        for (char *end = at + strlen(at); end > at && isspace(end[-1]);) *--end = 0;
        put(&request->headers, lines[i], at);
    }
    return true;
}

static void add_route(const char *method, const char *pattern, Action *action, bool private) {
    Route *route = &routes[route_count++];
    *route = (Route){method, .action = action, .private = private};
    route->count = split(strdup(pattern + 1), "/", route->segments);
}

/* segments were cut from a copy of path, so a wildcard takes the rest of path from the same offset.
 */
static bool match_path(const Route *route, const char *path, char **segments, int count,
                       Pairs *params) {
    params->count = 0;
    for (int i = 0; i < route->count; i++) {
        const char *wanted = route->segments[i];
        if (i == count) return false;
        if (*wanted == '*') return put(params, "rest", path + (segments[i] - segments[0])), true;
        if (*wanted == ':')
            put(params, wanted + 1, segments[i]);
        else if (strcmp(wanted, segments[i]))
            return false;
    }
    return count == route->count;
}

static Buffer *respond(Response *response, int status, const char *type) {
    response->status = status;
    put(&response->headers, "Content-Type", type);
    return &response->body;
}
static void refuse(Response *response, int status, const char *why) {
    add(respond(response, status, "text/plain"), why);
}
static Buffer *json(Response *response, int status) {
    return respond(response, status, "application/json");
}

static bool authenticate(Request *request, Response *response) {
    const char *token = NULL, *cookie = get(&request->headers, "cookie"),
               *bearer = get(&request->headers, "authorization");
    if (cookie) {
        Pairs pairs;
        parse_pairs((char *)cookie, "; ", &pairs);
        token = get(&pairs, "session");
    }
    if (bearer && !strncmp(bearer, "Bearer ", 7)) token = bearer + 7;
    if (!token || !(request->session = find(sessions, token)))
        return refuse(response, 401, "sign in first"), false;
    if (++request->session->used <= 40) return true;
    request->session->used = 0;
    return refuse(response, 429, "slow down"), false;
}

static void dispatch(Request *request, Response *response) {
    char copy[256], *segments[MOST];
    int count = split(strcpy(copy, request->path + 1), "/", segments);
    bool known = false;
    for (Route *route = routes; route < routes + route_count; route++) {
        if (!match_path(route, request->path + 1, segments, count, &request->params)) continue;
        known = true;
        if (strcmp(route->method, request->method)) continue;
        route->hits++;
        if (!route->private || authenticate(request, response)) route->action(request, response);
        return;
    }
    refuse(response, known ? 405 : 404, known ? request->method : "nothing at ");
    add(&response->body, known ? " is not allowed" : request->path);
}

static const char *reason(int status) {
    switch (status) {
    case 200:
        return "OK";
    case 201:
        return "Created";
    case 304:
        return "Not Modified";
    case 400:
        return "Bad Request";
    case 401:
        return "Unauthorized";
    case 403:
        return "Forbidden";
    case 404:
        return "Not Found";
    case 405:
        return "Method Not Allowed";
    default:
        return "Too Many Requests";
    }
}

static void serve(char *text, Buffer *out) {
    Request request;
    Response response;
    response.headers.count = response.body.size = response.body.text[0] = 0;
    served++;
    if (parse_request(text, &request))
        dispatch(&request, &response);
    else
        refuse(&response, 400, "unreadable request");
    char size[16], id[16];
    sprintf(size, "%d", response.body.size), sprintf(id, "r%d", served);
    put(&response.headers, "Content-Length", size), put(&response.headers, "X-Request-Id", id);
    const char *origin = get(&request.headers, "origin");
    if (origin) put(&response.headers, "Access-Control-Allow-Origin", origin);
    addf(out, "HTTP/1.1 %d %s\n", response.status, reason(response.status));
    for (int i = 0; i < response.headers.count; i++)
        add(out, response.headers.items[i].name), add(out, ": "),
            add(out, response.headers.items[i].value), add(out, "\n");
    add(out, "\n"), add(out, response.body.text);
}

static void health(Request *request, Response *response) {
    (void)request;
    addf(json(response, 200), "{\"served\":%d}", served);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static void asset(Request *request, Response *response) {
    const char *rest = get(&request->params, "rest");
    const char *type = ends_with(rest, ".css")  ? "text/css"
                       : ends_with(rest, ".js") ? "text/javascript"
                                                : "application/octet-stream";
    addf(respond(response, 200, type), "/* %s */", rest);
    put(&response->headers, "Cache-Control", "max-age=3600");
}

static void describe(Buffer *body, const Product *product) {
    addf(body, "{\"name\":\"%s\",\"price\":%d}", product->name, product->price);
}

static void list_products(Request *request, Response *response) {
    const char *from_text = get(&request->query, "from"),
               *limit_text = get(&request->query, "limit");
    int from = 0, limit = 3;
    if ((from_text && !parse_number(from_text, &from)) ||
        (limit_text && !parse_number(limit_text, &limit))) {
        refuse(response, 400, "not a number");
        return;
    }
    Buffer *body = json(response, 200);
    add(body, "[");
    for (int at = from; at < from + limit; at++) {
        char id[16];
        sprintf(id, "p%d", at);
        const Product *product = find(products, id);
        if (!product) break;
        if (at > from) add(body, ",");
        describe(body, product);
    }
    add(body, "]");
}

static Product *named_product(Request *request, Response *response) {
    Product *product = find(products, get(&request->params, "id"));
    if (!product) refuse(response, 404, "no such product");
    return product;
}

static bool own_cart(Request *request, Response *response) {
    bool own = !strcmp(get(&request->params, "user"), request->session->user);
    if (!own) refuse(response, 403, "not your cart");
    return own;
}

static void show_product(Request *request, Response *response) {
    const Product *product = named_product(request, response);
    if (!product) return;
    sprintf(response->tag, "v%d", product->version);
    const char *held = get(&request->headers, "if-none-match");
    if (held && !strcmp(held, response->tag))
        response->status = 304;
    else
        describe(json(response, 200), product);
    put(&response->headers, "ETag", response->tag);
}

static void reprice(Request *request, Response *response) {
    Product *product = named_product(request, response);
    if (!product) return;
    Pairs form;
    int price;
    parse_pairs(request->body, "&", &form);
    if (!parse_number(get(&form, "price"), &price)) {
        refuse(response, 400, "not a number");
        return;
    }
    product->price = price, product->version = product->version % 3 + 1;
    addf(json(response, 200), "{\"version\":%d}", product->version);
}

static void add_to_cart(Request *request, Response *response) {
    const Product *product = own_cart(request, response) ? named_product(request, response) : NULL;
    if (!product) return;
    Session *s = request->session;
    int at = 0;
    while (at < s->count && s->cart[at].product != product) at++;
    if (at == s->capacity)
        s->cart = realloc(s->cart, (s->capacity = 2 * s->capacity + 4) * sizeof(Line));
    if (at == s->count) s->cart[s->count++] = (Line){product, 0};
    addf(json(response, 201), "{\"count\":%d}", ++s->cart[at].count);
}

static void check_out(Request *request, Response *response) {
    if (!own_cart(request, response)) return;
    Session *s = request->session;
    int total = 0;
    for (int i = 0; i < s->count; i++) total += s->cart[i].product->price * s->cart[i].count;
    s->count = 0;
    addf(json(response, 200), "{\"user\":\"%s\",\"total\":%d}", s->user, total);
}

static void compose(Buffer *text) {
    int pick = draw(100), who = draw(210), item = draw(520);
    if (pick == 0)
        add(text, "GET /health");
    else if (pick == 1)
        addf(text, "DELETE /api/products/p%d", item);
    else if (pick == 2)
        add(text, "GET /api/products?limit=all");
    else if (pick == 3)
        addf(text, "POST /api/users/user%d/orders", item);
    else if (pick == 4)
        add(text, "GET /favicon.ico");
    else if (pick == 5)
        add(text, "GET /two words");
    else if (pick < 11)
        addf(text, "PUT /api/products/p%d", item);
    else if (pick < 16)
        addf(text, "POST /api/users/user%d/orders", who);
    else if (pick < 22)
        addf(text, "GET /static/app%d.js", item);
    else if (pick < 28)
        addf(text, "GET /static/themes/t%d/site.css", who);
    else if (pick < 40)
        addf(text, "GET /api/products?from=%d&limit=4&sort=name", item);
    else if (pick < 60)
        addf(text, "POST /api/users/user%d/cart/p%d", who, item);
    else
        addf(text, "GET /api/products/p%d", item);
    addf(text, " HTTP/1.1\nHost: shop.example\nUser-Agent: client/%d\nAccept: */*\n", who);
    addf(text,
         who < 120 ? "Cookie: theme=dark; session=s%d; lang=en\n" : "Authorization: Bearer s%d\n",
         who);
    if (who < 50) add(text, "Origin: https://app.example\n");
    if (pick >= 80) add(text, "If-None-Match: v1\n");
    add(text, "\n");
    if (pick < 11) addf(text, "currency=EUR&price=%d", who + 5);
}

int main(void) {
    add_route("GET", "/health", health, false);
    add_route("GET", "/static/*", asset, false);
    add_route("GET", "/api/products", list_products, false);
    add_route("GET", "/api/products/:id", show_product, false);
    add_route("PUT", "/api/products/:id", reprice, true);
    add_route("POST", "/api/users/:user/cart/:id", add_to_cart, true);
    add_route("POST", "/api/users/:user/orders", check_out, true);
    for (int i = 0; i < 500; i++) {
        char key[16];
        sprintf(key, "p%d", i);
        Product *product = insert(products, key, sizeof(Product));
        sprintf(product->name, "Product %d", i), product->price = 10 + i, product->version = 1;
        key[0] = 's';
        if (i < 200)
            sprintf(((Session *)insert(sessions, key, sizeof(Session)))->user, "user%d", i);
    }
    for (int n = getenv("N") ? atoi(getenv("N")) : 2000; served < n;) {
        Buffer text, sent;
        text.size = sent.size = 0;
        compose(&text);
        serve(text.text, &sent);
        mix(sent.size);
        if (served % 64 == 0)
            for (int i = 0; i < sent.size; i++) mix(sent.text[i]);
    }
    for (int i = 0; i < route_count; i++)
        if (routes[i].hits) mix(routes[i].hits);
    printf("%ld\n", checksum);
}
