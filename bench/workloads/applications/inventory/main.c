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

/* A chained hash table. Its entries begin with an Entry, and are also listed in insertion order. */
typedef struct Entry {
    struct Entry *chain, *prev, *next;
    char key[32];
} Entry;
enum { BUCKETS = 1024 };
typedef struct {
    Entry *buckets[BUCKETS], *first, *last;
    int count;
} Table;

static unsigned bucket_of(const char *key) {
    unsigned h = 2166136261u;
    while (*key) h = (h ^ (unsigned char)*key++) * 16777619u;
    return h % BUCKETS;
}
static void *find(Table *t, const char *key) {
    Entry *e = t->buckets[bucket_of(key)];
    while (e && strcmp(e->key, key)) e = e->chain;
    return e;
}
static void *insert(Table *t, const char *key, size_t size) {
    Entry *e = calloc(1, size), **head = &t->buckets[bucket_of(key)];
    strcpy(e->key, key);
    e->chain = *head;
    *head = e;
    e->prev = t->last;
    if (t->last)
        t->last->next = e;
    else
        t->first = e;
    t->last = e;
    t->count++;
    return e;
}
static void erase(Table *t, Entry *e) {
    Entry **p = &t->buckets[bucket_of(e->key)];
    while (*p != e) p = &(*p)->chain;
    *p = e->chain;
    if (e->prev)
        e->prev->next = e->next;
    else
        t->first = e->next;
    if (e->next)
        e->next->prev = e->prev;
    else
        t->last = e->prev;
    t->count--;
    free(e);
}

enum { PRODUCTS = 200, MAX_OPEN_ORDERS = 150 };
typedef struct {
    Entry entry;
    long on_hand, reserved, sold, price;
} Item;
typedef struct {
    char sku[16];
    int quantity;
} Line;
typedef struct {
    Entry entry;
    Line lines[4];
    int count, fee;
    long total;
    bool paid;
} Order;
typedef struct {
    Entry entry;
    long times;
} Refusal;
typedef struct {
    Table stock, orders;
    int next_id;
    long cash;
} State;
typedef struct {
    enum { RECEIVE, REPRICE, PLACE, PAY, SHIP, CANCEL } kind;
    char key[32];
    int amount, count;
    Line lines[4];
    bool express, card;
} Command;

/* The handlers answer a reason for refusing, or NULL once they have changed the state. */
static const char *place_order(State *s, const Command *c) {
    if (s->orders.count >= MAX_OPEN_ORDERS) return "too many open orders";
    Item *items[4];
    long total = 0;
    for (int i = 0; i < c->count; i++) {
        Item *item = items[i] = find(&s->stock, c->lines[i].sku);
        if (!item || item->on_hand - item->reserved < c->lines[i].quantity) {
            while (i--) items[i]->reserved -= c->lines[i].quantity;
            return item ? "out of stock" : "unknown product";
        }
        item->reserved += c->lines[i].quantity;
        total += item->price * c->lines[i].quantity;
    }
    char id[32];
    sprintf(id, "order-%d", s->next_id++);
    Order *order = insert(&s->orders, id, sizeof *order);
    memcpy(order->lines, c->lines, c->count * sizeof(Line));
    order->count = c->count;
    order->total = total + (c->express ? 1295 : total >= 20000 ? 0 : 495);
    return NULL;
}

static void close_order(State *s, Order *order, bool shipped) {
    for (Line *line = order->lines; line < order->lines + order->count; line++) {
        Item *item = find(&s->stock, line->sku);
        item->reserved -= line->quantity;
        if (shipped) {
            item->on_hand -= line->quantity;
            item->sold += line->quantity;
        }
    }
    erase(&s->orders, &order->entry);
}

static const char *reduce(State *s, const Command *c) {
    if (c->kind == PLACE) return place_order(s, c);
    if (c->kind == RECEIVE || c->kind == REPRICE) {
        Item *item = find(&s->stock, c->key);
        if (!item) return "unknown product";
        if (c->kind == RECEIVE) {
            if (item->on_hand + c->amount > 120) return "shelf full";
            item->on_hand += c->amount;
        } else {
            if (c->amount * 3 < item->price) return "discount too deep";
            item->price = c->amount;
        }
        return NULL;
    }
    Order *order = find(&s->orders, c->key);
    if (!order) return "unknown order";
    if (c->kind == PAY) {
        if (order->paid) return "already paid";
        order->paid = true;
        order->fee = c->card ? 30 : 0;
        s->cash += order->total - order->fee;
    } else if (c->kind == SHIP) {
        if (!order->paid) return "not paid";
        close_order(s, order, true);
    } else {
        if (order->paid) s->cash -= order->total - order->fee;
        close_order(s, order, false);
    }
    return NULL;
}

static long valuation(const State *s) {
    long worth = s->cash;
    for (Entry *e = s->stock.first; e; e = e->next) {
        Item *item = (Item *)e;
        worth += (item->on_hand - item->reserved) * item->price + item->sold;
    }
    for (Entry *e = s->orders.first; e; e = e->next) worth += ((Order *)e)->total;
    return worth;
}

static void random_sku(char *out) {
    sprintf(out, "SKU-%d", random_below(PRODUCTS + 4));
}

static void next_command(const State *s, Command *c) {
    int roll = random_below(100);
    if (roll < 25) {
        c->kind = roll < 20 ? RECEIVE : REPRICE;
        random_sku(c->key);
        c->amount = roll < 20 ? random_below(12) + 1 : random_below(5000) + 100;
    } else if (roll < 45) {
        c->kind = PLACE;
        c->count = random_below(4) + 1;
        for (int i = 0; i < c->count; i++) {
            random_sku(c->lines[i].sku);
            c->lines[i].quantity = random_below(6) + 1;
        }
        c->express = roll < 29;
    } else {
        int back = random_below(40);
        if (back < 16 && s->orders.first)
            strcpy(c->key, s->orders.first->key);
        else
            sprintf(c->key, "order-%d", s->next_id - back);
        c->kind = roll < 70 ? PAY : roll < 95 ? SHIP : CANCEL;
        c->card = roll < 60;
    }
}

int main(void) {
    int size = getenv("N") ? atoi(getenv("N")) : 1000;
    static State state = {.next_id = 1};
    static Table refusals;
    for (int i = 0; i < PRODUCTS; i++) {
        char sku[16];
        sprintf(sku, "SKU-%d", i);
        Item *item = insert(&state.stock, sku, sizeof *item);
        item->on_hand = 30;
        item->price = random_below(5000) + 100;
    }
    long checksum = 0;
    Command command = {0};
    for (int step = 1; step <= size; step++) {
        next_command(&state, &command);
        const char *reason = reduce(&state, &command);
        if (reason) {
            Refusal *r = find(&refusals, reason);
            if (!r) r = insert(&refusals, reason, sizeof *r);
            r->times++;
        }
        if (step % 500 == 0 || step == size) checksum = mix(checksum, valuation(&state));
    }
    for (Entry *e = refusals.first; e; e = e->next)
        checksum += ((Refusal *)e)->times * strlen(e->key);
    printf("%ld\n", checksum);
}
