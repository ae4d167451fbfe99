/* What every kind of library has: callers take turns, the top level runs inside
 * the first call, and particles and exported values cross as copies. */
#include "../link/links.h"
#include "library.h"

#include <errno.h>

typedef enum Stage {
    STAGE_FRESH,
    STAGE_STARTED,
    STAGE_FAILED,
    STAGE_RELEASED,
    STAGE_ABANDONED /* see fork.c */
} Stage;

/* The exported values at one moment. The header promises that each list handed out stays valid.
 * The slots and the names follow, in no counted block: a program excuses an archive's values from
 * its leak check, but cannot know what holds them. */
typedef struct Snapshot {
    struct Snapshot *earlier;
    CodeVarList list;
} Snapshot;

static struct {
    pthread_mutex_t turn;
    atomic_uintptr_t owner; /* the thread whose turn it is, or 0 */
    unsigned depth;         /* its calls that have not returned */
    int cancellation;       /* what it had before the first of them */
    Stage stage;
    CodeRtValue refusal; /* the answer to everything, in STAGE_FAILED */
    bool release_requested;
    bool has_lost_output;
    bool is_in_child; /* of a fork */
    Snapshot *snapshot;
} library = {.turn = PTHREAD_MUTEX_INITIALIZER};

/* Each kind of library defines these. The first follows the report of a failed top level; the
 * second is for a release that had to wait until the library's code was off the stack. */
static void library_did_not_start(void);
static void library_release_now(void);

static bool entry_is_running_here(void) {
    return atomic_load_explicit(&library.owner, memory_order_relaxed) == code_rt_this_thread();
}

/* A thread that was cancelled inside a call would keep its turn for ever. */
static inline void library_enter(void) {
    if (!entry_is_running_here()) {
        pthread_mutex_lock(&library.turn);
        atomic_store_explicit(&library.owner, code_rt_this_thread(), memory_order_relaxed);
        if (code_rt_library_may_block) library.cancellation = code_rt_hold_cancellation();
        code_rt_limit_stack();
    }
    library.depth++;
    if (links.has_effects) after_foreign_code(); /* What the host printed comes first. */
}

static inline void library_give_up_turn(void) {
    atomic_store_explicit(&library.owner, 0, memory_order_relaxed);
    pthread_mutex_unlock(&library.turn);
}

/* There may be no later Print to fail, and the status is the host's own. */
static CODE_RT_COLD void warn_of_lost_output(void) {
    if (library.has_lost_output) return;
    library.has_lost_output = true;
    code_rt_warn("cannot write to standard output: %s", strerror(errno));
}

static inline void library_leave(void) {
    if (CODE_RT_UNLIKELY(!code_rt_output_flush())) warn_of_lost_output();
    if (CODE_RT_UNLIKELY(library.release_requested) && library.depth == 1) library_release_now();
    if (--library.depth > 0) return;
    int cancellation = library.cancellation;
    library_give_up_turn();
    if (code_rt_library_may_block) code_rt_release_cancellation(cancellation);
}

static CODE_RT_COLD void run_top_level(void) {
    library.stage = STAGE_STARTED; /* First, so that a call from within does not run it again. */
    code_rt_start();
    code_rt_output_shield_host();
    if (code_rt_library_may_block) after_foreign_code();
    if (code_rt_program.top_level()) return;
    CodeRtValue failure = code_rt_take_pending(), report = code_rt_describe_failure(failure);
    code_rt_report_failure(failure);
    library_did_not_start();
    char spare[8];
    library.refusal =
        code_rt_exception("core", "did not start: %s", code_rt_bytes(report, spare).data);
    library.stage = STAGE_FAILED;
    code_rt_drop(report);
    code_rt_drop(failure);
}

static CODE_RT_COLD bool library_start_slowly(void) {
    if (library.stage == STAGE_FRESH) run_top_level();
    if (library.stage == STAGE_STARTED) return true;
    code_rt_start();
    if (library.stage == STAGE_FAILED) {
        code_rt_drop(code_rt_take_pending());
        code_rt_state.pending = code_rt_retain(library.refusal);
    } else if (library.stage == STAGE_ABANDONED) {
        code_rt_fail("the process forked while another thread was in this library");
    } else {
        code_rt_fail("this library has been released");
    }
    return false;
}

