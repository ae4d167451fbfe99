/* The link layer: everything between a program and the modules that it links. Its parts are one
 * translation unit with the entry file, so what they share is declared here, static. */
#ifndef CODE_RT_LINKS_H
#define CODE_RT_LINKS_H

#include "../abi/clone.h"
#include "../core/core.h"
#include "../platform/threads.h"
#include "image.h"
#include "linkage.h"
#include "warning.h"

#include <stdatomic.h>

/* Not every kind of artifact uses every part. */
#define LINK_API static __attribute__((unused))

/* What differs between a bundled module, native code, and what a host supplied. */
typedef struct LinkKind {
    CodeRtValue (*emit)(CodeRtLink *link, CodeRtValue particle);
    const CodeVarList *(*vars)(CodeRtLink *link);
    bool (*serving)(CodeRtLink *link);
    void (*close)(CodeRtLink *link);
} LinkKind;

typedef struct StandIn StandIn;

typedef struct ArenaChunk ArenaChunk;

/* Memory that is freed all at once. It starts as {0}. */
typedef struct Arena {
    ArenaChunk *newest;
} Arena;

struct CodeRtLink {
    const LinkKind *kind; /* NULL unless it is open */
    CodeRtInstance instance;
    CodeRtExports exports;
    CodeHostModule supplied;
    CodeRtImage image;
    const CodeVarList *vars; /* what an archive exported, which is no leak */
    Arena views;             /* of its exported values, in the other generation's layout */
};

typedef struct Address Address;

/* Each list is in order of number. */
typedef enum AddressListName {
    ADDRESSES_ALL,
    ADDRESSES_ACTIVE, /* those that may push or serve */
    ADDRESSES_GUESTS, /* those that deliver pushes of their own when given a turn */
    ADDRESS_LISTS
} AddressListName;

typedef struct AddressList {
    Address *first, *last;
} AddressList;

typedef struct AddressPlace {
    bool listed;
    Address *previous, *next;
} AddressPlace;

/* A link made while the program runs. */
struct Address {
    CodeRtLink link;
    uint64_t number;
    Address *next_in_bucket;
    AddressPlace places[ADDRESS_LISTS];
    CodeRtValue path, alias;
    /* Calls into it that have not returned. It is unloaded only when there are none. */
    uint32_t calls;
    bool unlinked;
    bool stopped; /* its stand-ins no longer reach the program */
    StandIn **stand_ins;
    size_t stand_in_count, stand_in_capacity;
};

typedef struct Queue Queue;
typedef struct Interaction Interaction;

/* A shape that the decoder has met, and the class that went with it or CODE_RT_ABSENT. */
typedef struct KnownShape {
    CodeRtShape *shape;
    CodeRtValue class_name;
} KnownShape;

enum { KNOWN_SHAPES = 64, MOST_LOANS = 4 };

typedef struct Loan {
    CodeRtArray array;
    const CodeValue *wire;
    CodeRtValue copy; /* CODE_RT_ABSENT until it is needed; an Exception if it cannot be made */
} Loan;

/* The Arrays that a host has lent for one call. */
typedef struct Loans {
    size_t count;
    Loan items[MOST_LOANS];
} Loans;

/* The layer's state, but for the queues, which other threads touch. */
typedef struct LinkState {
    CodeRtLink *top_level; /* one per row, once any has been opened */
    Address **address_buckets;
    size_t address_count, address_capacity;
    AddressList address_lists[ADDRESS_LISTS];
    CodeRtShape *address_shape; /* of `{ _module }`, once there has been an address */
    uint64_t next_address;
    /* Set by the first run-time link, so that a program with none carries none of their code. */
    const struct AddressHooks *address_hooks;
    int (*resolve)(void *host_context, const char *reference, CodeHostModule *out);
    void *host_context;
    bool hosted, host_is_v2;
    bool has_effects;        /* a bundled module that is not pure has been opened */
    bool has_mute_libraries; /* some top-level library cannot say when it has pushes to deliver */
    /* A module that was given pointers into this library could not be unloaded. */
    bool must_stay_loaded;
    bool mended; /* some text from native code */
    Interaction *interaction;
    uint32_t trace_muted;
    KnownShape known_shapes[KNOWN_SHAPES];
} LinkState;

