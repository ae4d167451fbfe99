/* Whole particles in and out of a bundled module, for when the compiler cannot call it. */
#ifndef CODE_RT_DISPATCH_H
#define CODE_RT_DISPATCH_H

#include "../../core/core.h"
#include "../../link/instance.h"
#include "../../link/routes.h"

#pragma GCC visibility push(hidden)

/* The class and the other keys of a particle. */
typedef struct CodeRtRecordType {
    CODE_RT_STATIC_MEMBER(class_name);
    const CodeRtValue *keys;
    size_t size;
} CodeRtRecordType;

typedef struct CodeRtParticle {
    const CodeRtRecordType *request;
    const CodeRtRecordType *answer; /* its class is 0 when answer[0] is the whole answer */
    CodeRtParticleFunction *function;
} CodeRtParticle;

/* The answer to any value, which may be null or an Exception. It does not fail. */
CodeRtValue code_rt_dispatch_particle(CodeRtInstance *instance, const CodeRtParticle *table,
                                      size_t count, CodeRtValue particle);

/* A particle of this type. It consumes the class and one value per key; keys are literals. */
CodeRtValue code_rt_record_take(const CodeRtRecordType *type, const CodeRtValue *values);

#pragma GCC visibility pop

#endif
