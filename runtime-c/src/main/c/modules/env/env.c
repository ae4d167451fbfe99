/* The `env` module. */
#include "../support/ascii.h"
#include "../support/files.h"
#include "../../link/warning.h"

#include <stdlib.h>

#define CODE_RT_MODULE env
#define CODE_RT_CONTRACT "../env/env.def"
#define default fallback /* a keyword cannot name a member */
#include "../framework/contract.h"
#undef default

struct Self {
    bool mended;
    CodeRtObject *settings; /* those of a file, in place of the environment; or NULL */
};

static CodeRtValue read_number(const char *name, CodeRtBytes text) {
    double n;
    if (code_rt_parse_number(text.data, text.size, &n)) return code_rt_number(n + 0.0);
    return code_rt_fail("the variable '%s' does not hold a number", name);
}

static CodeRtValue read_boolean(const char *name, CodeRtBytes text) {
    static const char *const spellings[] = {"false", "true", "0", "1", "no", "yes"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (code_rt_spells(text.data, text.size, spellings[i])) return code_rt_boolean(i % 2);
    return code_rt_fail("the variable '%s' holds none of true, 1, yes, false, 0 and no", name);
}

/* Its `data` is NULL if the variable is unset. */
static CodeRtBytes find_variable(const Self *self, const CodeRtText *name, char spare[8]) {
    if (self->settings) {
        int64_t position = code_rt_find(self->settings->shape, name->value);
        return position < 0 ? (CodeRtBytes){NULL, 0}
                            : code_rt_bytes(code_rt_slots(self->settings)[position], spare);
    }
    /* Given "A=b", getenv would answer with the tail of a variable A whose text starts "b=". */
    const char *text = strchr(name->data, '=') ? NULL : getenv(name->data);
    return (CodeRtBytes){text, text ? strlen(text) : 0};
}

/* The variable, read as the default's kind selects, or CODE_RT_ABSENT if it is unset. */
static CodeRtValue read_variable(const Self *self, const GetFields *in) {
    const char *name = in->name.data;
    char spare[8];
    CodeRtBytes text = find_variable(self, &in->name, spare);
    if (!text.data) return CODE_RT_ABSENT;
    if (!code_rt_is_utf8(text.data, text.size))
        return code_rt_fail("the variable '%s' is not UTF-8 text", name);
    CodeRtBytes trimmed = code_rt_trimmed(text.data, text.size);
    if (code_rt_is_number(in->fallback)) return read_number(name, trimmed);
    if (code_rt_is_boolean(in->fallback)) return read_boolean(name, trimmed);
    return code_rt_string(text.data, text.size);
}

HANDLE(Get) {
    CodeRtValue value = read_variable(self, in);
    if (value == CODE_RT_FAILED) return value;
    bool found = value != CODE_RT_ABSENT;
    return REPLY(.name = code_rt_retain(in->name.value),
                 .value = found ? value : code_rt_retain(in->fallback),
                 .found = code_rt_boolean(found));
}

HANDLE(Require) {
    CodeRtValue value = read_variable(self, in);
    if (value == CODE_RT_FAILED) return value;
    if (value == CODE_RT_ABSENT) return code_rt_fail("the variable '%s' is not set", in->name.data);
    return REPLY(.name = code_rt_retain(in->name.value), .value = value, .found = CODE_RT_TRUE);
}

static CodeRtBytes unquoted(CodeRtBytes text, const char *path, size_t line_number) {
    if (text.size == 0 || (text.data[0] != '"' && text.data[0] != '\'')) return text;
    if (text.size >= 2 && text.data[text.size - 1] == text.data[0])
        return (CodeRtBytes){text.data + 1, text.size - 2};
    code_rt_warn("line %zu of '%s' does not end with the quote that opens its value, so the value "
                 "is the rest of that line as it stands",
                 line_number, path);
    return text;
}

/* A file that a shell also reads has "export" before its names. */
static CodeRtBytes without_export(CodeRtBytes name) {
    size_t size = strlen("export");
    bool has_it = name.size > size && code_rt_spells(name.data, size, "export") &&
                  code_rt_is_blank(name.data[size]);
    return has_it ? code_rt_trimmed(name.data + size, name.size - size) : name;
}

static void push_setting(CodeRtBuilder *builder, CodeRtBytes line, const char *path,
                         size_t line_number) {
    const char *sign = memchr(line.data, '=', line.size);
    if (!sign || line.data[0] == '#') return;
    size_t before = (size_t)(sign - line.data);
    CodeRtBytes name = without_export(code_rt_trimmed(line.data, before));
    CodeRtBytes value =
        unquoted(code_rt_trimmed(sign + 1, line.size - before - 1), path, line_number);
    code_rt_builder_push(builder, code_rt_string(name.data, name.size));
    code_rt_builder_push(builder, code_rt_string(value.data, value.size));
}

static CodeRtValue parse_settings(const char *path, const char *text, size_t size) {
    if (code_rt_is_utf16(text, size) || !code_rt_is_utf8(text, size))
        return code_rt_fail("'%s' is not UTF-8 text", path);
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    size_t line_number = 0;
    for (size_t start = code_rt_utf8_mark(text, size), end; start < size; start = end + 1) {
        end = start;
        while (end < size && text[end] != '\n' && text[end] != '\r') end++;
        push_setting(&builder, code_rt_trimmed(text + start, end - start), path, ++line_number);
        if (end + 1 < size && text[end] == '\r' && text[end + 1] == '\n') end++;
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_MERGED);
    return code_rt_builder_finish(&builder);
}

static void forget_settings(Self *self) {
    if (self->settings) code_rt_release(code_rt_box_object(self->settings));
}

HANDLE(Config) {
    CodeRtBuffer content = {0};
    CodeRtValue settings =
        !code_rt_read_file(in->file.data, &content)
            ? code_rt_refuse_file("read", in->file.data)
            : parse_settings(in->file.data, code_rt_buffer_c(&content), content.size);
    code_rt_buffer_discard(&content);
    if (settings == CODE_RT_FAILED) return settings;
    forget_settings(self);
    self->settings = code_rt_as_object(settings);
    return REPLY(.ok = CODE_RT_TRUE, .file = code_rt_retain(in->file.value),
                 .names = code_rt_number(self->settings->shape->size));
}

HANDLE(Args) {
    CodeRtArray *arguments = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 0);
    for (char *const *argument = code_rt_arguments(); *argument; argument++) {
        size_t size = strlen(*argument);
        if (!code_rt_is_utf8(*argument, size))
            code_rt_report_mending(&self->mended, "argument %u", arguments->length + 1);
        arguments = code_rt_array_push_take(arguments, code_rt_string_lossy(*argument, size));
    }
    return code_rt_box_array(arguments);
}

static void close_env(CodeRtInstance *instance) {
    forget_settings(instance->state);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_env);
