/* Loading the system libraries of a bundled module that a computed path has named. They are never
 * unloaded, since some start threads or leave handlers for the end of the process. */
#include "links.h"

#ifdef CODE_RT_NO_SHARED_OBJECTS

static bool system_libraries_load(const CodeRtBundledRow *row) {
    return !row->libraries;
}

#else

static bool refuse_library(const CodeRtBundledRow *row, const char *reason) {
    code_rt_fail("module '%s' needs a library that cannot be loaded: %s", row->name, reason);
    return false;
}

static bool fill_slots(const CodeRtImport *imports, void *handle) {
    for (; imports->function; imports++)
        if (!(*imports->slot = dlsym(handle, imports->function))) return false;
    return true;
}

static bool load_library(CodeRtSystemLibrary *library, const CodeRtBundledRow *row) {
    void *handle = NULL;
    for (const char *const *file = library->files; *file && !handle; file++)
        handle = dlopen(*file, RTLD_NOW | RTLD_LOCAL);
    if (!handle || !fill_slots(library->imports, handle)) return refuse_library(row, dlerror());
    library->handle = handle;
    return true;
}

static bool system_libraries_load(const CodeRtBundledRow *row) {
    for (CodeRtSystemLibrary *const *library = row->libraries; library && *library; library++)
        if (!(*library)->handle && !load_library(*library, row)) return false;
    return true;
}

#endif