static LinkState links;

typedef struct AddressHooks {
    void (*drain_guests)(void);
    bool (*drain_queues)(void);
    bool (*serving)(void);
    void (*close_all)(void);
} AddressHooks;

/* ---- The entry file defines these, and ENTRY_IS_LIBRARY. */

/* Whether the calling thread is the one that is running Code. */
LINK_API bool entry_is_running_here(void);
/* The artifact's directory, to be freed; or NULL. */
LINK_API char *entry_directory(void);
/* Is told that other threads may now call into the artifact. */
LINK_API void entry_gains_threads(void);

/* ---- decode.c and encode.c */

/* A String, mended if need be. */
LINK_API CodeRtValue wire_decode_text(const char *text);
/* Fails if v is malformed. */
LINK_API CodeRtValue wire_decode(const CodeValue *v);
/* The same, with an Exception in place of a failure. */
LINK_API CodeRtValue wire_decode_answer(const CodeValue *v);
/* wire_decode for a particle, which may then hold loans. */
LINK_API CodeRtValue wire_decode_lent(const CodeValue *v, Loans *loans);
LINK_API void wire_forget_shapes(void);
/* An Object with these keys. It consumes the values, of which there are at most eight. */
LINK_API CodeRtValue record_take(const char *const *keys, const CodeRtValue *values, size_t count);
LINK_API CodeRtValue string_of(const char *text);
LINK_API bool string_is(CodeRtValue v, const char *text);

/* Overwrites *out. It fails, leaving nothing there to release, if v holds a U+0000. */
LINK_API bool wire_encode(CodeValue *out, CodeRtValue v);
/* The same, with an Exception in place of a failure. */
LINK_API void wire_encode_answer(CodeValue *out, CodeRtValue v);

/* ---- loans.c */

/* A lent Array for v, which is flawless and in that position of a particle; or CODE_RT_ABSENT. */
LINK_API CodeRtValue loans_take_up(Loans *loans, CodeRtObject *particle, long long position,
                                   const CodeValue *v);
/* Gives the answer back, or the Exception for an Array that turned out to be malformed. */
LINK_API CodeRtValue loans_end_take(Loans *loans, CodeRtValue answer);

/* ---- queue.c */

/* Only a native module's queue drops pushes. A bundled module limits itself. */
LINK_API uintptr_t queue_open(bool drops);
LINK_API void queue_close(uintptr_t handle);
LINK_API CodeRtMessage *queue_take(uintptr_t handle);
/* True once, after the first push that it has dropped. */
LINK_API bool queue_has_begun_to_drop(uintptr_t handle);
/* Queues what `make` returns, if the queue is open. Any thread may call it. */
LINK_API bool queue_post(uintptr_t handle, CodeRtMessage *(*make)(void *), void *argument,
                         bool wake);
/* Ends queue_wait, and wakes the host. Any thread may call it. */
LINK_API void queue_wake(void);
/* Says how to wake the host. When it returns, the earlier way is no longer in use. */
LINK_API void queue_set_host(void (*wake_host)(void *context), void *context);
/* Whether there has been a push or a wake since the news was last taken. */
LINK_API bool queue_has_news(void);
LINK_API bool queue_take_news(void);
LINK_API void queue_wait(void);

/* Spends that wait in the instance's `idle`, if it has one that will, and says whether it did. */
LINK_API bool queue_lend_wait(CodeRtInstance *instance);

/* ---- bundled.c, native.c and shared_object.c */

LINK_API void bundled_open(CodeRtLink *link, const CodeRtModule *module);
LINK_API void native_open(CodeRtLink *link, const LinkKind *kind);
LINK_API CodeRtValue native_emit(CodeRtLink *link, CodeRtValue particle);
/* Loads and checks a .so, or fails. native_open must follow. */
LINK_API bool shared_object_load(CodeRtLink *link, const char *path);

