/* Writing whole files, and making directories. */
#define _GNU_SOURCE
#include "files.h"

#include "draft.h"
#include "../../link/warning.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Closes a descriptor after work that went well or not, keeping the first errno. */
static bool close_after(bool done, int descriptor) {
    int error = errno;
    bool closed = close(descriptor) == 0;
    if (!done) errno = error;
    return done && closed;
}

/* Writes the directory that holds `path` to `parent`, which may be `path` itself. */
static bool find_parent(const char *path, char parent[PATH_MAX]) {
    size_t size = strlen(path);
    while (size > 1 && path[size - 1] == '/') size--;
    while (size > 0 && path[size - 1] != '/') size--;
    if (size >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (size == 0) path = ".", size = 1;
    memmove(parent, path, size);
    parent[size] = '\0';
    return true;
}

/* Puts a new name on the disk. A directory that may be written but not read cannot be synced, nor
 * can one on some file systems; neither is a reason to refuse the write. */
static bool sync_parent(const char *path) {
    char parent[PATH_MAX];
    if (!find_parent(path, parent)) return false;
    int directory = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) return errno == EACCES;
    return close_after(fsync(directory) == 0 || errno == EINVAL, directory);
}

static bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* *made counts the directories in a row, ending with this one, that were not there before. */
static bool make_directory(const char *path, int *made) {
    if (!is_directory(path)) {
        if (mkdir(path, 0777) == 0) {
            ++*made;
            return sync_parent(path);
        }
        if (errno != EEXIST) return false;
        if (!is_directory(path)) { /* or else another process has just made it */
            errno = ENOTDIR;
            return false;
        }
    }
    *made = 0;
    return true;
}

/* After a failure, removes the nearest `made` parents while they are empty. Returns false. */
static bool unmake_parents(const char *path, int made) {
    int error = errno;
    char parent[PATH_MAX];
    while (made-- > 0 && find_parent(path, parent) && rmdir(parent) == 0) path = parent;
    errno = error;
    return false;
}

static bool make_parents(const char *path, int *made) {
    char parent[PATH_MAX];
    *made = 0;
    if (!find_parent(path, parent)) return false;
    if (is_directory(parent)) return true;
    for (char *slash = parent; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!make_directory(parent, made)) return unmake_parents(parent, *made);
        *slash = '/';
    }
    return true;
}

bool code_rt_make_directories(const char *path) {
    int made;
    return make_parents(path, &made) && (make_directory(path, &made) || unmake_parents(path, made));
}

bool code_rt_move(const char *from, const char *to) {
    int made;
    return make_parents(to, &made) && (rename(from, to) == 0 || unmake_parents(to, made));
}

CodeRtValue code_rt_set_base(char **base, const char *path) {
    char *real = code_rt_make_directories(path) ? realpath(path, NULL) : NULL;
    if (!real) return code_rt_refuse_file("use the directory", path);
    if (!code_rt_is_utf8(real, strlen(real)))
        code_rt_report_mending(&(bool){false}, "the real path of '%s'", path);
    free(*base);
    *base = real;
    return code_rt_string_lossy(real, strlen(real));
}

/* Returns how many bytes were written. */
static size_t write_all(int file, const char *bytes, size_t size) {
    sigset_t before = code_rt_hold_write_signals();
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(file, bytes + done, size - done);
        if (written < 0 && errno != EINTR) break;
        if (written > 0) done += (size_t)written;
    }
    code_rt_release_write_signals(&before);
    return done;
}

bool code_rt_replace_file(const char *path, const char *bytes, size_t size) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP; /* renaming would destroy a device */
        return false;
    }
    CodeRtDraft draft;
    int made;
    if (!make_parents(path, &made)) return false;
    if (!code_rt_draft_begin(&draft, path, exists ? 0600 : 0666)) return unmake_parents(path, made);
    bool replaced = write_all(draft.file, bytes, size) == size &&
                    (!exists || code_rt_draft_inherit(&draft, &old)) && fsync(draft.file) == 0 &&
                    code_rt_draft_publish(&draft);
    code_rt_draft_end(&draft);
    return replaced ? sync_parent(path) : unmake_parents(path, made);
}

/* Cuts off the start of an addition that failed, unless another process has appended too. */
static void take_back(int file, off_t old_size, size_t written) {
    int error = errno;
    if (lseek(file, 0, SEEK_END) != old_size + (off_t)written || ftruncate(file, old_size) != 0)
        errno = error;
}

static int open_to_append(const char *path, bool *is_new) {
    int flags = O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY, file = open(path, flags);
    *is_new = false;
    if (file >= 0 || errno != ENOENT) return file;
    file = open(path, flags | O_CREAT | O_EXCL, 0666);
    *is_new = file >= 0;
    return *is_new || errno != EEXIST ? file : open(path, flags); /* another process was first */
}

bool code_rt_append_file(const char *path, const char *bytes, size_t size) {
    int made;
    bool is_new;
    if (!make_parents(path, &made)) return false;
    int file = open_to_append(path, &is_new);
    if (file < 0) return unmake_parents(path, made);
    off_t old_size = lseek(file, 0, SEEK_END);
    size_t written = write_all(file, bytes, size);
    bool is_all_ours = is_new && lseek(file, 0, SEEK_END) == (off_t)written;
    if (written > 0 && written < size) take_back(file, old_size, written);
    if (close_after(written == size, file)) return true;
    int error = errno;
    if (is_all_ours) unlink(path);
    errno = error;
    return unmake_parents(path, made);
}

bool code_rt_delete_file(const char *path, bool *existed) {
    *existed = unlink(path) == 0;
    return *existed || errno == ENOENT || errno == ENOTDIR;
}
