/* Digests, HMACs and random bytes from libcrypto. */
#ifndef CODE_RT_HASHER_H
#define CODE_RT_HASHER_H

#include "../../core/core.h"

#include <openssl/evp.h>

#pragma GCC visibility push(hidden)

/* An algorithm and its contexts, which cost more to find and make than a short input costs to hash.
 * It starts as all zeros. */
typedef struct CodeRtHasher {
    char name[32];
    EVP_MD *algorithm;
    EVP_MD_CTX *digest;
    EVP_MAC_CTX *hmac;
} CodeRtHasher;

typedef struct CodeRtDigest {
    unsigned char bytes[EVP_MAX_MD_SIZE];
    size_t size;
} CodeRtDigest;

/* Each of these may fail. The first comes before the next two. */
bool code_rt_hasher_choose(CodeRtHasher *hasher, const char *name);
bool code_rt_digest(CodeRtHasher *hasher, CodeRtBytes input, CodeRtDigest *out);
/* A key whose data is NULL is the one that was used last. */
bool code_rt_hmac(CodeRtHasher *hasher, CodeRtBytes key, CodeRtBytes input, CodeRtDigest *out);
bool code_rt_secret_bytes(void *out, size_t size);

void code_rt_hasher_discard(CodeRtHasher *hasher);

/* Fails with libcrypto's own account of its last error. */
CODE_RT_COLD bool code_rt_refuse_crypto(void);

#pragma GCC visibility pop

#endif
