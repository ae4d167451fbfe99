/* The next version of a file, written out of sight and then renamed over it. A function that
 * returns false has set errno. */
#ifndef CODE_RT_DRAFT_H
#define CODE_RT_DRAFT_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

#pragma GCC visibility push(hidden)

typedef struct CodeRtDraft {
    const char *path; /* of the file; absolute */
    int file;         /* open for writing */
    bool named;
    char name[PATH_MAX + 32];
} CodeRtDraft;

/* If the first succeeds, the second must follow. It removes a draft that was not published, and
 * leaves errno alone. */
bool code_rt_draft_begin(CodeRtDraft *draft, const char *path, mode_t mode);
void code_rt_draft_end(CodeRtDraft *draft);

/* Gives it the file's owner, mode, access control list and other extended attributes. Where one
 * cannot be kept, nobody gains access. */
bool code_rt_draft_inherit(const CodeRtDraft *draft, const struct stat *old);

bool code_rt_draft_publish(CodeRtDraft *draft);

#pragma GCC visibility pop

#endif
