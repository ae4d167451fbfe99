/* Diagnostics, and the particles that programs ask to be sent later. */
#include "pushes.h"

#include "sequences.h"

#include <stdlib.h>

typedef struct Notice {
    CodeRtMessage message;
    CodeRtNotice kind;
    const char *source;
    CodeRtBuffer text;
} Notice;

static CodeRtValue notice_particle(CodeRtMessage *message) {
    Notice *notice = (Notice *)message;
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_builder_push(&builder, code_rt_class_key);
    code_rt_push_name(&builder, notice->kind == CODE_RT_NOTICE_EXCEPTION ? "Exception" : "Log");
    code_rt_push_name(&builder, "source");
    code_rt_push_name(&builder, notice->source);
    if (notice->kind != CODE_RT_NOTICE_EXCEPTION) {
        code_rt_push_name(&builder, "level");
        code_rt_push_name(&builder, notice->kind == CODE_RT_NOTICE_INFO ? "Info" : "Warn");
    }
    code_rt_push_name(&builder, "message");
    code_rt_builder_push(&builder, code_rt_buffer_finish_lossy(&notice->text));
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&builder);
}

static void finish_notice(CodeRtMessage *message, CodeRtValue answer) {
    (void)answer;
    code_rt_buffer_discard(&((Notice *)message)->text);
    free(message);
}

void code_rt_post_notice(CodeRtInstance *instance, CodeRtNotice kind, const char *format, ...) {
    enum { LONGEST_NOTICE = 64 * 1024 }; /* so that making a String of it cannot fail */
    Notice *notice = code_rt_calloc(1, sizeof *notice);
    notice->message = (CodeRtMessage){notice_particle, finish_notice};
    notice->kind = kind;
    notice->source = instance->module->name;
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&notice->text, format, arguments);
    va_end(arguments);
    notice->text.too_long = false;
    if (notice->text.size > LONGEST_NOTICE) notice->text.size = LONGEST_NOTICE;
    code_rt_post(instance, &notice->message);
}

CodeRtValue code_rt_then_particle(CodeRtValue then) {
    if (code_rt_class_borrow(then) != CODE_RT_ABSENT) return code_rt_retain(then);
    if (!code_rt_is_string(then) || code_rt_string_length(then) == 0)
        return code_rt_fail("'then' must be a particle or the name of a class");
    return code_rt_record_take(&(CodeRtRecordType){code_rt_retain(then), NULL, 0}, NULL);
}

CodeRtValue code_rt_with_last_field_take(CodeRtValue object, const char *name, CodeRtValue value) {
    CodeRtValue key = code_rt_key(name, strlen(name));
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_push_fields_except(&builder, code_rt_as_object(object), key);
    code_rt_builder_push(&builder, key);
    code_rt_builder_push(&builder, value);
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    code_rt_release(object);
    return code_rt_builder_finish(&builder);
}
