/* A WebAssembly module, which is both a WASI command and a library. Its host either calls _start,
 * or calls code_load and then the others, as the generated .mjs does. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define CODE_FULL_RUNTIME
#define CODE_RT_NO_SHARED_OBJECTS
#define ENTRY_IS_LIBRARY (!is_command)

#include <stdbool.h>
#include <wasi/api.h>

static bool is_command;

#include "../runtime.c"

#include "library.c"
#include "json.c"
#include "javascript.c"
#include "program.c"

#define EXPORT(name) __attribute__((export_name(name)))

void __wasm_call_ctors(void);

const bool code_rt_library_may_block = false;

static char *entry_directory(void) {
    return NULL;
}

static void entry_gains_threads(void) {}

static void library_did_not_start(void) {}

static void library_release_now(void) {}

char *const *code_rt_arguments(void) {
    static char **arguments;
    static size_t count;
    size_t size;
    if (!arguments) {
        if (__wasi_args_sizes_get(&count, &size)) count = size = 0;
        arguments = code_rt_calloc(1, (count + 1) * sizeof *arguments + size);
        if (count && __wasi_args_get((uint8_t **)arguments, (uint8_t *)(arguments + count + 1)))
            code_rt_fatal("cannot read the arguments");
    }
    return arguments + (count > 0);
}

/* No module can be serving, since nothing runs while the program waits. */
EXPORT("_start") void _start(void) {
    __wasm_call_ctors();
    is_command = true;
    program_start();
    code_rt_drain();
    program_end();
}

/* Runs the top level. Like any library, it answers null to `null` unless that failed. */
EXPORT("code_load") char *code_rt_load(void) {
    __wasm_call_ctors();
    return code_rt_library_dispatch_json("null");
}

EXPORT("code_module_dispatch_json") char *code_module_dispatch_json(const char *particle) {
    return code_rt_library_dispatch_json(particle);
}

EXPORT("code_module_allocate") char *code_rt_allocate_text(size_t size) {
    return code_rt_realloc(NULL, size);
}

EXPORT("code_module_free") void code_module_free(char *text) {
    code_rt_library_free(text);
}
