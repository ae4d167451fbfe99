/* Plain text and headers. A list of headers is each name and value in turn, ended by a NUL. */
#include "http.h"

#include "ascii.h"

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

bool code_rt_fits_header(const CodeRtPlainText *text) {
    return strcspn(text->data, "\r\n") == text->size;
}

bool code_rt_header_is(const CodeRtHeaders *headers, const char *name) {
    size_t same = 0;
    while (name[same] && code_rt_lower(headers->name.data[same]) == name[same]) same++;
    return !name[same] && same == headers->name.size;
}

bool code_rt_next_header(CodeRtHeaders *headers) {
    if (!code_rt_is_object(headers->fields)) return false;
    CodeRtObject *fields = code_rt_as_object(headers->fields);
    while (headers->next < fields->shape->size) {
        code_rt_plain_text(&headers->name, fields->shape->keys[headers->next]);
        code_rt_plain_text(&headers->value, code_rt_slots(fields)[headers->next++]);
        if (headers->name.size > 0 && headers->value.size > 0 &&
            !code_rt_header_is(headers, "_class") &&
            !code_rt_header_is(headers, "content-length") &&
            !code_rt_header_is(headers, "transfer-encoding"))
            return true;
    }
    return false;
}

bool code_rt_header_is_valid(const CodeRtHeaders *headers) {
    for (size_t i = 0; i < headers->name.size; i++)
        if (!code_rt_is_word_byte(headers->name.data[i], "!#$%&'*+-.^_`|~")) return false;
    return code_rt_fits_header(&headers->value);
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

static CodeRtValue join_repeats_take(CodeRtValue headers) {
    CodeRtObject *all = code_rt_as_object(headers), *joined = code_rt_object_of_take(NULL, 0);
    CodeRtValue comma = code_rt_string(", ", 2);
    for (uint32_t i = 0; i < all->shape->size; i++) {
        CodeRtValue name = all->shape->keys[i], value = code_rt_slots(all)[i];
        int64_t earlier = code_rt_find(joined->shape, name);
        if (earlier < 0) {
            joined = code_rt_object_set_take(joined, name, code_rt_retain(value));
        } else {
            CodeRtValue *slot = &code_rt_slots(joined)[earlier];
            *slot = code_rt_join_take(*slot, (CodeRtValue[]){comma, value}, 2);
        }
    }
    code_rt_release(comma);
    code_rt_release(headers);
    return code_rt_box_object(joined);
}

CodeRtValue code_rt_headers_object(const CodeRtBuffer *list) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    for (size_t at = 0; at < list->size;) {
        bool is_name = code_rt_builder_mark(&builder) % 2 == 0;
        const char *text = list->data + at;
        size_t size = strlen(text);
        code_rt_builder_push(&builder,
                             is_name ? code_rt_key(text, size) : code_rt_string_lossy(text, size));
        at += size + 1;
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    CodeRtValue headers = code_rt_builder_finish(&builder);
    return code_rt_shape_repeats(code_rt_as_object(headers)->shape) ? join_repeats_take(headers)
                                                                    : headers;
}
