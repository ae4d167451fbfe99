/* Encodes N packets of bytes as base64 and takes the CRC-32 of each text. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t state = 12345;
static int roll(int limit) {
    state = state * 1664525u + 1013904223u;
    return (uint64_t)state * limit >> 32;
}

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static uint32_t table[256];

static char *encode(const uint8_t *bytes, int count) {
    char *text = malloc(count / 3 * 4 + 1), *out = text;
    for (int i = 0; i < count; i += 3) {
        uint32_t group = bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2];
        for (int shift = 18; shift >= 0; shift -= 6) *out++ = alphabet[group >> shift & 63];
    }
    *out = 0;
    return text;
}

static uint32_t crc32(const char *text) {
    uint32_t crc = 0xffffffff;
    for (; *text; text++) crc = table[(crc ^ *text) & 255] ^ crc >> 8;
    return ~crc;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    for (int octet = 0; octet < 256; octet++) {
        uint32_t entry = octet;
        for (int i = 0; i < 8; i++) entry = entry >> 1 ^ (entry & 1) * 0xedb88320;
        table[octet] = entry;
    }
    while (n--) {
        int count = roll(200) * 3 + 30;
        uint8_t *packet = malloc(count);
        for (int i = 0; i < count; i++) packet[i] = roll(256);
        char *text = encode(packet, count);
        checksum += crc32(text);
        free(text), free(packet);
    }
    printf("%ld\n", checksum);
}
