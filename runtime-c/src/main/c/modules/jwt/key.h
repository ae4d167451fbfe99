/* A key that signs tokens or checks them. */
#ifndef CODE_RT_KEY_H
#define CODE_RT_KEY_H

#include "../crypto/hasher.h"

#pragma GCC visibility push(hidden)

#define CODE_RT_ED25519_KEY_SIZE 32

/* With all zeros there is no key. */
typedef struct CodeRtTokenKey {
    const char *header; /* the first part of its tokens, with the dot */
    CodeRtHasher hmac;  /* keyed already */
    EVP_PKEY *ed25519;  /* or NULL for HS256 */
    bool signs;
} CodeRtTokenKey;

/* Each makes a key, or fails and leaves nothing to discard. */
bool code_rt_hs256_key(CodeRtTokenKey *key, CodeRtBytes secret);
bool code_rt_ed25519_key(CodeRtTokenKey *key, const void *bytes, bool is_private);

/* It may fail. */
bool code_rt_key_sign(CodeRtTokenKey *key, CodeRtBytes input, CodeRtDigest *signature);

/* True or false, or CODE_RT_FAILED if it could not tell. */
CodeRtValue code_rt_key_verify(CodeRtTokenKey *key, CodeRtBytes input, CodeRtBytes signature);

void code_rt_key_discard(CodeRtTokenKey *key);

#pragma GCC visibility pop

#endif
