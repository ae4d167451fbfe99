/* The files that ServeFile has found. It is all for the thread that runs Code.
 *
 * A Response names its file by a random ticket, and not by its path. A program may answer with an
 * Object that a client made, and that must not be able to name a file. */
#ifndef CODE_RT_SITE_H
#define CODE_RT_SITE_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* It starts as all zeros. */
typedef struct CodeRtSiteFiles {
    CodeRtObject *tickets; /* by real path */
    CodeRtObject *paths;   /* by ticket */
} CodeRtSiteFiles;

/* The ticket of the file that the path of a URL names under `root`, and its media type; or null if
 * there is none to serve. It may fail. */
CodeRtValue code_rt_find_file(CodeRtSiteFiles *files, const char *root, CodeRtBytes url_path,
                              const char **type);

/* The real path, as a String, or CODE_RT_ABSENT if the value is no ticket. */
CodeRtValue code_rt_ticket_path_borrow(const CodeRtSiteFiles *files, CodeRtValue ticket);

void code_rt_site_files_discard(CodeRtSiteFiles *files);

#pragma GCC visibility pop

#endif
