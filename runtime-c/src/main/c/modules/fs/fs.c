/* The `fs` module. Deleting and renaming act on a link itself; all else on what it leads to. */
#define _GNU_SOURCE
#define CODE_RT_MODULE fs
#define CODE_RT_CONTRACT "../fs/fs.def"
#include "../framework/contract.h"

#include "../support/files.h"
#include "../../link/warning.h"
#include "../support/paths.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

struct Self {
    char *base; /* NULL until a Config */
    bool mended;
};

/* It fails unless the path is placed, or merely unreachable. */
static CodeRtPlacing try_to_place(const Self *self, const CodeRtText *path, CodeRtPlace *place) {
    if (!self->base) {
        code_rt_fail("there is no base directory; send Config first");
        return CODE_RT_PLACE_OUTSIDE;
    }
    CodeRtPlacing placing = code_rt_place(self->base, path->data, place);
    if (placing == CODE_RT_PLACE_OUTSIDE)
        code_rt_fail("'%s' leads outside the base directory", path->data);
    return placing;
}

static bool find_place(const Self *self, const CodeRtText *path, CodeRtPlace *place) {
    CodeRtPlacing placing = try_to_place(self, path, place);
    if (placing == CODE_RT_PLACE_UNREACHABLE) code_rt_refuse_file("reach", path->data);
    return placing == CODE_RT_PLACED;
}

static bool find_place_below_base(const Self *self, const CodeRtText *path, CodeRtPlace *place) {
    if (!find_place(self, path, place)) return false;
    if (strcmp(place->entry, self->base) != 0) return true;
    code_rt_fail("'%s' is the base directory itself", path->data);
    return false;
}

/* Placing a path forgets how it ended, so "archive/" would become a file called "archive". */
static bool can_name_file(const CodeRtText *path) {
    const char *slash = strrchr(path->data, '/'), *last = slash ? slash + 1 : path->data;
    if (*last && strcmp(last, ".") != 0 && strcmp(last, "..") != 0) return true;
    code_rt_fail("'%s' names a directory; add the file's name", path->data);
    return false;
}

HANDLE(Config) {
    CodeRtValue base = code_rt_set_base(&self->base, in->base_path.data);
    return base == CODE_RT_FAILED ? base : REPLY(.ok = CODE_RT_TRUE, .base_path = base);
}

static bool read_whole(const Self *self, const CodeRtText *path, CodeRtBuffer *content) {
    CodeRtPlace place;
    if (!find_place(self, path, &place)) return false;
    if (code_rt_read_file(place.target, content)) return true;
    code_rt_refuse_file("read", path->data);
    code_rt_buffer_discard(content);
    return false;
}

HANDLE(ReadFile) {
    CodeRtBuffer content = {0};
    if (!read_whole(self, &in->path, &content)) return CODE_RT_FAILED;
    size_t valid = code_rt_utf8_valid_prefix(content.data, content.size);
    if (valid < content.size) {
        code_rt_buffer_discard(&content);
        return code_rt_fail("'%s' is not UTF-8 text, from byte %zu; ReadBytes reads any file",
                            in->path.data, valid);
    }
    CodeRtValue text = code_rt_buffer_finish(&content);
    return text == CODE_RT_FAILED ? text
                                  : REPLY(.path = code_rt_retain(in->path.value), .content = text);
}

HANDLE(ReadBytes) {
    CodeRtBuffer content = {0};
    if (!read_whole(self, &in->path, &content)) return CODE_RT_FAILED;
    CodeRtValue bytes = code_rt_buffer_finish_bytes(&content);
    return bytes == CODE_RT_FAILED ? bytes
                                   : REPLY(.path = code_rt_retain(in->path.value), .bytes = bytes);
}

static CodeRtValue write_data(const Self *self, const WriteFileFields *in, WriteFileAnswer *out,
                              bool (*write)(const char *, const char *, size_t)) {
    CodeRtPlace place;
    if (!find_place_below_base(self, &in->path, &place) || !can_name_file(&in->path))
        return CODE_RT_FAILED;
    if (!write(place.target, in->content.data, in->content.size))
        return code_rt_refuse_file("write", in->path.data);
    return REPLY(.path = code_rt_retain(in->path.value),
                 .bytes = code_rt_number((double)in->content.size));
}

HANDLE(WriteFile) {
    return write_data(self, in, out, code_rt_replace_file);
}

HANDLE(AppendFile) {
    return write_data(self, in, out, code_rt_append_file);
}

