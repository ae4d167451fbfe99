/* A .so of ABI generation 2, whose values are narrow: 16 bytes in place of 80. Nothing else
 * differs, so a value is given the other layout at the boundary, and the encoder and the decoder
 * know only one. Such a view borrows all text from the value that it shows, and keeps its lists in
 * an arena. */
#include "links.h"

typedef struct NarrowList NarrowList;

typedef struct Narrow {
    int tag;
    int heap;
    union {
        double number;
        const char *str;
        int boolean;
        NarrowList *list; /* NULL if the container is empty */
    };
} Narrow;

struct NarrowList {
    long long len;
    const char **keys;
    Narrow slots[];
};

struct ArenaChunk {
    ArenaChunk *older;
    size_t used, size;
    max_align_t bytes[];
};

/* `bytes` is a multiple of eight. */
static void *arena_take(Arena *arena, size_t bytes) {
    enum { FIRST_CHUNK = 992 };
    ArenaChunk *chunk = arena->newest;
    if (!chunk || chunk->size - chunk->used < bytes) {
        size_t size = chunk ? 2 * chunk->size : FIRST_CHUNK;
        if (size < bytes) size = bytes;
        chunk = code_rt_realloc(NULL, sizeof *chunk + size);
        *chunk = (ArenaChunk){arena->newest, 0, size};
        arena->newest = chunk;
    }
    chunk->used += bytes;
    return (char *)chunk->bytes + chunk->used - bytes;
}

static void arena_free(Arena *arena) {
    for (ArenaChunk *chunk; (chunk = arena->newest); free(chunk)) arena->newest = chunk->older;
}

static size_t narrow_list_size(long long len) {
    return sizeof(NarrowList) + (size_t)len * sizeof(Narrow);
}

static Narrow narrow_one(Arena *arena, CodeAbiWalk *walk, const CodeValue *v) {
    Narrow out = {.tag = v->tag, .list = NULL};
    if (code_abi_flaw(walk, v)) {
        out.tag = CODE_NULL;
    } else if (v->tag == CODE_NUMBER) {
        out.number = v->number;
    } else if (v->tag == CODE_STR) {
        out.str = v->str;
    } else if (v->tag == CODE_BOOL) {
        out.boolean = v->boolean;
    } else if (code_abi_is_container(v) && v->len > 0) {
        out.list = arena_take(arena, narrow_list_size(v->len));
        *out.list = (NarrowList){v->len, v->tag == CODE_OBJECT ? v->keys : NULL};
        code_abi_walk_enter(walk, v)->partner.pointer = out.list;
    }
    return out;
}

/* Only a module's exported values come here unchecked; a malformed part of them becomes null. */
static Narrow narrow_view(Arena *arena, const CodeValue *v) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    Narrow root = narrow_one(arena, &walk, v);
    for (CodeAbiFrame *frame; (frame = code_abi_walk_resume(&walk));) {
        Narrow *slot = ((NarrowList *)frame->partner.pointer)->slots + frame->next;
        *slot = narrow_one(arena, &walk, code_abi_walk_next(frame));
    }
    code_abi_walk_end(&walk);
    return root;
}

/* Gives `out` a view of its `len` parts, which the walk will fill in. */
static void widen_parts(Arena *arena, CodeAbiWalk *walk, CodeValue *out, const Narrow *parts) {
    if (out->len <= 0 || out->len > INT32_MAX || !parts) return;
    if (walk->depth > walk->anchor && walk->frames[walk->anchor].partner.pointer == parts) {
        out->items = walk->frames[walk->anchor].container->items;
        return;
    }
    out->items = arena_take(arena, (size_t)out->len * CODE_VALUE_SLOT_SIZE);
    code_abi_walk_enter(walk, out)->partner.pointer = (void *)parts;
}

static void widen_one(Arena *arena, CodeAbiWalk *walk, CodeValue *out, const Narrow *v) {
    *out = (CodeValue){0};
    memcpy(&out->tag, &v->tag, sizeof v->tag);
    if (v->tag == CODE_NUMBER) {
        out->number = v->number;
    } else if (v->tag == CODE_STR) {
        out->str = v->str;
    } else if (v->tag == CODE_BOOL) {
        out->boolean = v->boolean;
    } else if ((v->tag == CODE_ARRAY || v->tag == CODE_OBJECT) && v->list) {
        out->len = v->list->len;
        out->keys = v->tag == CODE_OBJECT ? v->list->keys : NULL;
        widen_parts(arena, walk, out, v->list->slots);
    }
}

