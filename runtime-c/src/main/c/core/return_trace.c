/* Return traces: where each recent Exception arose, and the emits that it came back through.
 *
 * A trace is kept beside its Exception, under the identity of the message. No program can see it
 * there, and it survives the compiler taking the Object apart and making it again. A trace holds no
 * reference, so the message's hash tells it from a later one at the same address. */
#include "private.h"

enum { KEPT_TRACES = 256 };

typedef struct MessageKey {
    CodeRtValue word;
    uint32_t hash;
} MessageKey;

/* A ring, in which a new trace takes the place of the oldest. */
struct CodeRtReturnTraces {
    size_t begun;
    MessageKey keys[KEPT_TRACES];
    CodeRtReturnTrace traces[KEPT_TRACES];
};

/* Some programs answer Exceptions all the time, and a search by name would make a String. */
CODE_RT_INLINE CodeRtValue message_borrow(CodeRtValue exception) {
    if (!code_rt_is_object(exception)) return CODE_RT_ABSENT;
    CodeRtObject *o = code_rt_as_object(exception);
    for (uint32_t i = 0; i < o->shape->size; i++) {
        char spare[8];
        CodeRtBytes key = code_rt_bytes(o->shape->keys[i], spare);
        if (key.size == 7 && memcmp(key.data, "message", 7) == 0) return code_rt_slots(o)[i];
    }
    return CODE_RT_ABSENT;
}

CODE_RT_INLINE MessageKey key_of_exception(CodeRtValue exception) {
    CodeRtValue message = message_borrow(exception);
    return code_rt_is_string(message) ? (MessageKey){message, code_rt_string_hash(message)}
                                      : (MessageKey){CODE_RT_NULL, 0};
}

static CodeRtReturnTrace *find_return_trace(CodeRtValue exception, const CodeRtReturnTrace *later) {
    struct CodeRtReturnTraces *ring = code_rt_core.report.traces;
    if (!ring) return NULL;
    MessageKey key = key_of_exception(exception);
    size_t oldest = ring->begun - smaller_size(ring->begun, KEPT_TRACES);
    for (size_t number = later ? later->number : ring->begun; number > oldest;) {
        size_t slot = --number % KEPT_TRACES;
        if (ring->keys[slot].word == key.word && ring->keys[slot].hash == key.hash)
            return &ring->traces[slot];
    }
    return NULL;
}

static CodeRtReturnTrace *begin_return_trace(const CodeRtSite *origin, CodeRtValue exception) {
    if (!code_rt_core.report.traces)
        code_rt_core.report.traces = code_rt_calloc(1, sizeof *code_rt_core.report.traces);
    struct CodeRtReturnTraces *ring = code_rt_core.report.traces;
    size_t slot = ring->begun % KEPT_TRACES;
    ring->keys[slot] = key_of_exception(exception);
    CodeRtReturnTrace *trace = &ring->traces[slot];
    trace->number = ring->begun++;
    trace->origin = origin;
    trace->emit_count = trace->omitted = 0;
    trace->is_assertion = false;
    trace->operands[0].size = trace->operands[1].size = 0;
    return trace;
}

static void free_return_traces(void) {
    struct CodeRtReturnTraces *ring = code_rt_core.report.traces;
    for (size_t slot = 0; ring && slot < smaller_size(ring->begun, KEPT_TRACES); slot++) {
        code_rt_buffer_discard(&ring->traces[slot].operands[0]);
        code_rt_buffer_discard(&ring->traces[slot].operands[1]);
    }
    free(ring);
    code_rt_core.report.traces = NULL;
}

static bool is_same_place(const CodeRtSite *a, const CodeRtSite *b) {
    return a == b ||
           (a && b && a->line == b->line && a->column == b->column && !strcmp(a->file, b->file));
}

void code_rt_arose_at(const CodeRtSite *site, CodeRtValue exception) {
    begin_return_trace(site, exception);
}

void code_rt_returned_at(const CodeRtSite *site, CodeRtValue exception) {
    if (!find_return_trace(exception, NULL)) begin_return_trace(site, exception);
}

/* A recursion comes back through the same emits again and again, so each is listed once. */
void code_rt_came_back_at(const CodeRtSite *site, CodeRtValue exception) {
    CodeRtReturnTrace *trace = find_return_trace(exception, NULL);
    if (!trace) return;
    uint32_t at = 0;
    while (at < trace->emit_count && !is_same_place(trace->emits[at].site, site)) at++;
    if (at < trace->emit_count) {
        trace->emits[at].times++;
    } else if (at < CODE_RT_COUNT_OF(trace->emits)) {
        trace->emits[trace->emit_count++] = (CodeRtPassage){site, 1};
    } else {
        trace->omitted++;
    }
}

void code_rt_assert_failed_at(const CodeRtSite *site) {
    CodeRtReturnTrace *trace = find_return_trace(code_rt_state.pending, NULL);
    if (!trace) trace = begin_return_trace(site, code_rt_state.pending);
    trace->is_assertion = true;
}

bool code_rt_is_failed_assertion(CodeRtValue exception) {
    const CodeRtReturnTrace *trace = find_return_trace(exception, NULL);
    return trace && trace->is_assertion;
}