/* ---- marker.c and system_library.c */

typedef struct BundledMeaning {
    const CodeRtBundledRow *row; /* NULL if a marker names a module that the program lacks */
    char name[64];               /* in the marker */
} BundledMeaning;

/* Whether a run-time link to `path` means a bundled module: it is "fs", a marker, or a path that
 * ends in fs.so or fs.a where there is no such file. */
LINK_API bool path_means_bundled(const char *path, BundledMeaning *meaning);
/* That module, ready to be opened; or NULL with the failure pending. */
LINK_API const CodeRtModule *bundled_module_meant(const BundledMeaning *meaning);
LINK_API bool system_libraries_load(const CodeRtBundledRow *row);

/* ---- generation2.c, where a CodeValue that a module sees or gives is really a narrow one */

static inline bool is_generation2(const CodeRtLink *link) {
    return link->image.generation == 2;
}

LINK_API CodeRtValue generation2_dispatch(CodeRtLink *link, const CodeValue *question);
LINK_API void generation2_reply(CodeInboundReplyFn reply, const CodeValue *particle,
                                const CodeValue *result);
/* A view that lasts until the link is closed. */
LINK_API const CodeVarList *generation2_vars(CodeRtLink *link, const CodeVarList *vars);
LINK_API void generation2_push(void *queue, const CodeValue *narrow);
LINK_API void generation2_adapt_stand_in(CodeHostModule *module);
LINK_API void arena_free(Arena *arena);

/* ---- guest.c and hosting.c */

/* These are also the numbers that a host's `resolve` returns. */
typedef enum Supply { SUPPLY_REFUSED, SUPPLY_GIVEN, SUPPLY_OWN } Supply;

/* Asks this library's host, if it has one, for a module. A refusal is a failure. */
LINK_API Supply guest_ask_host(CodeRtLink *link, const char *reference);

LINK_API bool has_handler(const char *class_name);
LINK_API void hosting_adopt(Address *guest);
LINK_API bool hosting_drain_private_queues(Address *guest);
LINK_API void hosting_discard_stand_ins(Address *guest);

/* ---- address.c, drain.c, ending.c and trace.c */

/* The run-time link with this number, or NULL. */
LINK_API Address *address_find(uint64_t number);

/* Answers any value as `to this` would, and consumes it. */
LINK_API CodeRtValue dispatch_take(CodeRtValue particle);
/* The next message in a link's queue that is still to be delivered, and its particle; or NULL. */
LINK_API CodeRtMessage *next_push(const CodeRtLink *link, CodeRtValue alias, CodeRtValue *particle);
/* Delivers all that is in a link's queue, and says whether there was anything. */
LINK_API bool drain_queue(const CodeRtLink *link, CodeRtValue alias);
LINK_API bool links_serving(void);
LINK_API bool link_serving(CodeRtLink *link);
LINK_API void link_close(CodeRtLink *link);
/* Closes a link as the program ends. A .so stays loaded if it is serving, or unless `unload`. */
LINK_API void link_end(CodeRtLink *link, bool unload);
/* All of a normal end but the leak check, which cannot be passed unless `free_values` is set. */
LINK_API void links_end(bool free_values);

LINK_API void trace_begin_push(CodeRtValue alias, CodeRtValue particle);

/* ---- unexamined.c */

/* Reports an Exception that a handler answered to a particle from `sender`, which drops it. */
LINK_API void unexamined_answer(CodeRtValue answer, CodeRtValue sender);
/* Whether the module that pushed this particle takes the answer. */
LINK_API bool awaits_answer(const CodeRtLink *link, CodeRtValue push);
/* Reports an Exception that was answered to a push, unless somebody else will hear of it. */
LINK_API void examine_push_answer(const CodeRtLink *link, bool awaited, CodeRtValue answer,
                                  CodeRtValue alias);

#endif
