/* The `crypto` module. */
#define _GNU_SOURCE
#define CODE_RT_MODULE crypto
#define CODE_RT_CONTRACT "../crypto/crypto.def"
#include "../framework/contract.h"

#include "../support/ascii.h"
#include "../support/background.h"
#include "../support/pushes.h"
#include "hasher.h"
#include "password.h"

#include <sched.h>

struct Self {
    CodeRtInstance *instance;
    CodeRtHasher digests, hmacs;
    CodeRtBackground *background; /* NULL until a particle has `then` */
};

typedef struct PasswordTask {
    CodeRtTask task;
    CodeRtBcrypt run;
} PasswordTask;

static void run_bcrypt(CodeRtTask *task) {
    code_rt_bcrypt_work(&((PasswordTask *)task)->run);
}

static CodeRtValue hash_answer(CodeRtTask *task) {
    const CodeRtBcrypt *run = &((PasswordTask *)task)->run;
    if (!code_rt_bcrypt_check(run)) return CODE_RT_FAILED;
    return MAKE(HashResult, .hash = code_rt_string(run->hash, CODE_RT_BCRYPT_SIZE));
}

static CodeRtValue verify_answer(CodeRtTask *task) {
    const CodeRtBcrypt *run = &((PasswordTask *)task)->run;
    if (!code_rt_bcrypt_check(run)) return CODE_RT_FAILED;
    bool valid = CRYPTO_memcmp(run->hash, run->setting, CODE_RT_BCRYPT_SIZE) == 0;
    return MAKE(VerifyResult, .valid = code_rt_boolean(valid));
}

static void discard_task(CodeRtTask *task) {
    explicit_bzero(task, sizeof(PasswordTask));
    free(task);
}

static const CodeRtTaskKind hashing = {"Hash", run_bcrypt, hash_answer, NULL, discard_task};
static const CodeRtTaskKind verifying = {"Verify", run_bcrypt, verify_answer, NULL, discard_task};

static size_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static CodeRtValue perform(Self *self, PasswordTask *task, const CodeRtTaskKind *kind,
                           CodeRtValue then) {
    if (then == CODE_RT_ABSENT) {
        kind->work(&task->task);
        return kind->answer(&task->task);
    }
    CodeRtValue particle = code_rt_then_particle(then);
    if (particle == CODE_RT_FAILED) return particle;
    PasswordTask *kept = memcpy(code_rt_realloc(NULL, sizeof *kept), task, sizeof *kept);
    explicit_bzero(task, sizeof *task);
    if (!self->background)
        self->background = code_rt_background_new(self->instance, usable_cores());
    if (!code_rt_background_add_take(self->background, &kept->task, kind, particle))
        return CODE_RT_FAILED;
    return MAKE(Started, .ok = CODE_RT_TRUE);
}

#define BYTES_OF(field) ((CodeRtBytes){(field).size ? (field).data : "", (field).size})

HANDLE(Hash) {
    PasswordTask task;
    if (!code_rt_bcrypt_afresh(&task.run, BYTES_OF(in->password), (unsigned)in->cost))
        return CODE_RT_FAILED;
    return perform(self, &task, &hashing, in->then);
}

HANDLE(Verify) {
    PasswordTask task;
    if (!code_rt_bcrypt_against(&task.run, BYTES_OF(in->password), BYTES_OF(in->hash)))
        return CODE_RT_FAILED;
    return perform(self, &task, &verifying, in->then);
}

static CodeRtValue hexadecimal(const CodeRtDigest *digest) {
    char text[2 * sizeof digest->bytes];
    code_rt_write_hex(text, digest->bytes, digest->size);
    return code_rt_string(text, 2 * digest->size);
}

HANDLE(Digest) {
    CodeRtDigest digest;
    if (!code_rt_hasher_choose(&self->digests, in->algorithm.data) ||
        !code_rt_digest(&self->digests, BYTES_OF(in->value), &digest))
        return CODE_RT_FAILED;
    return hexadecimal(&digest);
}

HANDLE(Hmac) {
    CodeRtDigest digest;
    if (!code_rt_hasher_choose(&self->hmacs, in->algorithm.data) ||
        !code_rt_hmac(&self->hmacs, BYTES_OF(in->key), BYTES_OF(in->value), &digest))
        return CODE_RT_FAILED;
    return hexadecimal(&digest);
}

HANDLE(Equal) {
    return code_rt_boolean(in->value.size == in->other.size &&
                           CRYPTO_memcmp(in->value.data, in->other.data, in->value.size) == 0);
}

HANDLE(RandomBytes) {
    CodeRtBuffer bytes = {0};
    size_t size = (size_t)in->count;
    if (!code_rt_secret_bytes(code_rt_buffer_reserve(&bytes, size), size)) {
        code_rt_buffer_discard(&bytes);
        return CODE_RT_FAILED;
    }
    bytes.size = size;
    return code_rt_buffer_finish_bytes(&bytes);
}

HANDLE(RandomCode) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    enum { LONGEST = 512 };
    size_t length = in->length < 1 ? 1 : in->length > LONGEST ? LONGEST : (size_t)in->length;
    char code[LONGEST];
    for (size_t made = 0; made < length;) {
        unsigned char random[64];
        if (!code_rt_secret_bytes(random, sizeof random)) return CODE_RT_FAILED;
        /* Two of the 64 values are dropped; folding them in would favour two letters. */
        for (size_t i = 0; i < sizeof random && made < length; i++)
            if (random[i] % 64u < sizeof alphabet - 1) code[made++] = alphabet[random[i] % 64];
    }
    return code_rt_string(code, length);
}

static void open_crypto(CodeRtInstance *instance) {
    ((Self *)instance->state)->instance = instance;
}

static bool is_hashing(CodeRtInstance *instance) {
    return code_rt_background_is_busy(((Self *)instance->state)->background);
}

static void close_crypto(CodeRtInstance *instance) {
    Self *self = instance->state;
    code_rt_background_free(self->background);
    code_rt_hasher_discard(&self->digests);
    code_rt_hasher_discard(&self->hmacs);
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_crypto, .close = close_crypto,
              .serving = is_hashing);
