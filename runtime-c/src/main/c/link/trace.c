/* Recording an interaction for the Trace handler: a root emit or push, and every emit under it. */
#include "links.h"

#include "../core/clock.h"

enum { MAX_STEPS = 500, NO_STEP = -1 };

typedef struct Step {
    CodeRtValue target, class_name;
    int64_t started, ended; /* monotonic nanoseconds */
    int32_t parent;
    bool ok;
} Step;

struct Interaction {
    CodeRtValue from, particle;
    int64_t unix_ms;
    int32_t count;
    int32_t current; /* the innermost step that was kept and has not ended */
    /* Steps past the limit: all of them, and those that have not ended. */
    uint64_t dropped, dropped_running;
    Step steps[MAX_STEPS];
};

static CodeRtValue milliseconds(int64_t elapsed) {
    return code_rt_number((double)((elapsed + 500) / 1000) / 1000);
}

/* Consumes `from`. */
static void begin_interaction(CodeRtValue from, CodeRtValue particle) {
    Interaction *interaction = links.interaction = code_rt_realloc(NULL, sizeof *interaction);
    interaction->from = from;
    interaction->particle = code_rt_retain(particle);
    interaction->unix_ms = code_rt_nanoseconds(CLOCK_REALTIME) / 1000000;
    interaction->count = 0;
    interaction->current = NO_STEP;
    interaction->dropped = interaction->dropped_running = 0;
}

void code_rt_trace_begin(CodeRtValue target, CodeRtValue particle) {
    if (ENTRY_IS_LIBRARY || links.trace_muted) return;
    if (!links.interaction) begin_interaction(string_of("this"), particle);
    Interaction *interaction = links.interaction;
    if (interaction->count == MAX_STEPS) {
        interaction->dropped++;
        interaction->dropped_running++;
        return;
    }
    CodeRtValue class_name = code_rt_class_borrow(particle);
    interaction->steps[interaction->count] = (Step){
        .target = code_rt_retain(target),
        .class_name = class_name == CODE_RT_ABSENT ? CODE_RT_NULL : code_rt_retain(class_name),
        .started = code_rt_nanoseconds(CLOCK_MONOTONIC),
        .parent = interaction->current};
    interaction->current = interaction->count++;
}

static void trace_begin_push(CodeRtValue alias, CodeRtValue particle) {
    if (ENTRY_IS_LIBRARY) return;
    begin_interaction(code_rt_retain(alias), particle);
    CodeRtValue target = string_of("this");
    code_rt_trace_begin(target, particle);
    code_rt_release(target);
}

/* These two consume what the interaction holds. */
static CodeRtValue describe_steps(const Interaction *interaction) {
    static const char *const keys[] = {"id", "parent", "target", "class",
                                       "at", "ms",     "ok",     "program"};
    CodeRtArray *steps = code_rt_array_new(CODE_RT_LAYOUT_BOXED, (size_t)interaction->count);
    for (int32_t id = 0; id < interaction->count; id++) {
        const Step *step = &interaction->steps[id];
        CodeRtValue values[] = {code_rt_number(id),
                                step->parent == NO_STEP ? CODE_RT_NULL
                                                        : code_rt_number(step->parent),
                                step->target,
                                step->class_name,
                                milliseconds(step->started - interaction->steps[0].started),
                                milliseconds(step->ended - step->started),
                                code_rt_boolean(step->ok),
                                CODE_RT_NULL};
        steps = code_rt_array_push_take(steps, record_take(keys, values, 8));
    }
    return code_rt_box_array(steps);
}

static CodeRtValue describe_interaction(const Interaction *interaction) {
    static const char *const root_keys[] = {"from", "class", "particle", "program"};
    static const char *const keys[] = {"_class", "root", "started", "ms", "ok", "steps", "dropped"};
    const Step *first = &interaction->steps[0];
    CodeRtValue root[] = {interaction->from, code_rt_retain(first->class_name),
                          interaction->particle, CODE_RT_NULL};
    CodeRtValue values[] = {string_of("Trace"),
                            record_take(root_keys, root, 4),
                            code_rt_number((double)interaction->unix_ms),
                            milliseconds(first->ended - first->started),
                            code_rt_boolean(first->ok),
                            describe_steps(interaction),
                            code_rt_number((double)interaction->dropped)};
    return record_take(keys, values, 7);
}

static void end_interaction(void) {
    CodeRtValue trace = describe_interaction(links.interaction);
    free(links.interaction);
    links.interaction = NULL;
    CodeRtValue pending = code_rt_take_pending();
    links.trace_muted++;
    CodeRtValue answer = code_rt_program.trace_take(trace), sender = string_of("core");
    links.trace_muted--;
    unexamined_answer(answer, sender);
    code_rt_release(sender);
    code_rt_release(answer);
    code_rt_state.pending = pending;
}

void code_rt_trace_end(CodeRtValue answer) {
    if (ENTRY_IS_LIBRARY || links.trace_muted) return;
    Interaction *interaction = links.interaction;
    if (interaction->dropped_running > 0) {
        interaction->dropped_running--;
        return;
    }
    Step *step = &interaction->steps[interaction->current];
    step->ended = code_rt_nanoseconds(CLOCK_MONOTONIC);
    step->ok = answer != CODE_RT_ABSENT && !string_is(code_rt_class_borrow(answer), "Exception");
    interaction->current = step->parent;
    if (interaction->current == NO_STEP) end_interaction();
}
