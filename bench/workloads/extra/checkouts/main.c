/* Simulates N events at the tills of a large shop, taking them from a binary heap. */
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    enum { ARRIVE, LEAVE } kind;
    int detail; /* the basket of an arrival, or the till that is left */
    long since;
} Event;
typedef struct {
    long time;
    Event event;
} Entry;
static Entry *agenda;
static int pending, room;
static long now, waited;
static struct {
    int queue;
    long free;
} tills[32];

static void post(long after, Event event) {
    Entry entry = {now + after, event};
    if (pending == room) agenda = realloc(agenda, (room = room * 2 + 8) * sizeof *agenda);
    int i = pending++;
    for (; i && agenda[(i - 1) / 2].time > entry.time; i = (i - 1) / 2)
        agenda[i] = agenda[(i - 1) / 2];
    agenda[i] = entry;
}

static Event take(void) {
    Entry first = agenda[0], last = agenda[--pending];
    int i = 0;
    for (int child; (child = 2 * i + 1) < pending; i = child) {
        if (child + 1 < pending && agenda[child + 1].time < agenda[child].time) child++;
        if (last.time <= agenda[child].time) break;
        agenda[i] = agenda[child];
    }
    agenda[i] = last;
    now = first.time;
    return first.event;
}

static void arrive(int basket) {
    int till = draw(32), other = draw(32);
    if (tills[other].queue < tills[till].queue) till = other;
    long start = tills[till].free > now ? tills[till].free : now;
    tills[till].free = start + 10 + basket * 3;
    tills[till].queue++;
    post(tills[till].free - now, (Event){LEAVE, till, now});
}

static void leave(int till, long since) {
    tills[till].queue--;
    waited += now - since;
    int away = draw(1000), goods = draw(40);
    post(away, (Event){ARRIVE, goods, 0});
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10;
    for (int shopper = 0; shopper < 250; shopper++) post(shopper, (Event){ARRIVE, 12, 0});
    while (n--) {
        Event due = take();
        if (due.kind == ARRIVE)
            arrive(due.detail);
        else
            leave(due.detail, due.since);
    }
    printf("%ld\n", waited + now);
}
