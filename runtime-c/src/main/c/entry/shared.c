/* A shared library: a module with its own runtime, which can be hosted, released and unloaded.
 * The entry points that a static library has too are generated, under their right names. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define CODE_FULL_RUNTIME
#define CODE_ABI_EXPORT_RELEASE
#define ENTRY_IS_LIBRARY true
#include "../runtime.c"

#include "native_library.c"

static struct {
    char directory[PATH_MAX]; /* empty if unknown */
    /* A reference to this library, held while other threads may call into it, so that a host which
     * unloads it without releasing it does not pull the code from under them. */
    void *hold;
} self;

/* It is found on loading, before the working directory can change or the file be replaced. */
__attribute__((constructor)) static void find_directory(void) {
    if (!code_rt_linkage.has_shared_objects) return;
    char *directory = directory_of(code_rt_image_origin(&self));
    if (directory) snprintf(self.directory, sizeof self.directory, "%s", directory);
    free(directory);
}

static char *entry_directory(void) {
    return self.directory[0] ? strdup(self.directory) : NULL;
}

static void entry_gains_threads(void) {
    Dl_info info;
    if (!self.hold && dladdr(&self, &info))
        self.hold = dlopen(info.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
}

static void library_did_not_start(void) {}

static void library_release_now(void) {
    library.release_requested = false;
    if (library.stage == STAGE_RELEASED || library.stage == STAGE_ABANDONED) return;
    if (library.stage == STAGE_FAILED) code_rt_drop(library.refusal);
    library.stage = STAGE_RELEASED;
    code_rt_start();
    queue_set_host(NULL, NULL); /* A guest that is still serving may go on waking this library. */
    links_end(true);
    for (Snapshot *snapshot; (snapshot = library.snapshot); free(snapshot)) {
        library.snapshot = snapshot->earlier;
        for (long long i = 0; i < snapshot->list.count; i++)
            code_release(code_slot_at(snapshot->list.values, i));
    }
    /* What the parent's modules held is lost to a child. */
    if (getenv("CODE_CHECK_LEAKS") && !library.is_in_child) links_check_leaks();
    free(links.top_level);
    links.top_level = NULL;
    if (code_rt_live_blocks() == 0) code_rt_free_chunks();
    /* The caller's own reference keeps this code mapped until it has returned. */
    if (self.hold && !links.must_stay_loaded) dlclose(self.hold);
}

CODE_RT_PUBLIC void code_module_release(void) {
    library_enter();
    library.release_requested = true;
    library_leave();
}

/* The table may be the one-member struct of the first header, so only `resolve` is read. */
CODE_RT_PUBLIC void code_module_set_host(const CodeHostVtable *host, void *host_ctx) {
    CodeHostVtable table = {0};
    if (host) memcpy(&table, (const void *)host, sizeof table.resolve);
    set_host(table, host_ctx, host != NULL, false);
}