static void finish_widening(Arena *arena, CodeAbiWalk *walk) {
    for (CodeAbiFrame *frame; (frame = code_abi_walk_resume(walk));) {
        const Narrow *part = (const Narrow *)frame->partner.pointer + frame->next;
        widen_one(arena, walk, code_abi_walk_next(frame), part);
    }
    code_abi_walk_end(walk);
}

/* The view of a malformed value has the same flaw, even a cycle, for its reader to report. */
static void wide_view(Arena *arena, CodeValue *out, const void *narrow) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    widen_one(arena, &walk, out, narrow);
    finish_widening(arena, &walk);
}

/* ---- Calls into the module */

static CodeRtValue generation2_dispatch(CodeRtLink *link, const CodeValue *question) {
    Arena arena = {0};
    Narrow particle = narrow_view(&arena, question), answer = {0};
    link->exports.dispatch((CodeValue *)&answer, (const CodeValue *)&particle);
    after_foreign_code();
    CodeValue wide;
    wide_view(&arena, &wide, &answer);
    CodeRtValue value = wire_decode_answer(&wide);
    link->exports.release_value((CodeValue *)&answer);
    arena_free(&arena);
    return value;
}

static void generation2_reply(CodeInboundReplyFn reply, const CodeValue *particle,
                              const CodeValue *result) {
    Arena arena = {0};
    Narrow pair[] = {narrow_view(&arena, particle), narrow_view(&arena, result)};
    reply((const CodeValue *)&pair[0], (const CodeValue *)&pair[1]);
    arena_free(&arena);
}

static const CodeVarList *generation2_vars(CodeRtLink *link, const CodeVarList *vars) {
    CodeVarList *view = arena_take(&link->views, sizeof *view);
    CodeValue values = {.tag = CODE_ARRAY, .len = vars->count};
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    widen_parts(&link->views, &walk, &values, (const Narrow *)vars->values);
    finish_widening(&link->views, &walk);
    *view = (CodeVarList){vars->count, vars->names, values.items};
    return view;
}

/* ---- Calls from it */

static void generation2_push(void *queue, const CodeValue *narrow) {
    if (!narrow) return;
    Arena arena = {0};
    CodeValue wide;
    wide_view(&arena, &wide, narrow);
    push_from_module(queue, &wide);
    arena_free(&arena);
}

/* A stand-in's answer while its guest holds it. The guest gives back only the narrow value, so that
 * value's own text or list is kept here, behind what must be freed. */
typedef struct LentAnswer {
    CodeValue wide;
    Arena arena;
    max_align_t payload[];
} LentAnswer;

static size_t payload_size(const Narrow *v) {
    if (v->tag == CODE_STR) return strlen(v->str) + 1;
    return v->tag >= CODE_ARRAY && v->list ? narrow_list_size(v->list->len) : 0;
}

static void generation2_stand_in_dispatch(void *handle, CodeValue *out, const CodeValue *particle) {
    LentAnswer answer = {0};
    CodeValue question;
    wide_view(&answer.arena, &question, particle);
    stand_in_dispatch(handle, &answer.wide, &question);
    Narrow view = narrow_view(&answer.arena, &answer.wide);
    size_t size = payload_size(&view);
    if (size > 0) {
        LentAnswer *lent = code_rt_realloc(NULL, sizeof *lent + size);
        *lent = answer;
        view.str = memcpy(lent->payload, view.str, size);
    } else {
        code_release(&answer.wide);
        arena_free(&answer.arena);
    }
    memcpy(out, &view, sizeof view);
}

static void generation2_stand_in_release(void *handle, CodeValue *narrow) {
    (void)handle;
    const Narrow *view = (const Narrow *)narrow;
    if (payload_size(view) == 0) return;
    LentAnswer *lent = (LentAnswer *)((uintptr_t)view->str - offsetof(LentAnswer, payload));
    code_release(&lent->wide);
    arena_free(&lent->arena);
    free(lent);
}

static const CodeVarList *generation2_stand_in_vars(void *handle) {
    const CodeVarList *vars = private_vars(handle);
    if (!vars) return NULL;
    Arena *arena = &stand_in_of(handle)->link.views;
    CodeValue object = vars_as_object(vars);
    Narrow values = narrow_view(arena, &object);
    CodeVarList *view = arena_take(arena, sizeof *view);
    *view = values.list ? (CodeVarList){vars->count, vars->names, (CodeValue *)values.list->slots}
                        : (CodeVarList){0};
    return view;
}

static void generation2_adapt_stand_in(CodeHostModule *module) {
    module->dispatch = generation2_stand_in_dispatch;
    module->release = generation2_stand_in_release;
    if (module->vars) module->vars = generation2_stand_in_vars;
}
