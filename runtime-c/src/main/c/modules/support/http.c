/* Plain text, bodies and headers. A list of headers is each name and value in turn, ended by a NUL.
 */
#include "http.h"

#include "../framework/fields.h"
#include "ascii.h"
#include "../../link/warning.h"

void code_rt_plain_text(CodeRtPlainText *text, CodeRtValue v) {
    if (code_rt_is_string(v)) {
        CodeRtBytes bytes = code_rt_bytes(v, text->room);
        text->data = bytes.data;
        text->size = bytes.size;
        return;
    }
    text->data = v == CODE_RT_TRUE ? "true" : v == CODE_RT_FALSE ? "false" : "";
    if (code_rt_is_number(v)) {
        *code_rt_write_number(text->room, code_rt_as_number(v) + 0.0) = '\0';
        text->data = text->room;
    }
    text->size = strlen(text->data);
}

static CodeRtValue body_of_bytes(CodeRtValue bytes) {
    static const CodeRtRule rule = CODE_RT_RULE_DATA;
    CodeRtData data;
    if (!code_rt_field_data(&data, bytes, rule)) {
        code_rt_refuse_field("bytes", &rule, bytes);
        return CODE_RT_FAILED;
    }
    CodeRtValue body =
        data.narrowed ? code_rt_byte_array(data.data, data.size) : code_rt_retain(bytes);
    code_rt_data_discard(&data);
    return body;
}

CodeRtValue code_rt_body(CodeRtValue body, CodeRtValue bytes, const char **type) {
    *type = NULL;
    if (bytes != CODE_RT_ABSENT && bytes != CODE_RT_NULL) {
        *type = CODE_RT_BYTES_TYPE;
        return body_of_bytes(bytes);
    }
    if (code_rt_is_string(body)) return code_rt_retain(body);
    if (code_rt_is_container(body)) {
        *type = "application/json";
        CodeRtBuffer json = {0};
        code_rt_json_write(&json, body, CODE_RT_JSON_OMIT_CLASS | CODE_RT_JSON_PLAIN_NUMBERS);
        return code_rt_buffer_finish(&json);
    }
    CodeRtPlainText text;
    code_rt_plain_text(&text, body);
    return code_rt_string(text.data, text.size);
}

bool code_rt_is_token(CodeRtBytes text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '-' && !code_rt_is_word_byte(text.data[i], "!#$%&'*+.^_`|~"))
            return false;
    return text.size > 0;
}

bool code_rt_is_header_value(CodeRtBytes text) {
    for (size_t i = 0; i < text.size; i++)
        if (((unsigned char)text.data[i] < ' ' && text.data[i] != '\t') || text.data[i] == '\x7f')
            return false;
    return true;
}

bool code_rt_header_is(const CodeRtHeaders *headers, const char *name) {
    return code_rt_spells_in_any_case((CodeRtBytes){headers->name.data, headers->name.size}, name);
}

/* Steps over the current field's value, or its next element. An empty Array reads as null. */
static CodeRtValue next_value_borrow(CodeRtHeaders *headers, CodeRtObject *fields) {
    CodeRtValue value = code_rt_slots(fields)[headers->field];
    if (code_rt_is_array(value)) {
        const CodeRtArray *values = code_rt_as_array(value);
        value = values->length ? code_rt_element_borrow(values, headers->element) : CODE_RT_NULL;
        if (++headers->element < values->length) return value;
    }
    headers->field++;
    headers->element = 0;
    return value;
}

const char *code_rt_headers_flaw(CodeRtValue fields) {
    bool is_sound = code_rt_is_object(fields) || fields == CODE_RT_NULL || fields == CODE_RT_ABSENT;
    return is_sound ? NULL : "left out 'headers', which must be an object of names and values";
}

bool code_rt_next_header(CodeRtHeaders *headers) {
    if (!code_rt_is_object(headers->fields)) return false;
    CodeRtObject *fields = code_rt_as_object(headers->fields);
    while (headers->field < fields->shape->size) {
        code_rt_plain_text(&headers->name, fields->shape->keys[headers->field]);
        CodeRtValue value = next_value_borrow(headers, fields);
        code_rt_plain_text(&headers->value, value);
        headers->is_container = code_rt_is_container(value);
        if (headers->name.size > 0 && (headers->value.size > 0 || headers->is_container) &&
            !code_rt_header_is(headers, "_class") &&
            !code_rt_header_is(headers, "content-length") &&
            !code_rt_header_is(headers, "transfer-encoding"))
            return true;
    }
    return false;
}

