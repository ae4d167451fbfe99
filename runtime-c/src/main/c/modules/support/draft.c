/* A kill must not leave drafts behind. So a draft has no name until it is complete, where the file
 * system allows that; and the hidden name that it then needs for a moment is the same each time, so
 * that the next writer finds and removes a leftover. A writer holds a lock on its draft, which is
 * how a leftover is told from one in use. */
#define _GNU_SOURCE
#include "draft.h"

#include "../../platform/platform.h"

#include "../../core/core.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/xattr.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd"
#define ACCESS_LIST "system.posix_acl_access"

enum { LARGEST_ATTRIBUTE = 64 * 1024 }; /* and the longest list of them, in Linux */

static char *after_directory(CodeRtDraft *draft) {
    return strrchr(draft->name, '/') + 1;
}

/* The name does not grow from the file's, which may already be as long as a name can be. */
static void set_name(CodeRtDraft *draft, uint64_t tag) {
    snprintf(after_directory(draft), 32, ".code-%016" PRIx64 ".tmp", tag);
}

/* FNV-1a, which unlike the runtime's hash is the same in every process. */
static uint64_t usual_tag(const char *path) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (const char *c = strrchr(path, '/'); *c; c++)
        hash = (hash ^ (unsigned char)*c) * UINT64_C(0x100000001b3);
    return hash;
}

static bool bears_name(int file, const char *name) {
    struct stat held, named;
    return fstat(file, &held) == 0 && lstat(name, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

static void remove_leftover(const char *name) {
    int file = open(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file < 0) return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && bears_name(file, name)) unlink(name);
    close(file);
}

static bool link_nameless(CodeRtDraft *draft) {
    char source[sizeof DESCRIPTORS + 16];
    snprintf(source, sizeof source, DESCRIPTORS "/%d", draft->file);
    return linkat(AT_FDCWD, source, AT_FDCWD, draft->name, AT_SYMLINK_FOLLOW) == 0;
}

static bool create_named(CodeRtDraft *draft, mode_t mode) {
    int file = open(draft->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0) return false;
    /* Until it was locked, another writer could take it for a leftover. */
    bool contested = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (contested || !bears_name(file, draft->name)) {
        close(file);
        errno = EEXIST;
        return false;
    }
    draft->file = file;
    return true;
}

static bool try_name(CodeRtDraft *draft, uint64_t tag, mode_t mode) {
    set_name(draft, tag);
    return draft->named = draft->file >= 0 ? link_nameless(draft) : create_named(draft, mode);
}

/* Names the draft, creating it with `mode` if it does not exist yet. */
static bool take_name(CodeRtDraft *draft, mode_t mode) {
    uint64_t tag = usual_tag(draft->path);
    if (try_name(draft, tag, mode) || errno != EEXIST) return draft->named;
    remove_leftover(draft->name);
    if (try_name(draft, tag, mode) || errno != EEXIST) return draft->named;
    return code_rt_entropy(&tag, sizeof tag) == 0 && try_name(draft, tag, mode);
}

bool code_rt_draft_begin(CodeRtDraft *draft, const char *path, mode_t mode) {
    draft->path = path;
    draft->named = false;
    if (snprintf(draft->name, PATH_MAX, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    *after_directory(draft) = '\0';
    bool can_link = access(DESCRIPTORS, X_OK) == 0;
    draft->file = can_link ? open(draft->name, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
    if (draft->file < 0) return take_name(draft, mode);
    flock(draft->file, LOCK_EX | LOCK_NB);
    return true;
}

bool code_rt_draft_publish(CodeRtDraft *draft) {
    if ((!draft->named && !take_name(draft, 0)) || rename(draft->name, draft->path) != 0)
        return false;
    draft->named = false;
    return true;
}

void code_rt_draft_end(CodeRtDraft *draft) {
    int error = errno;
    if (draft->named) unlink(draft->name);
    close(draft->file);
    errno = error;
}

static bool copy_attribute(const CodeRtDraft *draft, const char *name, char *value) {
    ssize_t size = getxattr(draft->path, name, value, LARGEST_ATTRIBUTE);
    return size >= 0 && fsetxattr(draft->file, name, value, (size_t)size, 0) == 0;
}

/* These vouch for the old content, and the kernel too drops them when a file is written. */
static bool is_bound_to_content(const char *name) {
    return strcmp(name, "security.capability") == 0 || strcmp(name, "security.ima") == 0 ||
           strcmp(name, "security.evm") == 0;
}

/* The access list goes last, since it may take away the right to set the others. */
static bool copy_attributes(const CodeRtDraft *draft) {
    char *names = code_rt_realloc(NULL, 2 * LARGEST_ATTRIBUTE), *value = names + LARGEST_ATTRIBUTE;
    ssize_t size = listxattr(draft->path, names, LARGEST_ATTRIBUTE);
    bool copied = size >= 0 || errno == ENOTSUP, has_list = false;
    for (ssize_t at = 0; copied && at < size; at += (ssize_t)strlen(names + at) + 1) {
        const char *name = names + at;
        if (strcmp(name, ACCESS_LIST) == 0) {
            has_list = true;
        } else if (!is_bound_to_content(name) && !copy_attribute(draft, name, value)) {
            copied = errno == EPERM || errno == EACCES || errno == ENOTSUP || errno == ENODATA;
        }
    }
    /* The draft may have been given a list by its directory. */
    copied = copied && (has_list ? copy_attribute(draft, ACCESS_LIST, value)
                                 : fremovexattr(draft->file, ACCESS_LIST) == 0 ||
                                       errno == ENODATA || errno == ENOTSUP);
    free(names);
    return copied;
}

/* Only root may give a file away, and others only to a group of their own. If the group cannot be
 * kept, its members and everyone else get what both had. */
bool code_rt_draft_inherit(const CodeRtDraft *draft, const struct stat *old) {
    mode_t mode = old->st_mode & 07777;
    if (fchown(draft->file, old->st_uid, (gid_t)-1) != 0) mode &= (mode_t)~S_ISUID;
    if (fchown(draft->file, (uid_t)-1, old->st_gid) != 0) {
        mode_t common = mode >> 3 & mode & S_IRWXO;
        mode = (mode & (mode_t) ~(S_ISGID | S_IRWXG | S_IRWXO)) | common << 3 | common;
    }
    return copy_attributes(draft) && fchmod(draft->file, mode) == 0;
}
