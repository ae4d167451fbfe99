/* One run of bcrypt, by libcrypt, in steps so that the slow one can be left to another thread. */
#ifndef CODE_RT_PASSWORD_H
#define CODE_RT_PASSWORD_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

#define CODE_RT_MOST_PASSWORD_BYTES 72
#define CODE_RT_BCRYPT_SIZE 60

typedef struct CodeRtBcrypt {
    char password[CODE_RT_MOST_PASSWORD_BYTES + 1];
    char setting[CODE_RT_BCRYPT_SIZE + 1]; /* a salt, or a whole hash to match */
    char hash[CODE_RT_BCRYPT_SIZE + 1];
    int error; /* an errno, in place of `hash` */
} CodeRtBcrypt;

/* Each sets up a run, or fails. */
bool code_rt_bcrypt_afresh(CodeRtBcrypt *run, CodeRtBytes password, unsigned cost);
bool code_rt_bcrypt_against(CodeRtBcrypt *run, CodeRtBytes password, CodeRtBytes hash);

/* Makes the hash and wipes the password. Any thread may call it. */
void code_rt_bcrypt_work(CodeRtBcrypt *run);

/* Fails if there is no hash. */
bool code_rt_bcrypt_check(const CodeRtBcrypt *run);

#pragma GCC visibility pop

#endif
