/* Loading a .so so that it has state of its own and the code that is in the file now, and unloading
 * it only when that is safe. Programs and code_host.h both use this, so it needs nothing of core.
 */
#ifndef CODE_RT_IMAGE_H
#define CODE_RT_IMAGE_H

#include "../abi/base.h"
#include "../platform/platform.h"
#include "exports.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define CODE_RT_WRONG_VERSION "native module '%s' has ABI version %u (expected %d)"

typedef struct CodeRtImage {
    void *handle;
    int copy;            /* the anonymous file that it was loaded from, or -1 */
    uint32_t generation; /* of the ABI */
} CodeRtImage;

/* Formatted text, for the caller to free. */
__attribute__((format(printf, 1, 2))) static inline char *code_rt_image_text(const char *format,
                                                                             ...) {
    char *message;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&message, format, arguments);
    va_end(arguments);
    return code_abi_checked(size < 0 ? NULL : message);
}

/* The path with a slash in it, so that dlopen does not search for it; to be freed. */
static inline char *code_rt_image_path(const char *path) {
    char *copy = code_abi_checked(malloc(strlen(path) + sizeof "./"));
    strcpy(stpcpy(copy, strchr(path, '/') ? "" : "./"), path);
    return copy;
}

#ifdef CODE_RT_NO_SHARED_OBJECTS
#include "no_image.h"
#else

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

/* dlopen maps what the headers promise, and dies of SIGBUS if the file is shorter. It can explain
 * a file that is not ELF at all. */
static inline bool code_rt_image_is_truncated(int file, uint64_t size) {
    ElfW(Ehdr) header;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_phentsize != sizeof(ElfW(Phdr)))
        return false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t place = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, place) != sizeof segment) return true;
        if (segment.p_filesz > 0 &&
            (segment.p_offset > size || segment.p_filesz > size - segment.p_offset))
            return true;
    }
    return false;
}

/* An anonymous copy of the file, or -1. It is named for the original, which is how a library loaded
 * from it finds its directory. */
static inline int code_rt_image_copy(int file, off_t size, const char *path) {
    enum { LONGEST_NAME = 249 };
    char *real = realpath(path, NULL);
    int copy = code_rt_anonymous_file(real && strlen(real) <= LONGEST_NAME ? real : "module");
    free(real);
    for (off_t done = 0; copy >= 0 && done < size;) {
        ssize_t sent = sendfile(copy, file, &done, (size_t)(size - done));
        if (sent > 0 || (sent < 0 && errno == EINTR)) continue;
        int error = sent < 0 ? errno : EIO;
        close(copy);
        errno = error;
        return -1;
    }
    return copy;
}

/* The loader knows an image by its name, and a descriptor's number is reused; so a later module
 * opened as plain /proc/self/fd/<n> could turn out to be an old one that never unloaded. Spelling
 * the copy's inode number into the path, a bit to each "/" or "./", makes the name its own. */
static inline void *code_rt_image_open_copy(int copy) {
    char name[160] = "/proc/self/fd/";
    char *end = name + strlen(name);
    struct stat status;
    for (ino_t bits = fstat(copy, &status) == 0 ? status.st_ino : 0; bits; bits >>= 1)
        end = stpcpy(end, bits & 1 ? "./" : "/");
    snprintf(end, (size_t)(name + sizeof name - end), "%d", copy);
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

/* Whether two addresses lie in one executable or library. */
static inline bool code_rt_image_holds_both(const void *one, const void *other) {
    Dl_info first, second;
    return dladdr(one, &first) && dladdr(other, &second) && first.dli_fbase == second.dli_fbase;
}

/* The real path, to be freed, of the executable or library that `address` lies in; or NULL. For one
 * that was loaded from a copy, it is the original's. */
static inline char *code_rt_image_origin(const void *address) {
    static const char before[] = "/memfd:", after[] = " (deleted)";
    Dl_info info;
    if (!dladdr(address, &info) || code_rt_image_holds_both(address, (void *)getauxval(AT_PHDR)))
        return realpath("/proc/self/exe", NULL);
    char target[PATH_MAX];
    ssize_t size = readlink(info.dli_fname, target, sizeof target) - (ssize_t)strlen(after);
    if (size <= (ssize_t)strlen(before) || memcmp(target, before, strlen(before)) != 0)
        return realpath(info.dli_fname, NULL);
    return strndup(target + strlen(before), (size_t)size - strlen(before));
}

/* Whether dlopen might replace a part of the path, as it does $ORIGIN. */
static inline bool code_rt_image_path_is_expanded(const char *path) {
    static const char *const tokens[] = {"$ORIGIN", "$LIB", "$PLATFORM", "${"};
    for (size_t i = 0; i < sizeof tokens / sizeof *tokens; i++)
        if (strstr(path, tokens[i])) return true;
    return false;
}

/* Held from finding that a file is not loaded until it is, or two threads could both find it absent
 * and then share it. A thread may take it again, because constructors may link. */
static inline void code_rt_image_take_turn(bool take) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    static _Thread_local unsigned depth;
    if (take && depth++ == 0) pthread_mutex_lock(&turn);
    if (!take && --depth == 0) pthread_mutex_unlock(&turn);
}

