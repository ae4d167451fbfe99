/* The `jwt` module: a token's three parts, and its claims. */
#define _GNU_SOURCE
#define CODE_RT_MODULE jwt
#define CODE_RT_CONTRACT "../jwt/jwt.def"
#include "../framework/contract.h"

#include "../../core/clock.h"
#include "base64url.h"
#include "key.h"

enum { MOST_CLAIM_BYTES = 16 << 20 };

struct Self {
    CodeRtTokenKey key;
    int64_t expires_in;
};

/* Either alphabet will do, padded or not. */
static bool read_ed25519_key(CodeRtTokenKey *key, const CodeRtText *text, bool is_private) {
    char digits[(4 * CODE_RT_ED25519_KEY_SIZE + 2) / 3];
    bool fits = text->size == sizeof digits ||
                (text->size == sizeof digits + 1 && text->data[sizeof digits] == '=');
    for (size_t i = 0; fits && i < sizeof digits; i++)
        digits[i] = text->data[i] == '+' ? '-' : text->data[i] == '/' ? '_' : text->data[i];
    CodeRtBuffer bytes = {0};
    bool made = false;
    if (fits && code_rt_read_base64url(&bytes, (CodeRtBytes){digits, sizeof digits})) {
        made = code_rt_ed25519_key(key, bytes.data, is_private);
    } else {
        code_rt_fail("'%s' must be %d bytes in base 64", is_private ? "private_key" : "public_key",
                     CODE_RT_ED25519_KEY_SIZE);
    }
    code_rt_buffer_discard(&bytes);
    return made;
}

HANDLE(Config) {
    bool is_private = in->private_key.size > 0;
    if ((in->secret.size > 0) + is_private + (in->public_key.size > 0) != 1)
        return code_rt_fail("give exactly one of 'secret', 'private_key' and 'public_key'");
    CodeRtTokenKey key;
    if (!(in->secret.size > 0
              ? code_rt_hs256_key(&key, (CodeRtBytes){in->secret.data, in->secret.size})
              : read_ed25519_key(&key, is_private ? &in->private_key : &in->public_key,
                                 is_private)))
        return CODE_RT_FAILED;
    code_rt_key_discard(&self->key);
    self->key = key;
    self->expires_in = in->expires_in;
    return CODE_RT_TRUE;
}

static CodeRtValue key_text(const unsigned char *bytes) {
    CodeRtBuffer text = {0};
    code_rt_append_base64url(&text, bytes, CODE_RT_ED25519_KEY_SIZE);
    return code_rt_buffer_finish(&text);
}

HANDLE(GenerateKeypair) {
    unsigned char seed[CODE_RT_ED25519_KEY_SIZE], public_key[CODE_RT_ED25519_KEY_SIZE];
    CodeRtTokenKey key;
    if (!code_rt_secret_bytes(seed, sizeof seed) || !code_rt_ed25519_key(&key, seed, true))
        return CODE_RT_FAILED;
    size_t size = sizeof public_key;
    bool made =
        EVP_PKEY_get_raw_public_key(key.ed25519, public_key, &size) == 1 || code_rt_refuse_crypto();
    code_rt_key_discard(&key);
    if (!made) return CODE_RT_FAILED;
    return REPLY(.private_key = key_text(seed), .public_key = key_text(public_key));
}

static CodeRtValue refuse_unconfigured(void) {
    return code_rt_fail("there is no key; send Config first");
}

static void append_integer(CodeRtBuffer *out, int64_t n) {
    code_rt_buffer_commit(
        out, code_rt_write_integer(code_rt_buffer_reserve(out, CODE_RT_INTEGER_ROOM), n));
}

static void append_claims(CodeRtBuffer *token, const SignFields *in, int64_t lifetime) {
    int64_t now = code_rt_unix_seconds();
    CodeRtBuffer json = {0};
    code_rt_buffer_append_c(&json, "{\"sub\":");
    code_rt_json_write(&json, in->sub.value, 0);
    code_rt_buffer_append_c(&json, ",\"role\":");
    if (in->role.size > 0) {
        code_rt_json_write(&json, in->role.value, 0);
    } else {
        code_rt_buffer_append_c(&json, "\"\"");
    }
    code_rt_buffer_append_c(&json, ",\"iat\":");
    append_integer(&json, now);
    code_rt_buffer_append_c(&json, ",\"exp\":");
    append_integer(&json, now + lifetime);
    code_rt_buffer_append_byte(&json, '}');
    code_rt_append_base64url(token, json.data, json.size);
    code_rt_buffer_discard(&json);
}

