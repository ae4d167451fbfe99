/* <spawn.h>, with what glibc has had only since 2.29. A program that is built against an older one
 * still gets it from a newer one, and is otherwise told ENOSYS or EINVAL. */
#ifndef CODE_RT_SPAWN_H
#define CODE_RT_SPAWN_H

#include <errno.h>
#include <spawn.h>

#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ < 229
int posix_spawn_file_actions_addfchdir_np(posix_spawn_file_actions_t *actions, int directory)
    __attribute__((weak));
#define posix_spawn_file_actions_addfchdir_np(actions, directory)                                  \
    (posix_spawn_file_actions_addfchdir_np                                                         \
         ? posix_spawn_file_actions_addfchdir_np(actions, directory)                               \
         : ENOSYS)
#endif

#ifndef POSIX_SPAWN_SETSID
#define POSIX_SPAWN_SETSID 0x80
#endif

#endif
