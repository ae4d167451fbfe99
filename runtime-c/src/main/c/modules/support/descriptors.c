/* What the program was given, such as make's job server or a shell's `<(...)`, is meant to be
 * handed down. What it has opened since is not, and libraries such as libcurl do not mark all of
 * theirs close-on-exec. The state is static because it describes the process. */
#define _GNU_SOURCE
#include "descriptors.h"

#include <poll.h>
#include <stdbool.h>
#include <unistd.h>

enum { EXAMINED = 256 }; /* shells pass none above this */

static struct {
    bool open[EXAMINED];
    int end; /* past the highest */
    int examined;
} given = {.end = STDERR_FILENO + 1};

__attribute__((constructor)) static void note_given_descriptors(void) {
    long limit = sysconf(_SC_OPEN_MAX);
    int count = limit > 0 && limit < EXAMINED ? (int)limit : EXAMINED;
    given.examined = count;
    struct pollfd all[EXAMINED];
    for (int i = 0; i < count; i++) all[i] = (struct pollfd){.fd = i};
    poll(all, (nfds_t)count, 0);
    for (int i = given.end; i < count; i++)
        if ((given.open[i] = !(all[i].revents & POLLNVAL))) given.end = i + 1;
}

int code_rt_close_own_descriptors(posix_spawn_file_actions_t *actions) {
    int error = 0;
    for (int i = STDERR_FILENO + 1; i < given.end && !error; i++)
        if (!given.open[i]) error = posix_spawn_file_actions_addclose(actions, i);
#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
    if (!error) error = posix_spawn_file_actions_addclosefrom_np(actions, given.end);
#else
    for (int i = given.end; i < given.examined && !error; i++)
        error = posix_spawn_file_actions_addclose(actions, i);
#endif
    return error;
}
