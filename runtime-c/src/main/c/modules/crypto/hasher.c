/* libcrypto's queue of errors is left empty, because libcurl reads the same one. */
#include "hasher.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/rand.h>

bool code_rt_refuse_crypto(void) {
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    code_rt_fail("libcrypto failed: %s", reason ? reason : "it gives no reason");
    ERR_clear_error();
    return false;
}

bool code_rt_hasher_choose(CodeRtHasher *hasher, const char *name) {
    if (hasher->algorithm && strcmp(hasher->name, name) == 0) return true;
    EVP_MD *found = strlen(name) < sizeof hasher->name ? EVP_MD_fetch(NULL, name, NULL) : NULL;
    if (!found || EVP_MD_get_size(found) <= 0 || EVP_MD_get_flags(found) & EVP_MD_FLAG_XOF) {
        EVP_MD_free(found);
        ERR_clear_error();
        code_rt_fail("'algorithm' must be a digest such as \"sha256\", but is \"%.100s\"", name);
        return false;
    }
    code_rt_hasher_discard(hasher);
    hasher->algorithm = found;
    strcpy(hasher->name, name);
    return true;
}

bool code_rt_digest(CodeRtHasher *hasher, CodeRtBytes input, CodeRtDigest *out) {
    if (!hasher->digest) hasher->digest = EVP_MD_CTX_new();
    unsigned size;
    if (!hasher->digest || !EVP_DigestInit_ex2(hasher->digest, hasher->algorithm, NULL) ||
        !EVP_DigestUpdate(hasher->digest, input.data, input.size) ||
        !EVP_DigestFinal_ex(hasher->digest, out->bytes, &size))
        return code_rt_refuse_crypto();
    out->size = size;
    return true;
}

static EVP_MAC_CTX *new_hmac(char *algorithm) {
    EVP_MAC *mac = EVP_MAC_fetch(NULL, "HMAC", NULL);
    EVP_MAC_CTX *context = mac ? EVP_MAC_CTX_new(mac) : NULL;
    EVP_MAC_free(mac);
    OSSL_PARAM choice[] = {
        OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, algorithm, strlen(algorithm)),
        OSSL_PARAM_END};
    if (context && EVP_MAC_CTX_set_params(context, choice)) return context;
    EVP_MAC_CTX_free(context);
    return NULL;
}

bool code_rt_hmac(CodeRtHasher *hasher, CodeRtBytes key, CodeRtBytes input, CodeRtDigest *out) {
    if (!hasher->hmac) hasher->hmac = new_hmac(hasher->name);
    return (hasher->hmac &&
            EVP_MAC_init(hasher->hmac, (const unsigned char *)key.data, key.size, NULL) &&
            EVP_MAC_update(hasher->hmac, (const unsigned char *)input.data, input.size) &&
            EVP_MAC_final(hasher->hmac, out->bytes, &out->size, sizeof out->bytes)) ||
           code_rt_refuse_crypto();
}

bool code_rt_secret_bytes(void *out, size_t size) {
    return RAND_priv_bytes(out, (int)size) == 1 || code_rt_refuse_crypto();
}

void code_rt_hasher_discard(CodeRtHasher *hasher) {
    EVP_MAC_CTX_free(hasher->hmac);
    EVP_MD_CTX_free(hasher->digest);
    EVP_MD_free(hasher->algorithm);
    *hasher = (CodeRtHasher){0};
}
