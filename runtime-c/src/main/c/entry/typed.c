/* Typed entry points: C arguments to a handler's fields, and its answer to a C struct. */
#include "library.h"

bool code_rt_typed_enter(void) {
    library_enter();
    return library_start();
}

CodeRtValue code_rt_typed_text(const char *text) {
    return text ? wire_decode_text(text) : code_rt_fail("a String argument is NULL");
}

CodeRtValue code_rt_typed_value(const CodeValue *value) {
    return value ? wire_decode(value) : CODE_RT_NULL;
}

bool code_rt_typed_check(CodeRtValue *arguments, size_t count) {
    bool failed = false;
    for (size_t i = 0; i < count; i++) failed |= arguments[i] == CODE_RT_FAILED;
    for (size_t i = 0; failed && i < count; i++) code_rt_release(arguments[i]);
    return !failed;
}

static CODE_RT_COLD CodeRtValue find_field(CodeRtObject *answer, CodeRtTypedField *field) {
    CodeRtValue key = string_of(field->key);
    int64_t position = code_rt_find(answer->shape, key);
    code_rt_drop(key);
    if (position < 0) return CODE_RT_NULL;
    /* Only a compiled shape's serial stands for one list of keys. */
    if (!answer->shape->count)
        field->place = (CodeRtFieldPlace){answer->shape->serial, (int32_t)position, UINT32_MAX};
    return code_rt_slots(answer)[position];
}

/* A label is not checked by the language, so a field can turn out to be of another kind. */
static CODE_RT_COLD bool fail_wrong_kind(const CodeRtTypedField *field, CodeRtValue value) {
    code_rt_fail("the answer's '%s' must be %s, found %s", field->key,
                 code_rt_kind_phrase((CodeRtKind)field->kind), code_rt_describe_kind(value));
    return false;
}

static bool store_text(char **member, CodeRtValue value) {
    char spare[8];
    CodeRtBytes text = c_text(value, spare);
    if (!text.data) return fail_nul_in_text();
    *member = memcpy(code_rt_realloc(NULL, text.size + 1), text.data, text.size + 1);
    return true;
}

static inline bool store_field(CodeRtObject *answer, CodeRtTypedField *field, char *out) {
    CodeRtValue value = CODE_RT_LIKELY(field->place.serial == answer->shape->serial)
                            ? code_rt_slots(answer)[field->place.position]
                            : find_field(answer, field);
    void *member = out + field->offset;
    if (field->kind == CODE_NUMBER && code_rt_is_number(value)) {
        *(double *)member = code_rt_as_number(value);
    } else if (field->kind == CODE_BOOL && code_rt_is_boolean(value)) {
        *(bool *)member = code_rt_as_boolean(value);
    } else if (field->kind == CODE_STR && code_rt_is_string(value)) {
        return store_text(member, value);
    } else {
        return fail_wrong_kind(field, value);
    }
    return true;
}

static inline bool store_fields(CodeRtObject *answer, CodeRtTypedAnswer *form, char *out) {
    for (size_t i = 0; i < form->field_count; i++) {
        if (CODE_RT_LIKELY(store_field(answer, &form->fields[i], out))) continue;
        while (i-- > 0)
            if (form->fields[i].kind == CODE_STR)
                free(*(char **)(void *)(out + form->fields[i].offset));
        return false;
    }
    return true;
}

static inline bool is_exception(CodeRtValue answer, CodeRtTypedAnswer *form) {
    const CodeRtShape *shape = code_rt_as_object(answer)->shape;
    if (form && CODE_RT_LIKELY(shape->serial == form->usual_shape)) return false;
    if (string_is(code_rt_class_borrow(answer), "Exception")) return true;
    if (form && shape->class_name) form->usual_shape = shape->serial;
    return false;
}

static CODE_RT_COLD char *message_of(CodeRtValue exception) {
    CodeRtValue message = code_rt_get_borrow(exception, "message");
    CodeRtBuffer text = {0};
    if (message != CODE_RT_ABSENT) code_rt_buffer_append_text(&text, message);
    char *copy = code_abi_checked(strdup(code_rt_buffer_c(&text)));
    code_rt_buffer_discard(&text);
    return copy;
}

/* The answer is null, an Exception, or CODE_RT_FAILED. */
static CODE_RT_COLD CodeRtTypedStatus leave_without_answer(CodeRtValue answer, size_t size,
                                                           void *out, char **message) {
    if (answer == CODE_RT_FAILED) answer = code_rt_take_pending();
    if (out) memset(out, 0, size);
    if (message) *message = answer == CODE_RT_NULL ? NULL : message_of(answer);
    code_rt_drop(answer);
    library_leave();
    return answer == CODE_RT_NULL ? CODE_RT_TYPED_NULL : CODE_RT_TYPED_EXCEPTION;
}

CodeRtTypedStatus code_rt_typed_leave(CodeRtValue answer, CodeRtTypedAnswer *form, void *out,
                                      char **message) {
    if (code_rt_is_object(answer) && !is_exception(answer, form)) {
        bool stored = !out || (form ? store_fields(code_rt_as_object(answer), form, out)
                                    : wire_encode(out, answer));
        code_rt_release(answer);
        if (CODE_RT_LIKELY(stored)) {
            if (message) *message = NULL;
            library_leave();
            return CODE_RT_TYPED_ANSWER;
        }
        answer = CODE_RT_FAILED;
    }
    return leave_without_answer(answer, form ? form->size : sizeof(CodeValue), out, message);
}