/* Maps the open file, and returns NULL or the reason why not. */
static inline const char *code_rt_image_map(CodeRtImage *image, int file, const char *path) {
    struct stat status;
    if (fstat(file, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    if (code_rt_image_is_truncated(file, (uint64_t)status.st_size)) return "the file is truncated";
    bool by_name = !code_rt_image_path_is_expanded(path);
    code_rt_image_take_turn(true);
    void *resident = by_name ? dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD) : NULL;
    if (by_name && !resident) image->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    code_rt_image_take_turn(false);
    if (resident) dlclose(resident);
    if (resident || !by_name) {
        if ((image->copy = code_rt_image_copy(file, status.st_size, path)) < 0)
            return strerror(errno);
        image->handle = code_rt_image_open_copy(image->copy);
    }
    return image->handle ? NULL : dlerror();
}

/* Stores a function that the image itself defines. dlsym also searches what it depends on, and that
 * may be another module; only code_release may come from there. */
static inline void code_rt_image_find(const CodeRtImage *image, const char *name, void *function) {
    void *address = dlsym(image->handle, name);
    struct link_map *own;
    if (address && strcmp(name, "code_release") != 0 &&
        dlinfo(image->handle, RTLD_DI_LINKMAP, &own) == 0 &&
        !code_rt_image_holds_both(address, own->l_ld))
        address = NULL;
    memcpy(function, &address, sizeof address);
}

/* Finds the entry points, and returns NULL or what is wrong with them. */
static inline char *code_rt_image_bind(CodeRtImage *image, CodeRtExports *exports, const char *path,
                                       uint32_t newest_generation) {
    code_rt_image_find(image, "code_module_abi_version", &exports->abi_version);
    if (!exports->abi_version)
        return code_rt_image_text("native module '%s' missing 'code_module_abi_version'", path);
    uint32_t version = image->generation = exports->abi_version();
    if (version < CODE_ABI_VERSION || version > newest_generation)
        return code_rt_image_text(CODE_RT_WRONG_VERSION, path, version, CODE_ABI_VERSION);
    code_rt_image_find(image, "code_module_dispatch", &exports->dispatch);
    code_rt_image_find(image, "code_release", &exports->release_value);
    if (!exports->dispatch || !exports->release_value)
        return code_rt_image_text(
            "native module '%s' missing 'code_module_dispatch' or 'code_release'", path);
    code_rt_image_find(image, "code_module_vars", &exports->vars);
    code_rt_image_find(image, "code_module_set_inbound", &exports->set_inbound);
    code_rt_image_find(image, "code_module_inbound_reply", &exports->inbound_reply);
    code_rt_image_find(image, "code_module_serving", &exports->serving);
    code_rt_image_find(image, "code_module_release", &exports->release);
    code_rt_image_find(image, "code_module_drain", &exports->drain);
    code_rt_image_find(image, "code_module_set_host", &exports->set_host);
    code_rt_image_find(image, "code_module_set_host_v2", &exports->set_host_v2);
    return NULL;
}

/* Whether the process has another thread, or cannot tell. */
static inline bool code_rt_image_has_company(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink != 3;
}

/* Whether any name that the image imports suggests threads, or destructors run by threads. */
static inline bool code_rt_image_mentions_threads(const CodeRtImage *image) {
    static const char *const signs[] = {"thread", "thrd_", "tss_", "timer_create", "GOMP_"};
    struct link_map *map;
    if (dlinfo(image->handle, RTLD_DI_LINKMAP, &map) != 0) return true;
    ElfW(Addr) names = 0, size = 0;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
        if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
    }
    if (names < map->l_addr) names += map->l_addr; /* Not every loader relocates it. */
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (memmem((const void *)names, size, signs[i], strlen(signs[i]))) return true;
    return false;
}

/* Returns false if the image had to stay mapped, because another thread may be in its code or may
 * call it on exit. A library built from Code sees to that itself. */
static inline bool code_rt_image_unload(CodeRtImage *image, const CodeRtExports *exports) {
    bool safe = !image->handle || exports->set_host_v2 || !code_rt_image_mentions_threads(image) ||
                !code_rt_image_has_company();
    if (image->handle && safe) dlclose(image->handle);
    if (image->copy >= 0) close(image->copy);
    *image = (CodeRtImage){.copy = -1};
    return safe;
}

/* Loads the module at `path`, which has a slash in it. Returns NULL, or a message to be freed. */
static inline char *code_rt_image_load(CodeRtImage *image, CodeRtExports *exports, const char *path,
                                       uint32_t newest_generation) {
    *image = (CodeRtImage){.copy = -1};
    memset(exports, 0, sizeof *exports);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *reason = file < 0 ? strerror(errno) : code_rt_image_map(image, file, path);
    char *error = reason ? code_rt_image_text("cannot load native module '%s': %s", path, reason)
                         : code_rt_image_bind(image, exports, path, newest_generation);
    if (file >= 0) close(file);
    if (error) code_rt_image_unload(image, exports);
    return error;
}

#endif
#endif
