/* What the modules call in libcrypto. */
#include "imports.h"

#define CODE_RT_LIBCRYPTO(F)                                                                       \
    F(CRYPTO_memcmp)                                                                               \
    F(ERR_clear_error)                                                                             \
    F(ERR_peek_last_error)                                                                         \
    F(ERR_reason_error_string)                                                                     \
    F(EVP_DecodeBlock)                                                                             \
    F(EVP_DigestFinal_ex)                                                                          \
    F(EVP_DigestInit_ex2)                                                                          \
    F(EVP_DigestSign)                                                                              \
    F(EVP_DigestSignInit)                                                                          \
    F(EVP_DigestUpdate)                                                                            \
    F(EVP_DigestVerify)                                                                            \
    F(EVP_DigestVerifyInit)                                                                        \
    F(EVP_EncodeBlock)                                                                             \
    F(EVP_MAC_CTX_free)                                                                            \
    F(EVP_MAC_CTX_new)                                                                             \
    F(EVP_MAC_CTX_set_params)                                                                      \
    F(EVP_MAC_fetch)                                                                               \
    F(EVP_MAC_final)                                                                               \
    F(EVP_MAC_free)                                                                                \
    F(EVP_MAC_init)                                                                                \
    F(EVP_MAC_update)                                                                              \
    F(EVP_MD_CTX_free)                                                                             \
    F(EVP_MD_CTX_new)                                                                              \
    F(EVP_MD_fetch)                                                                                \
    F(EVP_MD_free)                                                                                 \
    F(EVP_MD_get_flags)                                                                            \
    F(EVP_MD_get_size)                                                                             \
    F(EVP_PKEY_free)                                                                               \
    F(EVP_PKEY_get_raw_public_key)                                                                 \
    F(EVP_PKEY_new_raw_private_key)                                                                \
    F(EVP_PKEY_new_raw_public_key)                                                                 \
    F(RAND_priv_bytes)

CODE_RT_LIBCRYPTO(CODE_RT_IMPORT)
