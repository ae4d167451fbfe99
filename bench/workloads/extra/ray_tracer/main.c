/* Traces an N x N picture of shiny spheres, with shadows and reflections. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double x, y, z;
} Vector;
typedef struct {
    Vector centre;
    double radius, shade, mirror;
} Sphere;
typedef struct {
    Vector origin, direction;
} Ray;

static const Sphere spheres[] = {
    {{0, -1001, 5}, 1000, 0.6, 0.2}, {{0, 0, 5}, 1, 0.9, 0.5},   {{-2, 0.2, 6}, 1.2, 0.4, 0},
    {{1.7, -0.4, 4}, 0.6, 0.7, 0.8}, {{1, 2, 8}, 1.5, 0.5, 0.3},
};
static const Vector sun = {0.48, 0.8, -0.36};

static double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector along(Vector from, Vector step, double times) {
    return (Vector){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

static Vector unit(Vector v) {
    double size = sqrt(dot(v, v));
    return (Vector){v.x / size, v.y / size, v.z / size};
}

static const Sphere *cast(Ray ray, double *distance) {
    const Sphere *nearest = NULL;
    *distance = 1000000;
    for (const Sphere *s = spheres; s < spheres + 5; s++) {
        Vector offset = along(s->centre, ray.origin, -1);
        double ahead = dot(offset, ray.direction);
        double inside = ahead * ahead - dot(offset, offset) + s->radius * s->radius;
        if (inside < 0) continue;
        double t = ahead - sqrt(inside);
        if (t > 0.001 && t < *distance) *distance = t, nearest = s;
    }
    return nearest;
}

static double trace(Ray ray, int depth) {
    double distance;
    const Sphere *s = cast(ray, &distance);
    if (!s) return 0.2;
    Vector point = along(ray.origin, ray.direction, distance),
           normal = unit(along(point, s->centre, -1));
    double facing = dot(normal, sun), level = 0.05;
    if (facing > 0 && !cast((Ray){point, sun}, &distance)) level += facing * s->shade;
    if (depth > 0 && s->mirror > 0) {
        Vector bounce = along(ray.direction, normal, -2 * dot(ray.direction, normal));
        level += trace((Ray){point, bounce}, depth - 1) * s->mirror;
    }
    return level;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            Vector aim = unit((Vector){(double)column / n - 0.5, 0.5 - (double)row / n, 1});
            checksum += (long)(trace((Ray){{0, 0, 0}, aim}, 4) * 255);
        }
    printf("%ld\n", checksum);
}