HANDLE(DeleteFile) {
    CodeRtPlace place;
    bool existed;
    if (!find_place_below_base(self, &in->path, &place) || !can_name_file(&in->path))
        return CODE_RT_FAILED;
    if (!code_rt_delete_file(place.entry, &existed))
        return code_rt_refuse_file("delete", in->path.data);
    return REPLY(.path = code_rt_retain(in->path.value), .existed = code_rt_boolean(existed));
}

/* rename(2) would succeed on these, and do nothing. */
static bool are_hard_links(const char *first, const char *second) {
    struct stat a, b;
    return strcmp(first, second) != 0 && lstat(first, &a) == 0 && lstat(second, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino && a.st_nlink > 1 && !S_ISDIR(a.st_mode);
}

HANDLE(Rename) {
    CodeRtPlace from, to;
    struct stat status;
    if (!find_place_below_base(self, &in->path, &from) ||
        !find_place_below_base(self, &in->dest, &to))
        return CODE_RT_FAILED;
    if (are_hard_links(from.entry, to.entry))
        return code_rt_fail("cannot rename '%s' to '%s': they are the same file", in->path.data,
                            in->dest.data);
    bool exists = lstat(from.entry, &status) == 0;
    if (exists && !S_ISDIR(status.st_mode) &&
        !(can_name_file(&in->path) && can_name_file(&in->dest)))
        return CODE_RT_FAILED;
    if (!exists || !code_rt_move(from.entry, to.entry))
        return code_rt_fail("cannot rename '%s' to '%s': %s", in->path.data, in->dest.data,
                            strerror(errno));
    return REPLY(.path = code_rt_retain(in->path.value), .dest = code_rt_retain(in->dest.value));
}

HANDLE(CreateDir) {
    CodeRtPlace place;
    if (!find_place(self, &in->path, &place)) return CODE_RT_FAILED;
    if (!code_rt_make_directories(place.target))
        return code_rt_refuse_file("create", in->path.data);
    return code_rt_retain(in->path.value);
}

static bool is_real_directory(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

HANDLE(RemoveDir) {
    enum { OPEN_DIRECTORIES = 16 };
    CodeRtPlace place;
    if (!find_place_below_base(self, &in->path, &place)) return CODE_RT_FAILED;
    errno = 0;
    bool existed = is_real_directory(place.entry);
    bool refused =
        existed ? nftw(place.entry, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) != 0
                : errno == EACCES;
    if (refused) return code_rt_refuse_file("remove", in->path.data);
    return REPLY(.path = code_rt_retain(in->path.value), .existed = code_rt_boolean(existed));
}

static int is_listed(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool lists_directory(const char *directory, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    char path[PATH_MAX + sizeof entry->d_name];
    snprintf(path, sizeof path, "%s/%s", directory, entry->d_name);
    return is_real_directory(path);
}

HANDLE(ListDir) {
    CodeRtPlace place;
    struct dirent **found;
    if (!find_place(self, &in->path, &place)) return CODE_RT_FAILED;
    int count = scandir(place.target, &found, is_listed, by_bytes);
    if (count < 0) return code_rt_refuse_file("list", in->path.data);

    CodeRtArray *entries = code_rt_array_new(CODE_RT_LAYOUT_BOXED, (size_t)count);
    for (int i = 0; i < count; i++) {
        const char *name = found[i]->d_name;
        if (!code_rt_is_utf8(name, strlen(name)))
            code_rt_report_mending(&self->mended, "the name of entry %d in '%s'", i, in->path.data);
        CodeRtValue entry =
            MAKE(DirEntry, .name = code_rt_string_lossy(name, strlen(name)),
                 .is_dir = code_rt_boolean(lists_directory(place.target, found[i])));
        entries = code_rt_array_push_take(entries, entry);
        free(found[i]);
    }
    free(found);
    return REPLY(.path = code_rt_retain(in->path.value), .entries = code_rt_box_array(entries));
}

HANDLE(Exists) {
    CodeRtPlace place;
    struct stat status;
    CodeRtPlacing placing = try_to_place(self, &in->path, &place);
    if (placing == CODE_RT_PLACE_OUTSIDE) return CODE_RT_FAILED;
    bool exists = placing == CODE_RT_PLACED && stat(place.target, &status) == 0;
    return REPLY(.path = code_rt_retain(in->path.value), .exists = code_rt_boolean(exists),
                 .is_file = code_rt_boolean(exists && S_ISREG(status.st_mode)),
                 .is_dir = code_rt_boolean(exists && S_ISDIR(status.st_mode)));
}

static void close_fs(CodeRtInstance *instance) {
    free(((Self *)instance->state)->base);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_fs);
