/* What reading and writing times share: strftime's patterns, as the C locale has them. No part is
 * left to the C library, since each one knows other conversions, flags and widths. */
#ifndef CODE_RT_PATTERN_H
#define CODE_RT_PATTERN_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Enough for any layout, and little enough that a pattern cannot ask for gigabytes. */
enum { CODE_RT_WIDEST_FIELD = 9999 };

typedef struct CodeRtConversion {
    const char *letter; /* in the pattern; its NUL if it ends too soon */
    char padding;       /* the last of the flags '_', '-' and '0', or else 0 */
    bool in_upper_case, in_other_case;
    int width; /* above CODE_RT_WIDEST_FIELD, it only says that it is too wide */
} CodeRtConversion;

#define CODE_RT_KNOWN_CONVERSIONS "%aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ"

/* Some of those, each once. */
typedef struct CodeRtLetters {
    char text[sizeof CODE_RT_KNOWN_CONVERSIONS];
} CodeRtLetters;

/* Each list ends in NULL. The days start with Sunday. */
extern const char *const code_rt_day_names[], *const code_rt_month_names[],
                                                  *const code_rt_half_day_names[];

CodeRtConversion code_rt_conversion_at(const char *percent);

/* The pattern that a letter such as 'F' is short for, or NULL. */
const char *code_rt_conversion_expansion(char letter);

/* Fails unless every conversion is known, and adds their letters to `used`, which starts zeroed.
 * One that is short for others counts as those. `pattern` may be NULL. */
bool code_rt_check_conversions(const char *pattern, CodeRtLetters *used);

#pragma GCC visibility pop

#endif
