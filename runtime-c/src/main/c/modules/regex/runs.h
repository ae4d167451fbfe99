/* Keeping a search linear over a long run of characters that one item repeats, as `\w+@` does over
 * a long word. Once all that follows the item has failed at each place in a run, entering the item
 * further on in that run must fail too. PCRE2 knows this, but not of a pattern with callouts. */
#ifndef CODE_RT_RUNS_H
#define CODE_RT_RUNS_H

#include "../../core/core.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#pragma GCC visibility push(hidden)

/* For a position in a pattern: the repeated item that starts there, and the one that ends there.
 * They are numbered from 1, and 0 is none. */
typedef struct CodeRtRunMark {
    uint8_t starts, ends;
} CodeRtRunMark;

enum { CODE_RT_MOST_REPEATS = 8 };

/* The stretch of text that each such item has last been through. It is cleared for each match. */
typedef struct CodeRtRuns {
    struct {
        size_t start, after;
    } of[CODE_RT_MOST_REPEATS + 1];
} CodeRtRuns;

/* A mark for each position in the pattern and for its end, to be freed. */
CodeRtRunMark *code_rt_mark_runs(const pcre2_code *code, CodeRtBytes pattern);

/* Is told of each callout, and says whether going on from it is sure to fail. */
CODE_RT_INLINE bool code_rt_is_futile(CodeRtRuns *runs, CodeRtRunMark mark, size_t position) {
    if (mark.ends && position >= runs->of[mark.ends].after)
        runs->of[mark.ends].after = position + 1;
    if (!mark.starts) return false;
    if (position >= runs->of[mark.starts].start && position < runs->of[mark.starts].after)
        return true;
    runs->of[mark.starts].start = runs->of[mark.starts].after = position;
    return false;
}

#pragma GCC visibility pop

#endif
