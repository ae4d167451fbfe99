/* A system library that is loaded by the first link to need it. See modules/imports/imports.h. */
#ifndef CODE_RT_SYSTEM_LIBRARY_H
#define CODE_RT_SYSTEM_LIBRARY_H

typedef struct CodeRtImport {
    const char *function;
    void **slot;
} CodeRtImport;

typedef struct CodeRtSystemLibrary {
    const char *const *files;    /* the names that it may have, and then NULL */
    const CodeRtImport *imports; /* ends with a NULL function */
    void *handle;                /* NULL until every slot is filled */
} CodeRtSystemLibrary;

#endif
