/* What a compiled program gives the runtime, and what it asks of the world outside it. */
#ifndef CODE_RT_PROGRAM_H
#define CODE_RT_PROGRAM_H

#include "array.h"
#include "failure.h"
#include "packing.h"

typedef struct CodeRtProgram {
    /* Runs the top level. It returns false with the failure pending. */
    bool (*top_level)(void);
    /* Answers any value as `to this` would, consuming it; null for a non-particle. NULL in an
     * executable that links nothing able to call back. */
    CodeRtValue (*dispatch_take)(CodeRtValue particle);
    /* An Object of the exported variables' current values; NULL if there are none. */
    CodeRtValue (*exports)(void);
    /* Releases the variables that outlive the top level. */
    void (*release)(void);
    /* Hands a finished interaction to the Trace handler, consuming it; NULL unless it records. */
    CodeRtValue (*trace_take)(CodeRtValue particle);
    CodeRtShape *const *shapes;
    uint32_t shape_count;
    const CodeRtPacking *packings;
    const CodeRtValue *handlers; /* their classes */
    uint32_t handler_count;
    /* Pairs of a class and a field in which an Array may be lent, up to a 0; or NULL. */
    const CodeRtValue *loans;
} CodeRtProgram;

extern const CodeRtProgram code_rt_program;

/* Top-level native links, numbered in program order. Opening one gives the alias's value. Opening
 * and emitting may fail. */
CodeRtValue code_rt_link_open(int32_t link);
CodeRtValue code_rt_link_emit(int32_t link, CodeRtValue particle);
/* A Boolean: whether it is open, and to a bundled module for which no host stands in. */
CodeRtValue code_rt_link_is_bundled(int32_t link);

/* A bundled module's particle, called directly. `fields` are in its contract's order, with
 * CODE_RT_ABSENT for those not sent. It writes the fields of its answer, or else returns false with
 * its Exception pending. A pure particle is given no instance. */
typedef struct CodeRtInstance CodeRtInstance;
typedef bool CodeRtParticleFunction(CodeRtInstance *instance, const CodeRtValue *fields,
                                    CodeRtValue *answer);
CodeRtInstance *code_rt_link_instance(int32_t link);

/* Run-time links, by address. All three may fail. `alias` is the name after `as`, a String. */
CodeRtValue code_rt_address_open(CodeRtValue path, CodeRtValue alias);
CodeRtValue code_rt_address_emit(CodeRtValue address, CodeRtValue particle);
bool code_rt_address_close(CodeRtValue address);

/* The address that last passed one test below. It holds until any link is closed. */
typedef struct CodeRtLinkCache {
    const CodeRtShape *shape;
    CodeRtValue number;
    uint64_t unlinkings;
} CodeRtLinkCache;

/* Whether v is an address, as `link` gave it, of an open link to this bundled module. */
struct CodeRtModule;
bool code_rt_is_link_to(CodeRtValue v, const struct CodeRtModule *module, CodeRtLinkCache *cache);

/* An element of a lent Array, of any kind. */
CodeRtValue code_rt_lent_part_borrow(CodeRtArray *array, int64_t index);

/* `emit particle to core`. */
CodeRtValue code_rt_core_emit(CodeRtValue particle);

/* Delivers what modules have pushed. It is cheap when there is nothing. */
void code_rt_drain(void);

/* Bracket each emit but those to core, in a program that records. `target` is "this", "base" or
 * "module:<name>". The answer is CODE_RT_ABSENT if the emit itself failed, and what is pending is
 * then kept. Ending the root runs the Trace handler. */
void code_rt_trace_begin(CodeRtValue target, CodeRtValue particle);
void code_rt_trace_end(CodeRtValue answer);

#endif
