/* What dispatch by run-time class has learnt of the particles that a program spells out, so that an
 * emit through an address searches for nothing. The link layer keeps it, and forgets it at the end.
 */
#ifndef CODE_RT_ROUTES_H
#define CODE_RT_ROUTES_H

#include "../code_rt.h"

#pragma GCC visibility push(hidden)

/* The most fields in a bundled module's particle or answer. */
#define CODE_RT_MAX_FIELDS 12

#define CODE_RT_ROUTES 64

/* The way of one compiled shape, which has a class, into one module. */
typedef struct CodeRtRoute {
    const struct CodeRtParticle *table; /* the module's; NULL if the route is unused */
    const CodeRtShape *sent;
    const struct CodeRtParticle *particle;
    int32_t positions[CODE_RT_MAX_FIELDS]; /* of its fields in `sent`, or -1 */
    CodeRtShape *answer;                   /* retained; NULL until one has been built */
} CodeRtRoute;

extern CodeRtRoute code_rt_routes[CODE_RT_ROUTES];

#pragma GCC visibility pop

#endif