HANDLE(Sign) {
    if (!self->key.header) return refuse_unconfigured();
    if (!self->key.signs) return code_rt_fail("a public key cannot sign");
    if (in->sub.size + in->role.size > MOST_CLAIM_BYTES)
        return code_rt_fail("'sub' and 'role' are over %d bytes", MOST_CLAIM_BYTES);
    CodeRtBuffer token = {0};
    code_rt_buffer_append_c(&token, self->key.header);
    append_claims(&token, in, in->has_expires_in ? in->expires_in : self->expires_in);
    CodeRtDigest signature;
    if (!code_rt_key_sign(&self->key, (CodeRtBytes){token.data, token.size}, &signature)) {
        code_rt_buffer_discard(&token);
        return CODE_RT_FAILED;
    }
    code_rt_buffer_append_byte(&token, '.');
    code_rt_append_base64url(&token, signature.bytes, signature.size);
    return code_rt_buffer_finish(&token);
}

/* The JSON that this key signed, or null. It fails if the key could not be used. */
static CodeRtValue signed_claims(CodeRtTokenKey *key, const CodeRtText *token) {
    size_t header_size = strlen(key->header);
    if (strncmp(token->data, key->header, header_size) != 0) return CODE_RT_NULL;
    const char *start = token->data + header_size, *end = token->data + token->size;
    const char *dot = memchr(start, '.', (size_t)(end - start));
    if (!dot) return CODE_RT_NULL;

    CodeRtBuffer part = {0};
    CodeRtValue verdict = CODE_RT_FALSE, claims = CODE_RT_FAILED;
    if (code_rt_read_base64url(&part, (CodeRtBytes){dot + 1, (size_t)(end - dot - 1)}))
        verdict = code_rt_key_verify(key, (CodeRtBytes){token->data, (size_t)(dot - token->data)},
                                     (CodeRtBytes){part.data, part.size});
    part.size = 0;
    if (verdict == CODE_RT_TRUE &&
        code_rt_read_base64url(&part, (CodeRtBytes){start, (size_t)(dot - start)}))
        claims = code_rt_json_read_rounding(part.data, part.size, &(CodeRtJsonError){0});
    code_rt_buffer_discard(&part);
    if (verdict == CODE_RT_FAILED) return verdict;
    return claims == CODE_RT_FAILED ? CODE_RT_NULL : claims;
}

/* Whatever is not a Number reads as a NaN, and so passes neither test. */
static bool is_current(CodeRtValue expiry, CodeRtValue start) {
    double now = (double)code_rt_unix_seconds();
    return (expiry == CODE_RT_ABSENT || code_rt_as_number(expiry) > now) &&
           (start == CODE_RT_ABSENT || code_rt_as_number(start) <= now);
}

static CodeRtValue text_claim(CodeRtValue claims, const char *name) {
    CodeRtValue claim = code_rt_get_borrow(claims, name);
    return code_rt_is_string(claim) ? code_rt_retain(claim) : code_rt_string("", 0);
}

HANDLE(Decode) {
    if (!self->key.header) return refuse_unconfigured();
    CodeRtValue claims = signed_claims(&self->key, &in->token);
    if (claims == CODE_RT_FAILED) return claims;
    CodeRtValue expiry = code_rt_get_borrow(claims, "exp");
    bool valid = code_rt_is_object(claims) && is_current(expiry, code_rt_get_borrow(claims, "nbf"));
    CodeRtValue trusted = valid ? claims : CODE_RT_NULL;
    CodeRtValue sub = text_claim(trusted, "sub"), role = text_claim(trusted, "role");
    code_rt_release(claims);
    return REPLY(.valid = code_rt_boolean(valid), .sub = sub, .role = role,
                 .exp = valid && expiry != CODE_RT_ABSENT ? expiry : code_rt_number(0));
}

static void close_jwt(CodeRtInstance *instance) {
    code_rt_key_discard(&((Self *)instance->state)->key);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_jwt);
