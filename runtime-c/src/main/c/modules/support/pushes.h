/* The pushes that several modules make alike. */
#ifndef CODE_RT_PUSHES_H
#define CODE_RT_PUSHES_H

#include "../framework/dispatch.h"

#pragma GCC visibility push(hidden)

/* How many of its pushes a module that can hold the rest back lets wait in its queue. */
#define CODE_RT_MOST_QUEUED 256

typedef enum CodeRtNotice {
    CODE_RT_NOTICE_INFO,     /* Log { source, level = "Info", message } */
    CODE_RT_NOTICE_WARN,     /* the same with "Warn" */
    CODE_RT_NOTICE_EXCEPTION /* Exception { source, message } */
} CodeRtNotice;

/* Pushes a diagnostic, unless it is a Log that no handler would take. Any thread may call it. */
void code_rt_post_notice(CodeRtInstance *instance, CodeRtNotice kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The particle that a field `then` stands for: itself, or the bare class that it names. It fails
 * for anything else. */
CodeRtValue code_rt_then_particle(CodeRtValue then);

/* An Object with `value`, consumed too, as its last field and its only one of that name. */
CodeRtValue code_rt_with_last_field_take(CodeRtValue object, const char *name, CodeRtValue value);

#pragma GCC visibility pop

#endif
