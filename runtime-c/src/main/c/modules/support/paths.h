/* Keeping paths under a base directory. It guards against the path and the links on the disk, not
 * against another process that changes them between this check and their use. */
#ifndef CODE_RT_PATHS_H
#define CODE_RT_PATHS_H

#include "../../core/core.h"

#include <limits.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtPlace {
    char entry[PATH_MAX];  /* what the path names, which may itself be a link */
    char target[PATH_MAX]; /* where that leads: a path with no link in it */
} CodeRtPlace;

typedef enum CodeRtPlacing {
    CODE_RT_PLACED,
    CODE_RT_PLACE_OUTSIDE,
    CODE_RT_PLACE_UNREACHABLE /* errno says why */
} CodeRtPlacing;

/* Finds a path, which need not exist, under `base`, a real path. */
CodeRtPlacing code_rt_place(const char *base, const char *path, CodeRtPlace *place);

#pragma GCC visibility pop

#endif
