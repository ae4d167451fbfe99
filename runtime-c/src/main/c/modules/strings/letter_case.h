/* Unicode's simple case mapping, which takes each character to one other, whatever the locale. */
#ifndef CODE_RT_LETTER_CASE_H
#define CODE_RT_LETTER_CASE_H

#include "../../core/core.h"

#pragma GCC visibility push(hidden)

/* Texts that differ only in case are the same when folded. */
typedef enum CodeRtCase { CODE_RT_UPPER, CODE_RT_LOWER, CODE_RT_FOLDED } CodeRtCase;

/* Appends valid UTF-8 in that case. It fails if that needs tables which the system lacks. */
bool code_rt_append_in_case(CodeRtBuffer *out, CodeRtBytes text, CodeRtCase wanted);

/* The String of some ASCII in that case. */
CodeRtValue code_rt_ascii_in_case(CodeRtBytes text, CodeRtCase wanted);

/* Folds the text, and returns true, if it is ASCII and fits. */
enum { CODE_RT_SHORT_FOLD = 256 };
bool code_rt_fold_short_ascii(char to[CODE_RT_SHORT_FOLD], CodeRtBytes text);

#pragma GCC visibility pop

#endif
