/* Hosting a Code library, or any native module, from C or C++. Compile with `code config --cflags`
 * and link with `code config --libs`.
 *
 * Text that these functions return, messages included, is the caller's to free(). Every `error`
 * parameter may be NULL; it is set to a message on failure, and to NULL otherwise. */
#ifndef CODE_HOST_H
#define CODE_HOST_H

#include "code_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CodeLibrary CodeLibrary;

/* Loads the file as it is now, with state of its own, even if an older build of it is loaded.
 * Returns NULL if it is not a module. Nothing of the library's top level has run yet. */
CodeLibrary *code_host_open(const char *path, char **error);

/* Runs the top level unless it has run already, and returns 1 if it ran to its end. Without this
 * call the first dispatch runs it. */
int code_host_start(CodeLibrary *library, char **error);

/* Writes the answer to *out, which is zeroed or valid. The answer is the caller's own copy: it is
 * freed with code_release, and may outlive the library. */
void code_host_dispatch(CodeLibrary *library, CodeValue *out, const CodeValue *particle);

/* The same in JSON, where a particle's class is its "_class" and a Number that is not finite is
 * written as null. Returns NULL if `json` is not JSON. */
char *code_host_dispatch_json(CodeLibrary *library, const char *json);

/* Delivers what the library's modules have pushed to its handlers, and returns whether any of them
 * is still serving. */
int code_host_drain(CodeLibrary *library);

/* The address of something that the library exports, such as a typed entry point, or NULL. It is
 * valid until the library is closed. Cast it to the function's own type. */
typedef void (*CodeFunction)(void);
CodeFunction code_host_function(CodeLibrary *library, const char *name);

/* Releases and unloads the library, which may be NULL. No call into it may be running. */
void code_host_close(CodeLibrary *library);

#ifdef __cplusplus
}
#endif

#endif
