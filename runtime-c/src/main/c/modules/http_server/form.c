/* A form is read where the request arrives, which may not be where values can be made. So it is
 * first kept flat: for each field a Sizes, and then its four parts end to end. */
#define _GNU_SOURCE
#include "form.h"

#include "../support/ascii.h"
#include "../support/http.h"

enum { NAME, FILENAME, TYPE, CONTENT, PARTS };

/* Each nested part gets a copy of the name, so a long one would multiply the form's size. */
enum { LONGEST_SHARED_NAME = 256 };

typedef struct Sizes {
    size_t of[PARTS];
    bool is_file;
} Sizes;

typedef struct Field {
    CodeRtBytes parts[PARTS];
    bool is_file;
} Field;

static void add_field(CodeRtBuffer *form, const Field *field) {
    Sizes sizes = {.is_file = field->is_file};
    for (int i = 0; i < PARTS; i++) sizes.of[i] = field->parts[i].size;
    code_rt_buffer_append(form, (const char *)&sizes, sizeof sizes);
    for (int i = 0; i < PARTS; i++)
        if (sizes.of[i] > 0) code_rt_buffer_append(form, field->parts[i].data, sizes.of[i]);
}

static bool next_field(const CodeRtBuffer *form, size_t *at, Field *field) {
    if (*at == form->size) return false;
    Sizes sizes;
    memcpy(&sizes, form->data + *at, sizeof sizes);
    *at += sizeof sizes;
    field->is_file = sizes.is_file;
    for (int i = 0; i < PARTS; *at += sizes.of[i++])
        field->parts[i] = (CodeRtBytes){form->data + *at, sizes.of[i]};
    return true;
}

static CodeRtBytes unescaped(CodeRtBuffer *room, const char *from, const char *end) {
    char *text = code_rt_buffer_reserve(room, (size_t)(end - from) + 1), *to = text;
    for (; from < end; from++) *to++ = *from == '+' ? ' ' : *from;
    *to = '\0';
    return (CodeRtBytes){text, MHD_http_unescape(text)};
}

/* The library's own splitting refuses texts such as `a=b=c`, which browsers take. */
static void read_pairs(CodeRtBuffer *form, const char *from, size_t size) {
    CodeRtBuffer name = {0}, value = {0};
    for (size_t at = 0, pair_size; at < size; at += pair_size + 1) {
        const char *pair = from + at, *end = memchr(pair, '&', size - at);
        if (!end) end = from + size;
        if ((pair_size = (size_t)(end - pair)) == 0) continue;
        const char *equals = memchr(pair, '=', pair_size);
        Field field = {0};
        field.parts[NAME] = unescaped(&name, pair, equals ? equals : end);
        if (equals) field.parts[CONTENT] = unescaped(&value, equals + 1, end);
        add_field(form, &field);
    }
    code_rt_buffer_discard(&name);
    code_rt_buffer_discard(&value);
}

static CodeRtBytes after(CodeRtBytes text, size_t count) {
    return (CodeRtBytes){text.data + count, text.size - count};
}

/* Takes from `rest` what comes before the separator, and the separator; or all, if it has none. */
static CodeRtBytes cut(CodeRtBytes *rest, char separator) {
    const char *found = memchr(rest->data, separator, rest->size);
    size_t size = found ? (size_t)(found - rest->data) : rest->size;
    CodeRtBytes piece = code_rt_trimmed(rest->data, size);
    *rest = after(*rest, size + (found != NULL));
    return piece;
}

/* Some clients escape a quote with a backslash, and browsers send a backslash as it is, even last.
 * So the closing quote is known by what follows it. The data is NULL if there is none. */
static CodeRtBytes cut_value(CodeRtBytes *rest) {
    *rest = code_rt_trimmed(rest->data, rest->size);
    if (rest->size == 0 || *rest->data != '"') return cut(rest, ';');
    CodeRtBytes inside = *rest = after(*rest, 1);
    for (const char *quote; (quote = memchr(rest->data, '"', rest->size));) {
        *rest = after(*rest, (size_t)(quote + 1 - rest->data));
        *rest = code_rt_trimmed(rest->data, rest->size);
        if (rest->size == 0 || *rest->data == ';')
            return (CodeRtBytes){inside.data, (size_t)(quote - inside.data)};
    }
    return (CodeRtBytes){0};
}

