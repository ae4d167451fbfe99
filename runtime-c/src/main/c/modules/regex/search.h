/* Going through the matches of a regular expression in a text, within a limit on the work. */
#ifndef CODE_RT_SEARCH_H
#define CODE_RT_SEARCH_H

#include "runs.h"

#pragma GCC visibility push(hidden)

/* One search is open at a time, and it stays where it was opened. */
typedef struct CodeRtSearch {
    CodeRtBytes text;
    uint32_t groups;   /* not counting the whole match, which is group 0 */
    size_t start, end; /* of the current match, in bytes */
    bool matched;      /* ever */
    int error;         /* PCRE2's, or 0 */
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_match_context *context;
    int64_t steps_left;
    size_t position; /* at the last step */
    const CodeRtRunMark *marks;
    CodeRtRuns runs;
} CodeRtSearch;

/* Both texts are valid UTF-8. It fails if the pattern is bad, and otherwise must be closed. */
bool code_rt_search_open(CodeRtSearch *search, CodeRtBytes text, CodeRtBytes pattern);

/* Moves to the next match. False means that there is none, or that closing will fail. */
bool code_rt_search_next(CodeRtSearch *search);

/* The text of a group of the current match; `data` is NULL if it is unknown or took no part. */
CodeRtBytes code_rt_search_group(const CodeRtSearch *search, size_t group);

/* A group's name, or NULL; and the group with a name, or SIZE_MAX. Of several with that name it is
 * the first that took part in the current match, if any did. */
const char *code_rt_search_name(const CodeRtSearch *search, size_t group);
size_t code_rt_search_number(const CodeRtSearch *search, CodeRtBytes name);

/* Fails if the search had to be given up. */
bool code_rt_search_close(CodeRtSearch *search);

#pragma GCC visibility pop

#endif
