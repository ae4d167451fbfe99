/* The device that both versions read: a slowly wandering level with noise on it. */
#ifndef SENSOR_H
#define SENSOR_H

enum { SENSOR_SAMPLES = 1024, SENSOR_CHANNELS = 8 };

static inline double sensor_sample(int frame, int index) {
    unsigned noise = (frame * 1024u + index) * 2654435761u;
    return (frame + index / 16) % 50 + (noise >> 24) / 8.0;
}

#endif
