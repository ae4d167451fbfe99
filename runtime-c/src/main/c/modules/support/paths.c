/* A path is first tidied by its text alone, and then walked part by part. The walk follows links
 * itself, because realpath gives up on one whose target is missing, and writing through that would
 * create a file wherever it points. */
#define _GNU_SOURCE
#include "paths.h"

#include "ascii.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* Steps *rest over its next part other than "" and ".". At the end the part is empty. */
static CodeRtBytes next_part(const char **rest) {
    for (;;) {
        *rest += strspn(*rest, "/");
        CodeRtBytes part = {*rest, strcspn(*rest, "/")};
        *rest += part.size;
        if (!code_rt_spells(part.data, part.size, ".")) return part;
    }
}

static bool is_up(CodeRtBytes part) {
    return code_rt_spells(part.data, part.size, "..");
}

/* Both work on an absolute path. */
static void ascend(char *path) {
    char *slash = strrchr(path, '/');
    slash[slash == path] = '\0';
}

static bool descend(char path[PATH_MAX], CodeRtBytes part) {
    size_t size = path[1] ? strlen(path) : 0;
    if (size + 1 + part.size >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    path[size] = '/';
    memcpy(path + size + 1, part.data, part.size);
    path[size + 1 + part.size] = '\0';
    return true;
}

/* While the last part of `path` is a link, replaces it by where it leads. */
static bool follow(char path[PATH_MAX], int *links) {
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target - 1);
    if (size < 0) return true; /* no link; any other trouble will show when the path is used */
    if (++*links > MOST_LINKS) {
        errno = ELOOP;
        return false;
    }
    target[size] = '\0';
    ascend(path);
    if (target[0] == '/') path[1] = '\0';
    const char *rest = target;
    for (CodeRtBytes part = next_part(&rest); part.size > 0; part = next_part(&rest)) {
        if (is_up(part)) {
            ascend(path);
        } else if (!descend(path, part) || !follow(path, links)) {
            return false;
        }
    }
    return true;
}

static bool is_within(const char *base, const char *path) {
    size_t size = base[1] ? strlen(base) : 0;
    return strncmp(path, base, size) == 0 && (path[size] == '\0' || path[size] == '/');
}

CodeRtPlacing code_rt_place(const char *base, const char *path, CodeRtPlace *place) {
    char tidy[PATH_MAX] = "/";
    for (CodeRtBytes part = next_part(&path); part.size > 0; part = next_part(&path)) {
        if (is_up(part)) {
            if (!tidy[1]) return CODE_RT_PLACE_OUTSIDE;
            ascend(tidy);
        } else if (!descend(tidy, part)) {
            return CODE_RT_PLACE_UNREACHABLE;
        }
    }

    strcpy(place->entry, base);
    strcpy(place->target, base);
    int links = 0;
    const char *rest = tidy;
    for (CodeRtBytes part = next_part(&rest); part.size > 0; part = next_part(&rest)) {
        if (!descend(place->target, part)) return CODE_RT_PLACE_UNREACHABLE;
        strcpy(place->entry, place->target);
        if (!follow(place->target, &links)) return CODE_RT_PLACE_UNREACHABLE;
        if (!is_within(base, place->target)) return CODE_RT_PLACE_OUTSIDE;
    }
    return CODE_RT_PLACED;
}
