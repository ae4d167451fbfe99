/* Orders the tasks of N projects topologically and finds when each can finish. */
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    int days, count, room, *unlocks;
} Task;

static Task *plan(int size) {
    Task *tasks = calloc(size, sizeof *tasks);
    for (int id = 0; id < size; id++) {
        tasks[id].days = draw(20) + 1;
        if (id == 0) continue;
        for (int needs = draw(5); needs; needs--) {
            Task *t = &tasks[draw(id)];
            if (t->count == t->room) {
                t->room = t->room ? t->room * 2 : 4;
                t->unlocks = realloc(t->unlocks, t->room * sizeof(int));
            }
            t->unlocks[t->count++] = id;
        }
    }
    return tasks;
}

static long schedule(const Task *tasks, int size) {
    int *waiting = calloc(size, sizeof(int)), *start = calloc(size, sizeof(int));
    int *ready = malloc(size * sizeof(int)), top = 0;
    for (int id = 0; id < size; id++)
        for (int i = 0; i < tasks[id].count; i++) waiting[tasks[id].unlocks[i]]++;
    for (int id = 0; id < size; id++)
        if (!waiting[id]) ready[top++] = id;
    long total = 0;
    while (top) {
        int current = ready[--top], finish = start[current] + tasks[current].days;
        total += finish;
        for (int i = 0; i < tasks[current].count; i++) {
            int next = tasks[current].unlocks[i];
            if (finish > start[next]) start[next] = finish;
            if (--waiting[next] == 0) ready[top++] = next;
        }
    }
    free(waiting), free(start), free(ready);
    return total;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    while (n--) {
        Task *tasks = plan(4000);
        checksum += schedule(tasks, 4000);
        for (int id = 0; id < 4000; id++) free(tasks[id].unlocks);
        free(tasks);
    }
    printf("%ld\n", checksum);
}
