/* Dispatch by run-time class, and the wording of a bundled module's failures. */
#include "fields.h"

CodeRtValue code_rt_record_take(const CodeRtRecordType *type, const CodeRtValue *values) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_builder_push(&builder, code_rt_class_key);
    code_rt_builder_push(&builder, type->class_name);
    for (size_t i = 0; i < type->size; i++) {
        code_rt_builder_push(&builder, type->keys[i]);
        code_rt_builder_push(&builder, values[i]);
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&builder);
}

CodeRtValue code_rt_dispatch_particle(CodeRtInstance *instance, const CodeRtParticle *table,
                                      size_t count, CodeRtValue particle) {
    CodeRtValue name = code_rt_class_borrow(particle);
    if (!code_rt_is_string(name)) return CODE_RT_NULL;
    const CodeRtParticle *known = table, *end = table + count;
    while (known < end && !code_rt_strings_equal(known->request->class_name, name)) known++;
    if (known == end) return CODE_RT_NULL;

    CodeRtObject *sent = code_rt_as_object(particle);
    CodeRtValue fields[CODE_RT_MAX_FIELDS], answer[CODE_RT_MAX_FIELDS];
    for (size_t i = 0; i < known->request->size; i++) {
        int64_t position = code_rt_find(sent->shape, known->request->keys[i]);
        fields[i] = position < 0 ? CODE_RT_ABSENT : code_rt_slots(sent)[position];
    }
    if (!known->function(instance, fields, answer)) return code_rt_take_pending();
    return known->answer->class_name ? code_rt_record_take(known->answer, answer) : answer[0];
}

void code_rt_refuse_field(const char *name, const char *expected, CodeRtValue found) {
    char number[CODE_RT_NUMBER_ROOM + 1];
    const char *actual = found == CODE_RT_ABSENT ? "missing" : code_rt_describe_kind(found);
    if (found == CODE_RT_NULL) {
        actual = "null";
    } else if (code_rt_is_number(found)) {
        *code_rt_write_number(number, code_rt_as_number(found)) = '\0';
        actual = number;
    } else if (code_rt_is_string(found)) {
        CodeRtText text;
        code_rt_view_text(&text, found);
        if (text.size == 0) actual = "empty";
        if (strlen(text.data) != text.size) actual = "a string with U+0000";
    }
    code_rt_fail("'%s' must be %s, but is %s", name, expected, actual);
}

void code_rt_blame(const char *module, const char *particle) {
    CodeRtValue cause = code_rt_take_pending();
    CodeRtText message;
    code_rt_view_text(&message, code_rt_slots(code_rt_as_object(cause))[CODE_RT_EXCEPTION_MESSAGE]);
    code_rt_state.pending = code_rt_exception(module, "%s: %s", particle, message.data);
    code_rt_release(cause);
}
