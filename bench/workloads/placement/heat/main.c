/* Spreads heat along a rod for N steps. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long steps = getenv("N") ? atol(getenv("N")) : 10;
    double *rod = calloc(2000, sizeof *rod), *next = calloc(2000, sizeof *next);
    for (long step = 0; step < steps; step++) {
        rod[step * 37 % 1998 + 1] += 100;
        for (int i = 1; i < 1999; i++)
            next[i] = rod[i] + 0.25 * (rod[i - 1] - 2 * rod[i] + rod[i + 1]);
        double *old = rod;
        rod = next;
        next = old;
    }
    double total = 0;
    for (int place = 0; place < 2000; place++) total += place * rod[place];
    printf("%.0f\n", floor(total));
}
