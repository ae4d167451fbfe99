/* It keeps a keyed context, and neither escapes its claims nor parses them as JSON. */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char header[] = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.";

static int encode(char *to, const void *from, int size) {
    EVP_EncodeBlock((unsigned char *)to, from, size);
    int digits = (4 * size + 2) / 3;
    for (int i = 0; i < digits; i++) to[i] = to[i] == '+' ? '-' : to[i] == '/' ? '_' : to[i];
    return digits;
}

static void decode(char *to, char *digits, int size) {
    for (int i = 0; i < size; i++)
        digits[i] = digits[i] == '-' ? '+' : digits[i] == '_' ? '/' : digits[i];
    while (size % 4) digits[size++] = '=';
    EVP_DecodeBlock((unsigned char *)to, (unsigned char *)digits, size);
}

static int sign(EVP_MAC_CTX *hmac, char *to, const char *input, int size) {
    unsigned char bytes[32];
    EVP_MAC_init(hmac, NULL, 0, NULL);
    EVP_MAC_update(hmac, (const unsigned char *)input, size);
    EVP_MAC_final(hmac, bytes, &(size_t){0}, sizeof bytes);
    return encode(to, bytes, sizeof bytes);
}

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    char *text = memset(calloc(n + 1, 1), 'x', n), *claims = malloc(n + 200);
    char *token = strcpy(malloc(2 * n + 400), header), right[48];
    EVP_MAC_CTX *hmac = EVP_MAC_CTX_new(EVP_MAC_fetch(NULL, "HMAC", NULL));
    EVP_MAC_init(hmac, (const unsigned char *)"secret", 6,
                 (OSSL_PARAM[]){OSSL_PARAM_utf8_string("digest", "sha256", 6), OSSL_PARAM_END});
    long total = 0;
    for (long round = 0; round < rounds; round++) {
        long now = time(NULL);
        int size = sprintf(claims, "{\"sub\":\"%s\",\"role\":\"\",\"iat\":%ld,\"exp\":%ld}", text,
                           now, now + 86400);
        int start = sizeof header - 1, dot = start + encode(token + start, claims, size);
        token[dot] = '.';
        sign(hmac, token + dot + 1, token, dot);

        if (CRYPTO_memcmp(right, token + dot + 1, sign(hmac, right, token, dot))) continue;
        decode(claims, token + start, dot - start);
        total += atol(strstr(claims, "\"exp\":") + 6) > time(NULL) && !memcmp(claims + 8, text, n);
    }
    printf("%ld\n", total);
    return 0;
}
