/* Reading and writing whole files. A function that returns false has set errno, and
 * removed the empty parents that it created. */
#ifndef CODE_RT_FILES_H
#define CODE_RT_FILES_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Creates the directory if need be, and replaces *base, which is from malloc or NULL, by its real
 * path. It returns that path as a String, or fails and leaves *base alone. */
CodeRtValue code_rt_set_base(char **base, const char *path);

/* Fails with "cannot <verb> '<path>'" and the words for errno. */
CODE_RT_COLD CodeRtValue code_rt_refuse_file(const char *verb, const char *path);

/* Creates a directory and those above it. */
bool code_rt_make_directories(const char *path);

/* Renames a file or a directory, and creates the parents of `to`. */
bool code_rt_move(const char *from, const char *to);

/* Appends the file's bytes to `content`. */
bool code_rt_read_file(const char *path, CodeRtBuffer *content);

/* Both take an absolute path and create its parents, and on failure leave the file as it was.
 * Replacing is atomic, and on the disk when it returns. */
bool code_rt_replace_file(const char *path, const char *bytes, size_t size);
bool code_rt_append_file(const char *path, const char *bytes, size_t size);

/* Removes what is not a directory. A missing file is no error. */
bool code_rt_delete_file(const char *path, bool *existed);

#pragma GCC visibility pop

#endif
