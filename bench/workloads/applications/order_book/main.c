/* A limit order book for four symbols: N limit orders, market orders, cancellations and quotes.
   Each side is an array of price levels with the best last, and each level is a queue of orders. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 7;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { BUY, SELL };
typedef struct {
    int id, symbol, side, price, size, account;
} Order; /* a price of 0 is no limit */
typedef struct {
    int id, account, size;
} Resting;
typedef struct {
    int price, size, count, capacity;
    Resting *orders;
} Level;
typedef struct {
    Level *levels;
    int count, capacity;
} Side;
typedef struct {
    Side sides[2];
    int last;
    long volume;
} Book;
typedef struct {
    int maker, price, size;
} Fill;
typedef struct {
    enum { EXECUTED, CANCELLED, QUOTED, REJECTED } kind;
    Fill *fills;
    int count, size, bids, asks, last;
    const char *reason;
} Report;

static Book books[4];
static struct { long cash, shares, trades; } accounts[50];

static bool better(int side, int price, int than) {
    return side == BUY ? price > than : price < than;
}
static Report rejected(const char *reason) {
    return (Report){REJECTED, .reason = reason};
}

static bool find_level(const Side *s, int side, int price, int *place) {
    int at = s->count;
    for (; at > 0; at--) {
        if (s->levels[at - 1].price == price) return *place = at - 1, true;
        if (better(side, price, s->levels[at - 1].price)) break;
    }
    return *place = at, false;
}

static void rest(Order order) {
    Side *s = &books[order.symbol].sides[order.side];
    int at;
    if (!find_level(s, order.side, order.price, &at)) {
        if (s->count == s->capacity)
            s->levels = realloc(s->levels, (s->capacity = 2 * s->capacity + 8) * sizeof(Level));
        memmove(s->levels + at + 1, s->levels + at, (s->count++ - at) * sizeof(Level));
        s->levels[at] = (Level){order.price};
    }
    Level *l = &s->levels[at];
    if (l->count == l->capacity)
        l->orders = realloc(l->orders, (l->capacity = 2 * l->capacity + 4) * sizeof(Resting));
    l->size += order.size;
    l->orders[l->count++] = (Resting){order.id, order.account, order.size};
}

static void remove_order(Side *s, int at, int place) {
    Level *l = &s->levels[at];
    memmove(l->orders + place, l->orders + place + 1, (--l->count - place) * sizeof(Resting));
    if (l->count) return;
    free(l->orders);
    memmove(l, l + 1, (--s->count - at) * sizeof(Level));
}

static void credit(int account, int cash, int shares) {
    accounts[account].cash += cash, accounts[account].shares += shares, accounts[account].trades++;
}

static void settle(const Order *order, int maker, int price, int size) {
    int bought = order->side == BUY ? size : -size;
    credit(order->account, -bought * price, bought);
    credit(maker, bought * price, -bought);
    books[order->symbol].last = price;
    books[order->symbol].volume += size;
}

static Report match(Order order) {
    Side *s = &books[order.symbol].sides[!order.side];
    Report report = {EXECUTED, .size = order.size};
    for (int capacity = 0; report.size && s->count;) {
        Level *best = &s->levels[s->count - 1];
        if (order.price && better(!order.side, order.price, best->price)) break;
        Resting *maker = best->orders;
        int size = report.size < maker->size ? report.size : maker->size;
        settle(&order, maker->account, best->price, size);
        if (report.count == capacity)
            report.fills = realloc(report.fills, (capacity = 2 * capacity + 4) * sizeof(Fill));
        report.fills[report.count++] = (Fill){maker->id, best->price, size};
        report.size -= size, best->size -= size;
        if (!(maker->size -= size)) remove_order(s, s->count - 1, 0);
    }
    return report;
}

static Report limit(Order order) {
    if (!order.size) return rejected("empty order");
    Report report = match(order);
    if ((order.size = report.size) > 0) rest(order);
    return report;
}

static Report market(Order order) {
    if (!order.size) return rejected("empty order");
    order.price = 0;
    Report report = match(order);
    return report.count ? report : rejected("no liquidity at all");
}

static Report cancel(Order order) {
    Side *s = &books[order.symbol].sides[order.side];
    int at;
    if (!find_level(s, order.side, order.price, &at)) return rejected("too late");
    Level *l = &s->levels[at];
    for (int place = 0; place < l->count; place++) {
        if (l->orders[place].id != order.id) continue;
        int size = l->orders[place].size;
        l->size -= size;
        remove_order(s, at, place);
        return (Report){CANCELLED, .size = size};
    }
    return rejected("too late");
}

static int depth(const Side *s) {
    int size = 0;
    for (int at = s->count > 5 ? s->count - 5 : 0; at < s->count; at++) size += s->levels[at].size;
    return size;
}

static Report quote(const Book *book) {
    return (Report){QUOTED, .bids = depth(&book->sides[BUY]), .asks = depth(&book->sides[SELL]),
                    .last = book->last};
}

static void record(Report r) {
    for (int i = 0; i < r.count; i++) mix(r.fills[i].maker + r.fills[i].price * r.fills[i].size);
    mix(r.kind == QUOTED     ? r.bids * 3 + r.asks + r.last
        : r.kind == REJECTED ? strlen(r.reason)
                             : r.size);
    free(r.fills);
}

static Order new_order(int id) {
    int symbol = draw(4), side = draw(2), away = draw(30), size = draw(100), account = draw(50);
    return (Order){id, symbol, side, side == BUY ? 1004 - away : 996 + away, size, account};
}

int main(void) {
    static Order working[2000];
    for (int i = 0; i < 4; i++) books[i].last = 1000;
    for (int id = 1, n = getenv("N") ? atoi(getenv("N")) : 6000; id <= n; id++) {
        Order order = new_order(id);
        int pick = draw(10);
        if (pick == 0)
            record(market(order));
        else if (pick == 1)
            record(quote(&books[order.symbol]));
        else {
            int slot = draw(2000);
            if (working[slot].id) record(cancel(working[slot]));
            record(limit(working[slot] = order));
        }
    }
    for (int i = 0; i < 4; i++) mix(books[i].volume);
    for (int i = 0; i < 50; i++)
        mix(labs(accounts[i].cash + accounts[i].shares * 1000) + accounts[i].trades);
    printf("%ld\n", checksum);
}
