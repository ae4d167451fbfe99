/* What a library's generated entry points call. */
#ifndef CODE_RT_LIBRARY_H
#define CODE_RT_LIBRARY_H

#include "../code_abi.h"
#include "../code_rt.h"

#define CODE_RT_PUBLIC __attribute__((visibility("default")))

#pragma GCC visibility push(hidden)

void code_rt_library_dispatch(CodeValue *out, const CodeValue *particle);
const CodeVarList *code_rt_library_vars(void);
void code_rt_library_drain(void);
int code_rt_library_serving(void);
void code_rt_library_set_host_v2(const CodeHostVtable *host, void *context);
char *code_rt_library_dispatch_json(const char *particle);
void code_rt_library_free(char *answer);

/* Generated: whether the library links anything that could reach a cancellation point. */
extern const bool code_rt_library_may_block;

/* A typed entry point calls code_rt_typed_enter, then its handler if that returned true, and in any
 * case code_rt_typed_leave with the handler's answer or CODE_RT_FAILED. Entering waits for this
 * thread's turn and runs the top level; it fails if the library did not start. */
bool code_rt_typed_enter(void);

/* The arguments that can fail: a String if it is NULL, and a CodeValue if it is malformed. The
 * check fails if any did, and then releases the others. */
CodeRtValue code_rt_typed_text(const char *text);
CodeRtValue code_rt_typed_value(const CodeValue *value);
bool code_rt_typed_check(CodeRtValue *arguments, size_t count);

/* The same numbers as the generated header's CodeEntryStatus. */
typedef enum CodeRtTypedStatus {
    CODE_RT_TYPED_ANSWER,
    CODE_RT_TYPED_NULL,
    CODE_RT_TYPED_EXCEPTION
} CodeRtTypedStatus;

/* One member of the struct that an answer comes back in. */
typedef struct CodeRtTypedField {
    const char *key;
    CodeTag kind;
    size_t offset;
    CodeRtFieldPlace place; /* where it was in the last answer */
} CodeRtTypedField;

typedef struct CodeRtTypedAnswer {
    size_t size; /* of the struct */
    CodeRtTypedField *fields;
    size_t field_count;
    uint64_t usual_shape; /* the serial of a shape that is known not to be an Exception's */
} CodeRtTypedAnswer;

/* Consumes the answer. `out` is the struct that `form` describes, or a CodeValue if that is NULL.
 * `out` and `message` may be NULL, and are zeroed unless the status says that they were filled. */
CodeRtTypedStatus code_rt_typed_leave(CodeRtValue answer, CodeRtTypedAnswer *form, void *out,
                                      char **message);

#pragma GCC visibility pop

#endif