/* The value of `wanted` in a header such as `type; a=1; b="2"`. Its data is NULL if it has none. */
static CodeRtBytes parameter(CodeRtBytes header, const char *wanted) {
    while (header.size > 0) {
        CodeRtBytes name = cut(&header, '=');
        const char *semicolon = memrchr(name.data, ';', name.size);
        if (semicolon) name = after(name, (size_t)(semicolon + 1 - name.data));
        CodeRtBytes value = cut_value(&header);
        if (!value.data || code_rt_spells_in_any_case(cut(&name, ';'), wanted)) return value;
    }
    return (CodeRtBytes){0};
}

static CodeRtBytes unquoted(CodeRtBuffer *room, CodeRtBytes value) {
    for (size_t i = 0; i < value.size; i++)
        if (value.data[i] != '\\' || i + 1 == value.size || value.data[i + 1] != '"')
            code_rt_buffer_append_byte(room, value.data[i]);
    return value.data ? (CodeRtBytes){code_rt_buffer_c(room), room->size} : value;
}

/* `filename*` is as in RFC 8187: an encoding, a language and percent-encoded text. */
static CodeRtBytes filename_of(CodeRtBuffer *room, CodeRtBytes disposition) {
    CodeRtBytes encoded = parameter(disposition, "filename*");
    if (!encoded.data || !code_rt_spells_in_any_case(cut(&encoded, '\''), "utf-8"))
        return unquoted(room, parameter(disposition, "filename"));
    cut(&encoded, '\'');
    code_rt_buffer_append(room, encoded.data, encoded.size);
    code_rt_buffer_append_byte(room, '\0');
    return (CodeRtBytes){room->data, MHD_http_unescape(room->data)};
}

static bool is_type(CodeRtBytes header, const char *wanted) {
    return header.data && code_rt_spells_in_any_case(cut(&header, ';'), wanted);
}

static bool read_multipart(CodeRtBuffer *form, CodeRtBytes type, CodeRtBytes body,
                           const Field *outer);

/* In RFC 2388, the files of one field are the parts of an `outer` part, which has the name. */
static bool read_part(CodeRtBuffer *form, CodeRtBytes part, const Field *outer) {
    CodeRtBytes disposition = {0}, type = {0};
    for (CodeRtBytes line; (line = cut(&part, '\n')).size > 0;) {
        if (!memchr(line.data, ':', line.size)) return false;
        CodeRtBytes header = cut(&line, ':'), value = code_rt_trimmed(line.data, line.size);
        if (code_rt_spells_in_any_case(header, "content-disposition")) disposition = value;
        if (code_rt_spells_in_any_case(header, "content-type")) type = value;
    }
    CodeRtBuffer name = {0}, filename = {0};
    Field field = {
        .parts = {outer ? outer->parts[NAME] : unquoted(&name, parameter(disposition, "name")),
                  filename_of(&filename, disposition), type, part}};
    field.is_file = field.parts[FILENAME].data;
    bool read = field.parts[NAME].data;
    if (read && !outer && !field.is_file && is_type(type, "multipart/mixed")) {
        read = name.size <= LONGEST_SHARED_NAME && read_multipart(form, type, part, &field);
    } else if (read) {
        add_field(form, &field);
    }
    code_rt_buffer_discard(&name);
    code_rt_buffer_discard(&filename);
    return read;
}

/* The delimiter starts with the line end before it, which the first need not have. */
static bool read_parts(CodeRtBuffer *form, CodeRtBytes delimiter, CodeRtBytes rest,
                       const Field *outer) {
    CodeRtBytes first = after(delimiter, 2);
    const char *found = memmem(rest.data, rest.size, first.data, first.size);
    if (!found) return false;
    rest = after(rest, (size_t)(found - rest.data) + first.size);
    while (rest.size < 2 || memcmp(rest.data, "--", 2) != 0) {
        if (cut(&rest, '\n').size > 0) return false;
        if (!(found = memmem(rest.data, rest.size, delimiter.data, delimiter.size))) return false;
        size_t size = (size_t)(found - rest.data);
        if (!read_part(form, (CodeRtBytes){rest.data, size}, outer)) return false;
        rest = after(rest, size + delimiter.size);
    }
    return true;
}

/* The library's reader knows only the spelling that browsers use, and takes a file whose name is
 * not in quotes for a parameter. */
