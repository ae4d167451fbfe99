/* Tells whether anything has changed since a build, from the facts that Facts.java wrote. */
#include "launcher.h"

#include <dirent.h>
#include <inttypes.h>

/* The Makefile takes these from variables.txt. One that ends in `*` is a prefix. */
static const char *const build_variables[] = {BUILD_VARIABLES NULL};

enum { STAMP_SIZE = 80 };

typedef struct {
    char kind;
    const char *value, *path;
} Fact;

static bool matters(const char *assignment) {
    for (const char *const *name = build_variables; *name; name++) {
        size_t length = strcspn(*name, "*");
        if (strncmp(assignment, *name, length) != 0) continue;
        if ((*name)[length] == '*' || assignment[length] == '=') return true;
    }
    return false;
}

static int compare_words(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

char *request_name(const Places *places, const Command *command) {
    Words variables = {0};
    for (char **assignment = environ; *assignment; assignment++) {
        if (matters(*assignment)) add(&variables, *assignment);
    }
    if (variables.count > 0) qsort(variables.items, variables.count, sizeof(char *), compare_words);
    mode_t mask = umask(0);
    umask(mask);

    Text request = {0};
    append_field(&request, places->directory);
    append_field(&request, places->home);
    append_field(&request, format("%d %o %zu", isatty(STDERR_FILENO), mask, variables.count));
    add_all(&variables, command->words);
    for (size_t i = 0; i < variables.count; i++) append_field(&request, variables.items[i]);
    return digest(request);
}

/* What Stamp.java gives, or "" if there is no such file. */
static const char *stamp_of(const char *path, char stamp[static STAMP_SIZE]) {
    struct stat status;
    if (stat(path, &status) != 0) return "";
    snprintf(stamp, STAMP_SIZE, "%ju %jd %jd.%09ld", (uintmax_t)status.st_ino,
             (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return stamp;
}

void append_stamp(Text *text, const char *path) {
    char stamp[STAMP_SIZE];
    append_field(text, stamp_of(path, stamp));
}

/* As in Watchlist.java. */
static bool is_source_name(const char *name) {
    return ends_with(name, ".code") && !starts_with(name, "._") && !starts_with(name, ".#");
}

/* The entries of a directory that are source files or could hold some. */
static long count_sources(const char *path) {
    DIR *directory = opendir(path);
    if (!directory) return -1;
    long count = 0;
    for (struct dirent *entry; (entry = readdir(directory));) {
        if (equal(entry->d_name, ".") || equal(entry->d_name, "..")) continue;
        struct stat status;
        count += is_source_name(entry->d_name) ||
                 (fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                  S_ISDIR(status.st_mode));
    }
    closedir(directory);
    return count;
}

static bool is_copy_of(const char *copy, const char *path) {
    Text one = {0}, other = {0};
    struct stat copy_status, status;
    return stat(copy, &copy_status) == 0 && stat(path, &status) == 0 &&
           copy_status.st_mode == status.st_mode && copy_status.st_size == status.st_size &&
           read_file(copy, &one) && read_file(path, &other) && one.length == other.length &&
           memcmp(one.bytes, other.bytes, one.length) == 0;
}

/* Reads the fact at `*at` and moves past it. Returns false at the end. */
static bool next_fact(Text facts, size_t *at, Fact *fact) {
    if (*at + 1 >= facts.length) return false;
    fact->kind = facts.bytes[*at];
    fact->value = facts.bytes + *at + 1;
    *at += strlen(fact->value) + 2;
    if (*at >= facts.length) return false;
    fact->path = facts.bytes + *at;
    *at += strlen(fact->path) + 1;
    return true;
}

static bool holds(Fact fact) {
    char text[STAMP_SIZE];
    switch (fact.kind) {
    case 'F':
        return equal(stamp_of(fact.path, text), fact.value);
    case 'D':
        snprintf(text, sizeof text, "%ld", count_sources(fact.path));
        return equal(text, fact.value);
    case 'O':
        return is_copy_of(fact.value, fact.path);
    default:
        return false;
    }
}

bool facts_hold(Text facts) {
    Fact fact;
    size_t at = 0;
    while (next_fact(facts, &at, &fact)) {
        if (!holds(fact)) return false;
    }
    return at + 1 == facts.length && facts.bytes[at] == '.';
}

bool repeat_build(const char *entry) {
    Text facts = {0}, warnings = {0};
    const char *manifest = format("%s/manifest", entry);
    if (!read_file(manifest, &facts) || !read_file(format("%s/warnings", entry), &warnings)) {
        return false;
    }
    if (!facts_hold(facts)) return false;
    /* Make expects a recipe to leave its target newer than the prerequisites. */
    Fact fact;
    for (size_t at = 0; next_fact(facts, &at, &fact);) {
        if (fact.kind == 'O' && utimensat(AT_FDCWD, fact.path, NULL, 0) != 0) return false;
    }
    /* The entries unused for longest are evicted first. */
    utimensat(AT_FDCWD, manifest, NULL, 0);
    write_all(STDERR_FILENO, warnings.bytes, warnings.length);
    return true;
}
