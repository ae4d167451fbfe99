/* No message here quotes a password or a hash. */
#define _GNU_SOURCE
#include "password.h"

#include "../support/ascii.h"

#include <crypt.h>
#include <errno.h>
#include <stdlib.h>

static void start(CodeRtBcrypt *run, CodeRtBytes password) {
    *run = (CodeRtBcrypt){0};
    size_t most = CODE_RT_MOST_PASSWORD_BYTES;
    memcpy(run->password, password.data, password.size < most ? password.size : most);
}

bool code_rt_bcrypt_afresh(CodeRtBcrypt *run, CodeRtBytes password, unsigned cost) {
    if (password.size > CODE_RT_MOST_PASSWORD_BYTES) {
        code_rt_fail("'password' must be at most %d bytes", CODE_RT_MOST_PASSWORD_BYTES);
        return false;
    }
    start(run, password);
    if (!crypt_gensalt_rn("$2b$", cost, NULL, 0, run->setting, sizeof run->setting))
        run->error = errno;
    return code_rt_bcrypt_check(run);
}

/* libcrypt would also take a bare salt, or the hash of a weaker method. */
static bool is_bcrypt_hash(CodeRtBytes hash) {
    const char *text = hash.data;
    if (hash.size != CODE_RT_BCRYPT_SIZE || strlen(text) != hash.size ||
        strncmp(text, "$2", 2) != 0 || !strchr("abxy", text[2]) || text[3] != '$' ||
        strspn(text + 4, "0123456789") != 2 || text[6] != '$')
        return false;
    for (size_t i = 7; i < hash.size; i++)
        if (!code_rt_is_word_byte(text[i], "./")) return false;
    int cost = atoi(text + 4);
    return cost >= 4 && cost <= 31;
}

bool code_rt_bcrypt_against(CodeRtBcrypt *run, CodeRtBytes password, CodeRtBytes hash) {
    if (!is_bcrypt_hash(hash)) {
        code_rt_fail("'hash' is not a bcrypt hash");
        return false;
    }
    start(run, password);
    memcpy(run->setting, hash.data, hash.size);
    return true;
}

void code_rt_bcrypt_work(CodeRtBcrypt *run) {
    struct crypt_data *room = code_rt_calloc(1, sizeof *room);
    const char *hash = crypt_rn(run->password, run->setting, room, sizeof *room);
    if (hash) {
        memcpy(run->hash, hash, CODE_RT_BCRYPT_SIZE);
    } else {
        run->error = errno;
    }
    explicit_bzero(run->password, sizeof run->password);
    free(room);
}

bool code_rt_bcrypt_check(const CodeRtBcrypt *run) {
    if (run->error) code_rt_fail("libcrypt cannot run bcrypt: %s", strerror(run->error));
    return !run->error;
}
