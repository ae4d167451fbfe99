/* Reads N frames of samples from a device, filters each and counts its peaks. */
#include "sensor.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TAPS = 48, LEVELS = SENSOR_SAMPLES - TAPS + 1 };
typedef struct {
    long peaks;
    double highest;
} Channel;

static double weights[TAPS];

static void smooth(const double *samples, double *levels) {
    for (int i = TAPS - 1; i < SENSOR_SAMPLES; i++) {
        double sum = 0;
        for (int back = 0; back < TAPS; back++) sum += samples[i - back] * weights[back];
        *levels++ = sum;
    }
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 10;
    for (int tap = 0; tap < TAPS; tap++) weights[tap] = (TAPS - tap) / 1176.0;
    Channel channels[SENSOR_CHANNELS] = {0};
    for (int frame = 0; frame < n; frame++) {
        double samples[SENSOR_SAMPLES], levels[LEVELS];
        for (int i = 0; i < SENSOR_SAMPLES; i++) samples[i] = sensor_sample(frame, i);
        smooth(samples, levels);
        Channel *channel = &channels[frame % SENSOR_CHANNELS];
        for (int i = 1; i + 1 < LEVELS; i++) {
            if (levels[i] > levels[i - 1] && levels[i] > levels[i + 1]) {
                channel->peaks++;
                if (levels[i] > channel->highest) channel->highest = levels[i];
            }
        }
    }
    long checksum = 0;
    for (int i = 0; i < SENSOR_CHANNELS; i++)
        checksum += (i + 1) * channels[i].peaks + floor(channels[i].highest * 1000);
    printf("%ld\n", checksum);
}
