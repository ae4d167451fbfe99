/* The key alone settles the algorithm. A token's header is compared with the key's and never read,
 * so no token can ask for a weaker check. */
#include "key.h"

#include <openssl/err.h>

/* {"alg":"HS256","typ":"JWT"} and {"alg":"EdDSA","typ":"JWT"} */
static const char hs256_header[] = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.";
static const char ed25519_header[] = "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.";

bool code_rt_hs256_key(CodeRtTokenKey *key, CodeRtBytes secret) {
    *key = (CodeRtTokenKey){.header = hs256_header, .signs = true};
    CodeRtDigest unused;
    if (code_rt_hasher_choose(&key->hmac, "sha256") &&
        code_rt_hmac(&key->hmac, secret, (CodeRtBytes){"", 0}, &unused))
        return true;
    code_rt_key_discard(key);
    return false;
}

bool code_rt_ed25519_key(CodeRtTokenKey *key, const void *bytes, bool is_private) {
    *key = (CodeRtTokenKey){.header = ed25519_header, .signs = is_private};
    key->ed25519 = (is_private ? EVP_PKEY_new_raw_private_key : EVP_PKEY_new_raw_public_key)(
        EVP_PKEY_ED25519, NULL, bytes, CODE_RT_ED25519_KEY_SIZE);
    return key->ed25519 || code_rt_refuse_crypto();
}

bool code_rt_key_sign(CodeRtTokenKey *key, CodeRtBytes input, CodeRtDigest *signature) {
    if (!key->ed25519) return code_rt_hmac(&key->hmac, (CodeRtBytes){NULL, 0}, input, signature);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    signature->size = sizeof signature->bytes;
    bool done = context && EVP_DigestSignInit(context, NULL, NULL, NULL, key->ed25519) == 1 &&
                EVP_DigestSign(context, signature->bytes, &signature->size,
                               (const unsigned char *)input.data, input.size) == 1;
    EVP_MD_CTX_free(context);
    return done || code_rt_refuse_crypto();
}

static CodeRtValue verify_ed25519(EVP_PKEY *key, CodeRtBytes input, CodeRtBytes signature) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CodeRtValue verdict = CODE_RT_FAILED;
    if (context && EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) == 1) {
        verdict = code_rt_boolean(
            EVP_DigestVerify(context, (const unsigned char *)signature.data, signature.size,
                             (const unsigned char *)input.data, input.size) == 1);
        ERR_clear_error();
    } else {
        code_rt_refuse_crypto();
    }
    EVP_MD_CTX_free(context);
    return verdict;
}

CodeRtValue code_rt_key_verify(CodeRtTokenKey *key, CodeRtBytes input, CodeRtBytes signature) {
    if (key->ed25519) return verify_ed25519(key->ed25519, input, signature);
    CodeRtDigest right;
    if (!code_rt_key_sign(key, input, &right)) return CODE_RT_FAILED;
    return code_rt_boolean(signature.size == right.size &&
                           CRYPTO_memcmp(signature.data, right.bytes, right.size) == 0);
}

void code_rt_key_discard(CodeRtTokenKey *key) {
    code_rt_hasher_discard(&key->hmac);
    EVP_PKEY_free(key->ed25519);
    *key = (CodeRtTokenKey){0};
}
