/* Groups N sets of points around eight centres by k-means. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t state = 12345;
static int roll(int limit) {
    state = state * 1664525u + 1013904223u;
    return (uint64_t)state * limit >> 32;
}

typedef struct {
    double x, y;
} Point;

static double gap(Point a, Point b) {
    double dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static int nearest(Point point, const Point *centres, int k) {
    int best = 0;
    double least = 1e9;
    for (int i = 0; i < k; i++) {
        double g = gap(point, centres[i]);
        if (g < least) least = g, best = i;
    }
    return best;
}

static void step(const Point *points, int count, Point *centres) {
    struct {
        double x, y;
        int members;
    } sums[8] = {0};
    for (int p = 0; p < count; p++) {
        int i = nearest(points[p], centres, 8);
        sums[i].x += points[p].x;
        sums[i].y += points[p].y;
        sums[i].members++;
    }
    for (int i = 0; i < 8; i++)
        if (sums[i].members)
            centres[i] = (Point){sums[i].x / sums[i].members, sums[i].y / sums[i].members};
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    while (n--) {
        Point *cloud = malloc(3000 * sizeof *cloud), means[8];
        for (int i = 0; i < 3000; i++) {
            int east = roll(10000), north = roll(10000);
            cloud[i] = (Point){east / 10.0, north / 10.0};
        }
        memcpy(means, cloud, sizeof means);
        for (int round = 0; round < 20; round++) step(cloud, 3000, means);
        for (int i = 0; i < 8; i++) checksum += (long)(means[i].x * 100 + means[i].y);
        free(cloud);
    }
    printf("%ld\n", checksum);
}
