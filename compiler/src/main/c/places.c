/* Where the installation and the cache are. */
#include "launcher.h"

static char *find_home(void) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) fail("cannot find where `code` is installed: /proc/self/exe: %s", strerror(errno));
    *strrchr(self, '/') = '\0';
    char *bin = strrchr(self, '/');
    if (bin) *bin = '\0';
    return self;
}

static char *find_cache(void) {
    if (*variable("CODE_CACHE_DIR")) return getenv("CODE_CACHE_DIR");
    if (*variable("XDG_CACHE_HOME")) return format("%s/code", variable("XDG_CACHE_HOME"));
    return *variable("HOME") ? format("%s/.cache/code", variable("HOME")) : "";
}

Places find_places(void) {
    Places places = {.home = find_home(), .cache = find_cache(), .directory = getcwd(NULL, 0)};
    if (*places.cache && *places.cache != '/') {
        places.cache = places.directory ? format("%s/%s", places.directory, places.cache) : "";
    }
    return places;
}

/* Cache.java has the same rule. */
bool is_own(const char *directory) {
    struct stat status;
    return stat(directory, &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & S_IWOTH);
}

bool uses_cache(const Places *places) {
    return *places->cache && !equal(variable("CODE_CACHE"), "0");
}
