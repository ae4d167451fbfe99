/* Which bundled module a path means. The loader's LinkSearch and Marker decide the same for the
 * links that are resolved at build time. */
#include "links.h"

static bool has_suffix(const char *text, const char *suffix) {
    size_t size = strlen(text), suffix_size = strlen(suffix);
    return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

static const CodeRtBundledRow *bundled_row(const char *name, size_t size) {
    for (const CodeRtBundledRow *row = code_rt_linkage.bundled; row->name; row++)
        if (row->name[0] == name[0] && strncmp(row->name, name, size) == 0 && !row->name[size])
            return row;
    return NULL;
}

/* If the file is what `code install` writes for a bundled module, stores that module's name. */
static bool read_marker(int file, BundledMeaning *meaning) {
    static const char start[] = "code-bundled-module ";
    char text[sizeof start + sizeof meaning->name];
    ssize_t size = read(file, text, sizeof text - 1);
    if (size <= (ssize_t)sizeof start || memcmp(text, start, strlen(start)) != 0) return false;
    text[size] = '\0';
    const char *name = text + strlen(start);
    size_t name_size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (name + name_size != text + size - 1 || name[name_size] != '\n') return false;
    memcpy(meaning->name, name, name_size);
    meaning->row = bundled_row(name, name_size);
    return true;
}

static bool path_means_bundled(const char *path, BundledMeaning *meaning) {
    *meaning = (BundledMeaning){bundled_row(path, strlen(path)), ""};
    if (meaning->row) return true;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file >= 0) {
        struct stat status;
        bool is_marker =
            fstat(file, &status) == 0 && S_ISREG(status.st_mode) && read_marker(file, meaning);
        close(file);
        return is_marker;
    }
    size_t extension = has_suffix(path, ".so") ? 3 : has_suffix(path, ".a") ? 2 : 0;
    if (!extension || access(path, F_OK) == 0) return false;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    meaning->row = bundled_row(name, strlen(name) - extension);
    return meaning->row != NULL;
}

static const CodeRtModule *bundled_module_meant(const BundledMeaning *meaning) {
    const CodeRtBundledRow *row = meaning->row;
    if (!row) {
        code_rt_fail("the file stands for the bundled module '%s', which was not built in",
                     meaning->name);
    } else if (!row->module) {
        code_rt_fail("module '%s' was not built in: %s", row->name, row->absence);
    } else if (system_libraries_load(row)) {
        return row->module;
    }
    return NULL;
}
