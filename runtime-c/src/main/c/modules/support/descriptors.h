/* Which descriptors a child gets. */
#ifndef CODE_RT_DESCRIPTORS_H
#define CODE_RT_DESCRIPTORS_H

#include <spawn.h>

#pragma GCC visibility push(hidden)

/* Has the child close every descriptor but those that were open when the program was loaded. It
 * returns 0 or an errno. */
int code_rt_close_own_descriptors(posix_spawn_file_actions_t *actions);

#pragma GCC visibility pop

#endif
