/* Runs Dijkstra's search from ten towns of a road map of N, with a binary heap. */
#include <stdio.h>
#include <stdlib.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef struct {
    int end, miles;
} Road;
typedef struct {
    Road *roads;
    int count;
} Town;
typedef struct {
    int town, cost;
} Entry;
enum { UNREACHED = -1 };

static Entry *heap;
static int size, capacity;

static void push(Entry entry) {
    if (size == capacity) heap = realloc(heap, (capacity = capacity * 2 + 16) * sizeof *heap);
    int at = size++;
    for (; at > 0 && heap[(at - 1) / 2].cost > entry.cost; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static Entry pop(void) {
    Entry top = heap[0], last = heap[--size];
    int at = 0;
    for (int child; (child = 2 * at + 1) < size; at = child) {
        if (child + 1 < size && heap[child + 1].cost < heap[child].cost) child++;
        if (last.cost <= heap[child].cost) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

static void search(const Town *map, int towns, int start, int *costs) {
    for (int i = 0; i < towns; i++) costs[i] = UNREACHED;
    costs[start] = 0;
    push((Entry){start, 0});
    while (size > 0) {
        Entry here = pop();
        if (here.cost > costs[here.town]) continue;
        for (int i = 0; i < map[here.town].count; i++) {
            Road road = map[here.town].roads[i];
            int total = here.cost + road.miles;
            if (costs[road.end] == UNREACHED || total < costs[road.end]) {
                costs[road.end] = total;
                push((Entry){road.end, total});
            }
        }
    }
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 20;
    Town *map = malloc(n * sizeof *map);
    for (int i = 0; i < n; i++) {
        map[i] = (Town){malloc(4 * sizeof(Road)), 4};
        for (int k = 0; k < 4; k++) {
            map[i].roads[k].end = draw(n);
            map[i].roads[k].miles = draw(100) + 1;
        }
    }
    int *costs = malloc(n * sizeof *costs);
    long checksum = 0;
    for (int origin = 0; origin < 10; origin++) {
        search(map, n, origin, costs);
        for (int i = 0; i < n; i++)
            if (costs[i] != UNREACHED) checksum += costs[i];
    }
    printf("%ld\n", checksum);
}