static bool read_multipart(CodeRtBuffer *form, CodeRtBytes type, CodeRtBytes body,
                           const Field *outer) {
    CodeRtBytes boundary = parameter(type, "boundary");
    if (boundary.size == 0) return false;
    CodeRtBuffer delimiter = {0};
    code_rt_buffer_append_c(&delimiter, "\r\n--");
    code_rt_buffer_append(&delimiter, boundary.data, boundary.size);
    bool read = read_parts(form, (CodeRtBytes){delimiter.data, delimiter.size}, body, outer);
    code_rt_buffer_discard(&delimiter);
    return read;
}

static CodeRtBytes text_or_nothing(const char *text) {
    return (CodeRtBytes){text, text ? strlen(text) : 0};
}

static CodeRtBytes type_of(const CodeRtRequest *request) {
    return text_or_nothing(code_rt_find_header(&request->headers, "content-type", &(size_t){0}));
}

bool code_rt_is_multipart(const CodeRtRequest *request) {
    return is_type(type_of(request), MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA);
}

static bool is_all_text(const CodeRtBuffer *form) {
    Field field;
    for (size_t at = 0; next_field(form, &at, &field);)
        for (int i = 0; i < (field.is_file ? CONTENT : PARTS); i++)
            if (!code_rt_is_utf8(field.parts[i].data, field.parts[i].size)) return false;
    return true;
}

const char *code_rt_read_form(CodeRtRequest *request) {
    const CodeRtBuffer *body = &request->body;
    const char *query = strchr(request->line.data, '?');
    if (query) read_pairs(&request->form, query + 1, strlen(query + 1));
    if (body->size > 0 && is_type(type_of(request), MHD_HTTP_POST_ENCODING_FORM_URLENCODED)) {
        if (memchr(body->data, '\0', body->size)) return "the form holds a NUL";
        read_pairs(&request->form, body->data, body->size);
    }
    if (body->size > 0 && code_rt_is_multipart(request) &&
        !read_multipart(&request->form, type_of(request), (CodeRtBytes){body->data, body->size},
                        NULL))
        return "the multipart form is malformed";
    if (request->form.too_long) return "the form has too many fields";
    return is_all_text(&request->form) ? NULL : "a parameter or a file's name is not UTF-8";
}

static CodeRtValue text_of(const Field *field, int part) {
    return code_rt_string(field->parts[part].data, field->parts[part].size);
}

/* The earlier values are taken out of the Object while they grow, so that they are not copied. */
static CodeRtObject *add_param_take(CodeRtObject *params, CodeRtValue name, CodeRtValue value) {
    int64_t place = code_rt_find(params->shape, name);
    if (place < 0) return code_rt_object_set_take(params, name, value);
    CodeRtValue earlier = code_rt_retain(code_rt_slots(params)[place]);
    params = code_rt_object_set_take(params, name, CODE_RT_NULL);
    CodeRtArray *all = code_rt_is_array(earlier)
                           ? code_rt_as_array(earlier)
                           : code_rt_array_of_take(&earlier, 1, CODE_RT_LAYOUT_BOXED);
    return code_rt_object_set_take(params, name,
                                   code_rt_box_array(code_rt_array_push_take(all, value)));
}

CodeRtValue code_rt_params_object(const CodeRtBuffer *form) {
    CodeRtObject *params = code_rt_object_of_take(NULL, 0);
    Field field;
    for (size_t at = 0; next_field(form, &at, &field);) {
        if (field.is_file) continue;
        CodeRtValue name = code_rt_key(field.parts[NAME].data, field.parts[NAME].size);
        params = add_param_take(params, name, text_of(&field, CONTENT));
        code_rt_release(name);
    }
    return code_rt_box_object(params);
}

CodeRtValue code_rt_files_array(const CodeRtBuffer *form,
                                CodeRtValue (*upload_take)(const CodeRtValue parts[4])) {
    CodeRtArray *files = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 0);
    Field field;
    for (size_t at = 0; next_field(form, &at, &field);) {
        CodeRtBytes content = field.parts[CONTENT];
        /* A browser sends a nameless, empty file when none was chosen. */
        if (!field.is_file || field.parts[FILENAME].size + content.size == 0) continue;
        if (field.parts[TYPE].size == 0) field.parts[TYPE] = text_or_nothing(CODE_RT_BYTES_TYPE);
        CodeRtValue parts[] = {text_of(&field, NAME), text_of(&field, FILENAME),
                               text_of(&field, TYPE),
                               code_rt_byte_array(content.data, content.size)};
        files = code_rt_array_push_take(files, upload_take(parts));
    }
    return code_rt_box_array(files);
}
