/* A static library. Its runtime is private, but its answers are made through the header's
 * functions, which the program supplies and will release them with. It is never released. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define CODE_FULL_RUNTIME
#define CODE_ABI_SUPPLIED
#define ENTRY_IS_LIBRARY true
#include "../runtime.c"

#include "native_library.c"

/* That of whatever it was linked into. */
static char *entry_directory(void) {
    return directory_of(code_rt_image_origin(&library));
}

static void entry_gains_threads(void) {}

static void library_did_not_start(void) {
    exit(1);
}

static void library_release_now(void) {}