bool code_rt_header_is_valid(const CodeRtHeaders *headers) {
    return !headers->is_container &&
           code_rt_is_token((CodeRtBytes){headers->name.data, headers->name.size}) &&
           code_rt_is_header_value((CodeRtBytes){headers->value.data, headers->value.size});
}

void code_rt_note_header(CodeRtBuffer *list, CodeRtBytes name, CodeRtBytes value) {
    name = code_rt_trimmed(name.data, name.size);
    value = code_rt_trimmed(value.data, value.size);
    char *to = code_rt_buffer_reserve(list, name.size + value.size + 2);
    /* A NUL has no place in a header, and would split this one in the list. */
    for (size_t i = 0; i < name.size; i++) *to++ = name.data[i] ? code_rt_lower(name.data[i]) : ' ';
    *to++ = '\0';
    for (size_t i = 0; i < value.size; i++) *to++ = value.data[i] ? value.data[i] : ' ';
    *to++ = '\0';
    code_rt_buffer_commit(list, to);
}

const char *code_rt_find_header(const CodeRtBuffer *list, const char *name, size_t *at) {
    while (*at < list->size) {
        const char *found = list->data + *at, *value = found + strlen(found) + 1;
        *at = (size_t)(value - list->data) + strlen(value) + 1;
        if (strcmp(found, name) == 0) return value;
    }
    return NULL;
}

/* What a header's `earlier` values, which it consumes, and one more come to. */
static CodeRtValue combine_take(CodeRtValue name, CodeRtValue earlier, CodeRtValue value) {
    CodeRtText text;
    code_rt_view_text(&text, name);
    if (strcmp(text.data, "set-cookie") == 0) {
        CodeRtArray *all = code_rt_is_array(earlier)
                               ? code_rt_as_array(earlier)
                               : code_rt_array_of_take(&earlier, 1, CODE_RT_LAYOUT_BOXED);
        return code_rt_box_array(code_rt_array_push_take(all, code_rt_retain(value)));
    }
    CodeRtValue separator = code_rt_string(strcmp(text.data, "cookie") == 0 ? "; " : ", ", 2);
    CodeRtValue joined = code_rt_join_take(earlier, (CodeRtValue[]){separator, value}, 2);
    code_rt_release(separator);
    return joined;
}

static CodeRtValue combine_repeats_take(CodeRtValue headers) {
    CodeRtObject *all = code_rt_as_object(headers), *joined = code_rt_object_of_take(NULL, 0);
    for (uint32_t i = 0; i < all->shape->size; i++) {
        CodeRtValue name = all->shape->keys[i], value = code_rt_slots(all)[i];
        int64_t earlier = code_rt_find(joined->shape, name);
        if (earlier < 0) {
            joined = code_rt_object_set_take(joined, name, code_rt_retain(value));
        } else {
            CodeRtValue *slot = &code_rt_slots(joined)[earlier];
            *slot = combine_take(name, *slot, value);
        }
    }
    code_rt_release(headers);
    return code_rt_box_object(joined);
}

CodeRtValue code_rt_headers_object(const CodeRtBuffer *list, bool *mended) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    bool is_text = code_rt_is_utf8(list->data, list->size);
    for (size_t at = 0; at < list->size;) {
        const char *name = list->data + at;
        size_t name_size = strlen(name);
        const char *value = name + name_size + 1;
        size_t size = strlen(value);
        if (!is_text && !code_rt_is_utf8(name, name_size + 1 + size))
            code_rt_report_mending(mended, "the HTTP header '%.100s'",
                                   code_rt_is_token((CodeRtBytes){name, name_size}) ? name : "?");
        code_rt_builder_push(&builder, code_rt_key(name, name_size));
        code_rt_builder_push(&builder,
                             (is_text ? code_rt_string : code_rt_string_lossy)(value, size));
        at += name_size + size + 2;
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    CodeRtValue headers = code_rt_builder_finish(&builder);
    return code_rt_shape_repeats(code_rt_as_object(headers)->shape) ? combine_repeats_take(headers)
                                                                    : headers;
}
