/* A discrete-event simulation of a bank of elevators that serves N riders. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLOORS = 24, CARS = 6, CAPACITY = 8 };
typedef enum { NONE, UP, DOWN } Heading;
typedef enum { STAFF, VISITOR, PORTER } Kind;
typedef enum { IDLE, MOVING, OPEN } State;
typedef enum { APPEAR, DECIDE, OPEN_DOORS } Action;
typedef struct {
    long id, appeared, boarded;
    Kind kind;
    Heading heading;
    int target, car;
} Rider;
typedef struct {
    int id, level, stops[FLOORS], nstops, load;
    State state;
    Heading heading;
    Rider riders[CAPACITY];
    long travelled, openings;
} Car;
typedef struct {
    Rider *waiting;
    int count, room;
    long calls;
} Floor;
typedef struct {
    long due;
    Action action;
    int id;
} Event;

static long seed = 20270103, now, riders_left, next_rider, checksum, served, waited, rode, longest;
static Event agenda[CARS + 1];
static int pending;
static Car cars[CARS];
static Floor floors[FLOORS];
static const int door_time[] = {1, 2, 4};

static int roll(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static void mix(long amount) {
    checksum = (checksum * 31 + amount) % 1000000007;
}

static void schedule(int delay, Action action, int id) {
    long due = now + delay;
    int at = 0;
    while (at < pending && agenda[at].due <= due) at++;
    memmove(agenda + at + 1, agenda + at, (pending++ - at) * sizeof *agenda);
    agenda[at] = (Event){due, action, id};
}

static int cost(const Car *car, int level, Heading heading) {
    int c = abs(car->level - level);
    if (car->heading == UP && level < car->level) c += 20;
    if (car->heading == DOWN && level > car->level) c += 20;
    if (car->heading != NONE && car->heading != heading) c += 8;
    return c + car->nstops * 3;
}

static int has_stop(const Car *car, int level) {
    for (int i = 0; i < car->nstops; i++)
        if (car->stops[i] == level) return 1;
    return 0;
}

static void add_stop(Car *car, int level) {
    if (!has_stop(car, level)) car->stops[car->nstops++] = level;
}

static void call(int level, Heading heading, int except) {
    Car *best = NULL;
    int best_cost = 0;
    for (int i = 0; i < CARS; i++) {
        if (i == except) continue;
        int c = cost(&cars[i], level, heading);
        if (!best || c < best_cost) best = &cars[i], best_cost = c;
    }
    add_stop(best, level);
    if (best->state == IDLE) {
        best->state = MOVING;
        schedule(1, DECIDE, best->id);
    }
}

static void rider_appears(void) {
    int trip = roll(10);
    int origin = roll(FLOORS - 1) + 1;
    int target = roll(FLOORS - 1) + 1;
    if (trip < 3) origin = 0;
    if (trip > 6 || target == origin) target = 0;
    Heading heading = target < origin ? DOWN : UP;
    Floor *f = &floors[origin];
    if (f->count == f->room)
        f->waiting = realloc(f->waiting, (f->room = f->room * 2 + 4) * sizeof(Rider));
    f->waiting[f->count++] = (Rider){.id = next_rider++,
                                     .appeared = now,
                                     .heading = heading,
                                     .target = target,
                                     .kind = trip == 2   ? VISITOR
                                             : trip == 5 ? PORTER
                                                         : STAFF};
    f->calls++;
    call(origin, heading, -1);
    if (--riders_left > 0) schedule(roll(14) + 1, APPEAR, 0);
}

static void finish(const Rider *r) {
    long wait = r->boarded - r->appeared;
    served++;
    waited += wait;
    rode += now - r->boarded;
    if (wait > longest) longest = wait;
    mix(r->id + wait * 7 + r->car);
}

static void open_doors(Car *car) {
    Floor *f = &floors[car->level];
    int pause = 3, load = 0, kept = 0, left = 0;
    for (int i = 0; i < car->load; i++) {
        Rider *r = &car->riders[i];
        if (r->target != car->level) {
            car->riders[load++] = *r;
            continue;
        }
        finish(r);
        pause += door_time[r->kind];
    }
    for (int i = 0; i < car->nstops; i++)
        if (car->stops[i] != car->level) car->stops[kept++] = car->stops[i];
    car->nstops = kept;
    car->state = OPEN;
    car->openings++;
    for (int i = 0; i < f->count; i++) {
        Rider *r = &f->waiting[i];
        if (load >= CAPACITY) {
            f->waiting[left++] = *r;
            continue;
        }
        r->boarded = now;
        r->car = car->id;
        car->riders[load++] = *r;
        add_stop(car, r->target);
        pause += door_time[r->kind];
    }
    car->load = load;
    f->count = left;
    schedule(pause, DECIDE, car->id);
    if (left) call(car->level, f->waiting[0].heading, car->id);
}

static void steer(Car *car) {
    int above = 0, below = 0;
    for (int i = 0; i < car->nstops; i++) {
        if (car->stops[i] > car->level) above = 1;
        if (car->stops[i] < car->level) below = 1;
    }
    car->heading = below && car->heading == DOWN ? DOWN : above ? UP : below ? DOWN : NONE;
}

static void decide(Car *car) {
    if (has_stop(car, car->level)) {
        schedule(1, OPEN_DOORS, car->id);
        return;
    }
    steer(car);
    if (car->heading == NONE) {
        car->state = IDLE;
        return;
    }
    car->state = MOVING;
    car->level += car->heading == DOWN ? -1 : 1;
    car->travelled++;
    schedule(2, DECIDE, car->id);
}

int main(void) {
    riders_left = getenv("N") ? atol(getenv("N")) : 1000;
    for (int i = 0; i < CARS; i++) cars[i].id = i, cars[i].level = i * 4;
    schedule(0, APPEAR, 0);
    while (pending) {
        Event e = agenda[0];
        memmove(agenda, agenda + 1, --pending * sizeof *agenda);
        now = e.due;
        switch (e.action) {
        case APPEAR:
            rider_appears();
            break;
        case DECIDE:
            decide(&cars[e.id]);
            break;
        case OPEN_DOORS:
            open_doors(&cars[e.id]);
            break;
        }
    }
    for (int i = 0; i < CARS; i++) mix(cars[i].travelled + cars[i].openings);
    for (int i = 0; i < FLOORS; i++) mix(floors[i].calls);
    mix(served), mix(waited), mix(rode), mix(longest);
    printf("%ld\n", checksum);
    return 0;
}