/* Runs the top level if it has not run. Fails unless the library can answer. */
static inline bool library_start(void) {
    return CODE_RT_LIKELY(library.stage == STAGE_STARTED) || library_start_slowly();
}

/* *out is overwritten, not released: what a caller passes may well be uninitialised, or an answer
 * that it has released already. */
void code_rt_library_dispatch(CodeValue *out, const CodeValue *particle) {
    library_enter();
    Loans loans;
    loans.count = 0;
    CodeRtValue value = !library_start() ? CODE_RT_FAILED
                        : particle       ? wire_decode_lent(particle, &loans)
                                         : CODE_RT_NULL;
    value = value == CODE_RT_FAILED ? code_rt_take_pending() : dispatch_take(value);
    value = loans_end_take(&loans, value);
    if (out) wire_encode_answer(out, value);
    code_rt_release(value);
    library_leave();
}

static Snapshot *snapshot_of(const CodeValue *object) {
    size_t count = (size_t)object->len, size = count * (CODE_VALUE_SLOT_SIZE + sizeof(char *));
    for (size_t i = 0; i < count; i++) size += strlen(object->keys[i]) + 1;
    Snapshot *snapshot = code_rt_calloc(1, sizeof *snapshot + size);
    CodeValue *values = (CodeValue *)(snapshot + 1);
    const char **names = (const char **)code_slot_at(values, object->len);
    char *text = (char *)(names + count);
    for (long long i = 0; i < object->len; i++) {
        code_copy(code_slot_at(values, i), code_slot_at(object->items, i));
        names[i] = text;
        text = stpcpy(text, object->keys[i]) + 1;
    }
    *snapshot = (Snapshot){library.snapshot, {object->len, names, values}};
    return snapshot;
}

/* Makes the list of the exports' current values, unless the last one still holds. */
static const CodeVarList *take_snapshot(void) {
    CodeRtValue exports = code_rt_program.exports();
    CodeValue object;
    bool encoded = wire_encode(&object, exports);
    code_rt_drop(exports);
    if (!encoded) {
        CodeRtValue failure = code_rt_take_pending();
        code_rt_report_failure(failure);
        code_rt_drop(failure);
        return NULL;
    }
    CodeValue last = library.snapshot ? vars_as_object(&library.snapshot->list) : (CodeValue){0};
    if (!code_values_equal(&object, &last)) library.snapshot = snapshot_of(&object);
    code_release(&object);
    return &library.snapshot->list;
}

const CodeVarList *code_rt_library_vars(void) {
    library_enter();
    bool started = library_start();
    if (!started) code_rt_drop(code_rt_take_pending());
    const CodeVarList *list = started ? take_snapshot() : NULL;
    library_leave();
    return list;
}

/* Pushes are never delivered inside a handler, so a call from within one does nothing. */
void code_rt_library_drain(void) {
    library_enter();
    if (library.stage == STAGE_STARTED && library.depth == 1) code_rt_drain();
    library_leave();
}

/* A host that asks whether to wait is about to sleep, and need not if a push is due already. */
static void post_what_is_due(void) {
    for (int32_t row = 0; row < code_rt_linkage.count; row++) {
        CodeRtLink *link = open_row(row);
        const CodeRtModule *module = link ? link->instance.module : NULL;
        if (module && module->idle && !module->interrupt) module->idle(&link->instance);
    }
}

/* A library that did not start answers nothing, so it holds no one open. */
int code_rt_library_serving(void) {
    library_enter();
    bool serving = library.stage == STAGE_STARTED && links_serving();
    if (serving && library.depth == 1) post_what_is_due();

    library_leave();
    return serving;
}

static void set_host(CodeHostVtable host, void *context, bool hosted, bool is_v2) {
    library_enter();
    links.resolve = host.resolve;
    queue_set_host(host.wake, context);
    links.host_context = context;
    links.hosted = hosted;
    links.host_is_v2 = is_v2;
    library_leave();
}

void code_rt_library_set_host_v2(const CodeHostVtable *host, void *context) {
    set_host(host ? *host : (CodeHostVtable){0}, context, host != NULL, true);
}
