/* The table of a program's links, which the compiler generates and the link layer reads. Each row
 * names the function that opens it, so a program carries only the kinds of link that it has. */
#ifndef CODE_RT_LINKAGE_H
#define CODE_RT_LINKAGE_H

#include "exports.h"
#include "instance.h"
#include "system_library.h"

#pragma GCC visibility push(hidden)

typedef struct CodeRtLink CodeRtLink;
typedef struct CodeRtLinkRow CodeRtLinkRow;

/* Opens a link, or returns false with the failure pending. */
typedef bool CodeRtOpener(CodeRtLink *link, const CodeRtLinkRow *row);

struct CodeRtLinkRow {
    CodeRtOpener *open;
    const char *alias;
    const char *reference;        /* as written */
    const CodeRtModule *module;   /* of a bundled module, or a C file's contract */
    const CodeRtExports *exports; /* of an archive */
    const char *path;          /* a .so's absolute path when it was built, or an archive's prefix */
    const char *relative_path; /* the way to a .so from the artifact's directory */
    const char *name_beside;   /* what a copy of it in that directory is called */
};

CodeRtOpener code_rt_open_bundled, code_rt_open_archive, code_rt_open_shared_object,
    code_rt_open_declared, code_rt_open_javascript;

/* A bundled module that a run-time link might name. */
typedef struct CodeRtBundledRow {
    const char *name;
    const CodeRtModule *module; /* NULL if it could not be built */
    const char *absence;        /* and this is why */
    /* Those to load before it is opened, and then NULL; or NULL. */
    CodeRtSystemLibrary *const *libraries;
} CodeRtBundledRow;

/* A handler of a class that bundled modules push, or a field that such a handler lists. */
typedef struct CodeRtListing {
    const char *class_name, *field;
} CodeRtListing;

typedef struct CodeRtLinkage {
    const CodeRtLinkRow *rows;
    const int32_t *drain_order; /* the rows' positions, by alias */
    int32_t count;
    bool has_shared_objects;
    const CodeRtBundledRow *bundled; /* ends with a NULL name */
    const CodeRtListing *listings;   /* likewise */
} CodeRtLinkage;

extern const CodeRtLinkage code_rt_linkage;

/* For each row of a bundled module, the descriptor that has `emit`; the row's own has not. Only
 * code_rt_link_emit reads this, so a program that calls its particles directly carries no others.
 */
extern const CodeRtModule *const code_rt_whole_modules[];

#pragma GCC visibility pop

#endif
