/* Diagnostics, and the particles that programs ask to be sent later. */
#include "pushes.h"

#include "sequences.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Notice {
    CodeRtMessage message;
    CodeRtNotice kind;
    CodeRtInstance *instance;
    size_t weight;
    CodeRtBuffer text;
} Notice;

/* The sender of a diagnostic cannot wait for room, so past this many bytes they are only counted.
 */
enum { MOST_WAITING_BYTES = 16 << 20 };

static CodeRtValue notice_particle(CodeRtMessage *message) {
    Notice *notice = (Notice *)message;
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_builder_push(&builder, code_rt_class_key);
    code_rt_push_name(&builder, notice->kind == CODE_RT_NOTICE_EXCEPTION ? "Exception" : "Log");
    code_rt_push_name(&builder, "source");
    code_rt_push_name(&builder, notice->instance->module->name);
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
    Notice *notice = (Notice *)message;
    CodeRtInstance *instance = notice->instance;
    bool was_last = atomic_fetch_sub(&instance->notice_bytes, notice->weight) == notice->weight;
    code_rt_buffer_discard(&notice->text);
    free(notice);
    size_t left_out = was_last ? atomic_exchange(&instance->notices_left_out, 0) : 0;
    if (left_out > 0 && answer != CODE_RT_ABSENT)
        code_rt_post_notice(instance, CODE_RT_NOTICE_EXCEPTION,
                            "%zu diagnostics were left out while the program was busy", left_out);
}

void code_rt_post_notice(CodeRtInstance *instance, CodeRtNotice kind, const char *format, ...) {
    enum { LONGEST_NOTICE = 64 * 1024 }; /* so that making a String of it cannot fail */
    if (kind != CODE_RT_NOTICE_EXCEPTION && !code_rt_handles(instance, "Log", NULL)) return;
    if (instance->notice_bytes > MOST_WAITING_BYTES) {
        instance->notices_left_out++;
        return;
    }
    Notice *notice = code_rt_calloc(1, sizeof *notice);
    notice->message = (CodeRtMessage){notice_particle, finish_notice};
    notice->kind = kind;
    notice->instance = instance;
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&notice->text, format, arguments);
    va_end(arguments);
    notice->text.too_long = false;
    if (notice->text.size > LONGEST_NOTICE) notice->text.size = LONGEST_NOTICE;
    notice->weight = sizeof *notice + notice->text.capacity;
    instance->notice_bytes += notice->weight;
    code_rt_post(instance, &notice->message);
}

CodeRtValue code_rt_then_particle(CodeRtValue then) {
    if (code_rt_class_borrow(then) != CODE_RT_ABSENT) return code_rt_retain(then);
    if (!code_rt_is_string(then) || code_rt_string_length(then) == 0)
        return code_rt_fail("'then' must be a particle or the name of a class");
    return code_rt_record_take(&(CodeRtRecordType){code_rt_retain(then), NULL, 0}, NULL);
}

CodeRtValue code_rt_with_last_field_take(CodeRtValue object, const char *name, CodeRtValue value) {
    CodeRtValue key = code_rt_name(name);
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_push_fields_except(&builder, code_rt_as_object(object), key);
    code_rt_builder_push(&builder, key);
    code_rt_builder_push(&builder, value);
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    code_rt_release(object);
    return code_rt_builder_finish(&builder);
}
