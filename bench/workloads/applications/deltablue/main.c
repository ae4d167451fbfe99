/* The DeltaBlue incremental constraint solver, on N chains and N projections. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { REQUIRED, STRONG_PREFERRED, PREFERRED, STRONG_DEFAULT, NORMAL, WEAK_DEFAULT, WEAKEST };
enum { NONE = -1, MAX = 128 };
typedef enum { STAY, EDIT, EQUAL, SCALE } Kind;
typedef struct {
    int count, items[MAX];
} List;
typedef struct {
    double value;
    long mark;
    int determined_by, walk, stay;
    List constraints;
} Variable;
typedef struct {
    Kind kind;
    int strength, first, second, scale, offset, input, output;
} Constraint;

static Variable vars[MAX];
static Constraint cons[MAX];
static int nvars, ncons;
static long current_mark, seed = 4711, checksum;

static int roll(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static void mix(long amount) {
    checksum = (checksum * 31 + amount) % 1000000007;
}
static void push(List *l, int item) {
    l->items[l->count++] = item;
}

static int new_variable(double value) {
    Variable *v = &vars[nvars];
    v->value = value, v->mark = 0, v->determined_by = NONE, v->walk = WEAKEST, v->stay = 1;
    v->constraints.count = 0;
    return nvars++;
}

static void choose_method(Constraint *c, long mark) {
    Variable *a = &vars[c->first];
    int backward = a->mark != mark && c->strength < a->walk;
    c->input = c->output = NONE;
    if (c->kind == STAY || c->kind == EDIT) {
        if (backward) c->output = c->first;
        return;
    }
    Variable *b = &vars[c->second];
    int forward = b->mark != mark && c->strength < b->walk;
    if (forward && !(backward && a->walk > b->walk))
        c->input = c->first, c->output = c->second;
    else if (backward)
        c->input = c->second, c->output = c->first;
}

static void execute(const Constraint *c) {
    if (c->kind == STAY || c->kind == EDIT) return;
    double value = vars[c->input].value;
    if (c->kind == SCALE) {
        double scale = vars[c->scale].value, offset = vars[c->offset].value;
        value = c->output == c->second ? value * scale + offset : (value - offset) / scale;
    }
    vars[c->output].value = value;
}

static void recalculate(const Constraint *c) {
    int walk = c->strength, stay = c->kind != EDIT;
    if (c->input != NONE) {
        if (vars[c->input].walk > walk) walk = vars[c->input].walk;
        stay = vars[c->input].stay;
    }
    if (c->kind == SCALE) stay = stay && vars[c->scale].stay && vars[c->offset].stay;
    vars[c->output].walk = walk;
    vars[c->output].stay = stay;
    if (stay) execute(c);
}

static void push_consumers(const Variable *v, List *todo) {
    for (int i = 0; i < v->constraints.count; i++) {
        int other = v->constraints.items[i];
        if (other != v->determined_by && cons[other].output != NONE) push(todo, other);
    }
}

static void add_propagate(int id, long mark) {
    List todo;
    todo.count = 0;
    push(&todo, id);
    while (todo.count) {
        Constraint *c = &cons[todo.items[--todo.count]];
        assert(vars[c->output].mark != mark);
        recalculate(c);
        push_consumers(&vars[c->output], &todo);
    }
}

static int satisfy(int id, long mark) {
    Constraint *c = &cons[id];
    choose_method(c, mark);
    if (c->output == NONE) {
        assert(c->strength != REQUIRED);
        return NONE;
    }
    if (c->input != NONE) vars[c->input].mark = mark;
    if (c->kind == SCALE) vars[c->scale].mark = vars[c->offset].mark = mark;
    Variable *out = &vars[c->output];
    int overridden = out->determined_by;
    if (overridden != NONE) cons[overridden].output = NONE;
    out->determined_by = id;
    add_propagate(id, mark);
    out->mark = mark;
    return overridden;
}

static void incremental_add(int id) {
    current_mark++;
    while (id != NONE) id = satisfy(id, current_mark);
}

static int add_constraint(Kind kind, int strength, int first, int second, int scale, int offset) {
    int id = ncons++, used[] = {first, second, scale, offset};
    cons[id] = (Constraint){kind, strength, first, second, scale, offset, NONE, NONE};
    for (int i = 0; i < 4; i++)
        if (used[i] != NONE) push(&vars[used[i]].constraints, id);
    incremental_add(id);
    return id;
}

static void remove_propagate(int id, List *unsatisfied) {
    vars[id].determined_by = NONE, vars[id].walk = WEAKEST, vars[id].stay = 1;
    List todo;
    todo.count = 0;
    push(&todo, id);
    while (todo.count) {
        Variable *v = &vars[todo.items[--todo.count]];
        for (int i = 0; i < v->constraints.count; i++) {
            int other = v->constraints.items[i];
            if (cons[other].output == NONE)
                push(unsatisfied, other);
            else if (other != v->determined_by) {
                recalculate(&cons[other]);
                push(&todo, cons[other].output);
            }
        }
    }
}

static void remove_constraint(int id) {
    Constraint *c = &cons[id];
    int output = c->output, used[] = {c->first, c->second, c->scale, c->offset};
    c->output = NONE;
    for (int i = 0; i < 4; i++) {
        if (used[i] == NONE) continue;
        List *l = &vars[used[i]].constraints;
        int kept = 0;
        for (int j = 0; j < l->count; j++)
            if (l->items[j] != id) l->items[kept++] = l->items[j];
        l->count = kept;
    }
    if (output == NONE) return;
    List unsatisfied;
    unsatisfied.count = 0;
    remove_propagate(output, &unsatisfied);
    for (int strength = REQUIRED; strength <= WEAKEST; strength++)
        for (int i = 0; i < unsatisfied.count; i++) {
            int other = unsatisfied.items[i];
            if (cons[other].strength == strength && cons[other].output == NONE)
                incremental_add(other);
        }
}

static void make_plan(int id, List *steps) {
    long mark = ++current_mark;
    List todo;
    todo.count = steps->count = 0;
    if (cons[id].output != NONE) push(&todo, id);
    while (todo.count) {
        int next = todo.items[--todo.count];
        Constraint *c = &cons[next];
        if (vars[c->output].mark == mark) continue;
        if (c->input != NONE) {
            Variable *source = &vars[c->input];
            if (source->mark != mark && !source->stay && source->determined_by != NONE) continue;
        }
        push(steps, next);
        vars[c->output].mark = mark;
        push_consumers(&vars[c->output], &todo);
    }
}

static void drag(int id, int watched, int times) {
    int edit = add_constraint(EDIT, PREFERRED, id, NONE, NONE, NONE);
    List plan;
    make_plan(edit, &plan);
    while (times--) {
        vars[id].value = roll(500) + 1;
        for (int i = 0; i < plan.count; i++) execute(&cons[plan.items[i]]);
        mix((long)fabs(vars[watched].value));
    }
    remove_constraint(edit);
}

static void chain(int links) {
    nvars = ncons = 0;
    int head = new_variable(0), last = head;
    while (last < links) {
        int made = new_variable(0);
        add_constraint(EQUAL, REQUIRED, last, made, NONE, NONE);
        last = made;
    }
    add_constraint(STAY, STRONG_DEFAULT, last, NONE, NONE, NONE);
    drag(head, last, 20);
}

static void projection(int points) {
    nvars = ncons = 0;
    int scale = new_variable(10), offset = new_variable(1000), source = NONE, image = NONE;
    for (int i = 0; i < points; i++) {
        source = new_variable(i);
        image = new_variable(i);
        add_constraint(STAY, NORMAL, source, NONE, NONE, NONE);
        add_constraint(SCALE, REQUIRED, source, image, scale, offset);
    }
    drag(source, image, 5);
    drag(image, source, 5);
    drag(scale, 5, 5);
    drag(offset, 7, 5);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 20;
    while (n--) {
        int extra = roll(40);
        chain(30 + extra);
        projection(10 + extra);
        mix(current_mark);
    }
    printf("%ld\n", checksum);
    return 0;
}
