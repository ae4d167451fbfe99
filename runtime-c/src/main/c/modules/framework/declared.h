/* The contract of a C module that a program links, as tables that the compiler generates. Its
 * particles are called as a bundled module's are. Their fields get the same checks on the way in;
 * and since the optimiser takes a promise as proved, each answer is verified on the way out. */
#ifndef CODE_RT_DECLARED_H
#define CODE_RT_DECLARED_H

#include "../../code_abi.h"
#include "fields.h"

#pragma GCC visibility push(hidden)

/* The loader's ContractValidator has it too. */
#define CODE_RT_MAX_DECLARED_FIELDS 32

typedef enum CodeRtPresence {
    CODE_RT_NEED,
    CODE_RT_OPTIONAL,
    CODE_RT_DEFAULT,
    CODE_RT_LENIENT
} CodeRtPresence;

typedef struct CodeRtDeclaredField {
    const char *name;
    CodeRtPresence presence;
    bool (*fits)(CodeRtValue v, const CodeRtRule *rule);
    CodeRtRule rule;
    CodeValue fallback;
} CodeRtDeclaredField;

/* Defines a `fits` for one of the types of fields.h. */
#define CODE_RT_DEFINE_FITS(name, type)                                                            \
    static bool name(CodeRtValue v, const CodeRtRule *rule) {                                      \
        type field = {0};                                                                          \
        bool fits = CODE_RT_READ_FIELD(&field, v, *rule);                                          \
        CODE_RT_DISCARD_FIELD(&field);                                                             \
        return fits;                                                                               \
    }

typedef struct CodeRtPromise {
    enum {
        CODE_RT_PROMISE_ANY,
        CODE_RT_PROMISE_NULL,
        CODE_RT_PROMISE_BOOLEAN,
        CODE_RT_PROMISE_NUMBER,
        CODE_RT_PROMISE_FINITE,
        CODE_RT_PROMISE_STRING,
        CODE_RT_PROMISE_OBJECT,
        CODE_RT_PROMISE_WHOLE,    /* from `least` to `most` */
        CODE_RT_PROMISE_ARRAY_OF, /* `first` */
        CODE_RT_PROMISE_EITHER    /* `first` or `second` */
    } kind;
    double least, most;
    const struct CodeRtPromise *first, *second;
} CodeRtPromise;

typedef struct CodeRtDeclaredPart {
    const char *name;
    const CodeRtPromise *promise;
    const char *expected; /* the promise in words */
} CodeRtDeclaredPart;

/* Each list ends with a NULL name. */
typedef struct CodeRtDeclaredParticle {
    const char *name;
    const CodeRtDeclaredField *fields;
    const char *answer; /* its class; NULL if that varies, and the answer is one whole value */
    const CodeRtDeclaredPart *parts;
} CodeRtDeclaredParticle;

typedef struct CodeRtDeclaredModule {
    const char *name;
    int32_t row; /* of its link */
    const CodeRtDeclaredParticle *particles;
} CodeRtDeclaredModule;

/* The work of a CodeRtParticleFunction, and that of a CodeRtModule's `emit`. */
bool code_rt_declared_call(const CodeRtDeclaredModule *module,
                           const CodeRtDeclaredParticle *particle, const CodeRtValue *fields,
                           CodeRtValue *answer);
CodeRtValue code_rt_declared_emit(const CodeRtDeclaredModule *module, CodeRtValue particle);

/* From link/declared.c. Encoding overwrites *out; it and decoding may fail. The last calls the C
 * function of an open link, with a zeroed answer. */
bool code_rt_wire_encode(CodeValue *out, CodeRtValue v);
CodeRtValue code_rt_wire_decode(const CodeValue *v);
void code_rt_wire_dispatch(int32_t row, CodeValue *answer, const CodeValue *question);

#pragma GCC visibility pop

#endif
