/* Blurs and sharpens a grey picture N times over with 3 x 3 kernels. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int width, height, *pixels;
} Image;
typedef struct {
    int weights[3][3], divisor;
} Kernel;

static Image convolve(Image image, const Kernel *kernel) {
    int w = image.width, h = image.height, *out = malloc(w * h * sizeof *out);
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            if (x == 0 || y == 0 || x == w - 1 || y == h - 1) {
                out[y * w + x] = image.pixels[y * w + x];
                continue;
            }
            int sum = 0;
            for (int dy = 0; dy < 3; dy++)
                for (int dx = 0; dx < 3; dx++)
                    sum += kernel->weights[dy][dx] * image.pixels[(y + dy - 1) * w + x + dx - 1];
            int level = sum / kernel->divisor;
            out[y * w + x] = level < 0 ? 0 : level > 255 ? 255 : level;
        }
    return (Image){w, h, out};
}

int main(void) {
    static const Kernel kernels[] = {
        {{{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}, 16},
        {{{0, -1, 0}, {-1, 6, -1}, {0, -1, 0}}, 2},
    };
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    Image picture = {320, 240, malloc(320 * 240 * sizeof(int))};
    for (int j = 0; j < 240; j++)
        for (int i = 0; i < 320; i++)
            picture.pixels[j * 320 + i] = (i * i + 3 * i * j + 7 * j) % 256;
    while (n--) {
        for (int k = 0; k < 2; k++) {
            Image filtered = convolve(picture, &kernels[k]);
            free(picture.pixels);
            picture = filtered;
        }
        for (int i = 0; i < 320; i++) checksum += picture.pixels[120 * 320 + i];
    }
    printf("%ld\n", checksum);
}
