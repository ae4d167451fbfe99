/* The entry points of a native module; NULL for those that it lacks. */
#ifndef CODE_RT_EXPORTS_H
#define CODE_RT_EXPORTS_H

#include "../code_abi.h"

typedef struct CodeRtExports {
    uint32_t (*abi_version)(void);
    void (*dispatch)(CodeValue *out, const CodeValue *particle);
    void (*release_value)(CodeValue *v);
    const CodeVarList *(*vars)(void);
    void (*set_inbound)(void *queue, CodeEmitFn emit);
    CodeInboundReplyFn inbound_reply;
    int (*serving)(void);
    void (*release)(void);
    void (*drain)(void);
    void (*set_host)(const CodeHostVtable *host, void *host_ctx);
    void (*set_host_v2)(const CodeHostVtable *host, void *host_ctx);
} CodeRtExports;

#endif
