/* Links to a .so, and the search that lets a built program be moved together with its modules. */
#include "links.h"

enum { NEWEST_GENERATION = 2 };

static void shared_object_close(CodeRtLink *link) {
    before_foreign_code();
    if (link->exports.release) link->exports.release();
    queue_close(link->instance.queue);
    if (!code_rt_image_unload(&link->image, &link->exports) &&
        (link->exports.set_inbound || link->exports.set_host))
        links.must_stay_loaded = true;
    after_foreign_code();
}

static const LinkKind shared_object_kind = {native_emit, native_vars, native_serving,
                                            shared_object_close};

static bool shared_object_load(CodeRtLink *link, const char *path) {
    before_foreign_code();
    char *error = code_rt_image_load(&link->image, &link->exports, path, NEWEST_GENERATION);
    after_foreign_code();
    if (!error) return true;
    code_rt_fail("%s", error);
    free(error);
    return false;
}

/* Cuts a path, which may be NULL, down to its directory. */
LINK_API char *directory_of(char *path) {
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash) slash[slash == path] = '\0';
    return path;
}

#ifndef CODE_RT_NO_SHARED_OBJECTS

/* directory/name, to be freed, if there is such a file; else NULL. */
static char *existing_file(const char *directory, const char *name) {
    char *path = code_rt_image_text("%s/%s", directory, name), *real = realpath(path, NULL);
    free(path);
    return real;
}

bool code_rt_open_shared_object(CodeRtLink *link, const CodeRtLinkRow *row) {
    Supply supply = guest_ask_host(link, row->reference);
    if (supply != SUPPLY_OWN) return supply == SUPPLY_GIVEN;
    char *directory = entry_directory(), *moved = NULL;
    if (directory) moved = existing_file(directory, row->relative_path);
    if (directory && !moved) moved = existing_file(directory, row->name_beside);
    bool loaded = shared_object_load(link, moved ? moved : row->path);
    if (loaded) native_open(link, &shared_object_kind);
    free(moved);
    free(directory);
    return loaded;
}

#endif
