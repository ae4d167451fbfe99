/* It keeps its algorithm and its contexts from one round to the next. */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void hex(char *to, const unsigned char *from) {
    for (int i = 0; i < 64; i++) to[i] = "0123456789abcdef"[from[i / 2] >> (i % 2 ? 0 : 4) & 15];
}

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    unsigned char *text = memset(malloc(n), 'x', n), bytes[32];
    char key[64], result[64];
    EVP_MD *sha256 = EVP_MD_fetch(NULL, "sha256", NULL);
    EVP_MD_CTX *digest = EVP_MD_CTX_new();
    EVP_MAC_CTX *hmac = EVP_MAC_CTX_new(EVP_MAC_fetch(NULL, "HMAC", NULL));
    EVP_MAC_CTX_set_params(
        hmac, (OSSL_PARAM[]){OSSL_PARAM_utf8_string("digest", "sha256", 6), OSSL_PARAM_END});
    for (long round = 0; round < rounds; round++) {
        EVP_DigestInit_ex2(digest, sha256, NULL);
        EVP_DigestUpdate(digest, text, n);
        EVP_DigestFinal_ex(digest, bytes, NULL);
        hex(key, bytes);
        EVP_MAC_init(hmac, (unsigned char *)key, sizeof key, NULL);
        EVP_MAC_update(hmac, text, n);
        EVP_MAC_final(hmac, bytes, &(size_t){0}, sizeof bytes);
        hex(result, bytes);
    }
    printf("%.64s\n", result);
    return 0;
}
