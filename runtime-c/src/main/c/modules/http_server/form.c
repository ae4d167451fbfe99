/* A form is read where the request arrives, which may not be where values can be made. So it is
 * first kept flat: for each field a Sizes, and then its four parts end to end. */
#define _GNU_SOURCE
#include "form.h"

#include "../support/ascii.h"
#include "../support/http.h"

enum { NAME, FILENAME, TYPE, CONTENT, PARTS };

typedef struct Sizes {
    size_t of[PARTS];
    bool is_file;
} Sizes;

typedef struct Field {
    CodeRtBytes parts[PARTS];
    bool is_file;
} Field;

/* It returns where the field starts. */
static size_t add_field(CodeRtBuffer *form, const Field *field) {
    size_t start = form->size;
    Sizes sizes = {.is_file = field->is_file};
    for (int i = 0; i < PARTS; i++) sizes.of[i] = field->parts[i].size;
    code_rt_buffer_append(form, (const char *)&sizes, sizeof sizes);
    for (int i = 0; i < PARTS; i++)
        if (sizes.of[i] > 0) code_rt_buffer_append(form, field->parts[i].data, sizes.of[i]);
    return start;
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

typedef struct Multipart {
    CodeRtBuffer *form;
    size_t last; /* where the field that is being read starts */
} Multipart;

static CodeRtBytes text_or_nothing(const char *text) {
    return (CodeRtBytes){text, text ? strlen(text) : 0};
}

static enum MHD_Result on_piece(void *state, enum MHD_ValueKind kind, const char *name,
                                const char *filename, const char *type, const char *encoding,
                                const char *piece, uint64_t offset, size_t size) {
    (void)kind, (void)encoding;
    Multipart *reading = state;
    CodeRtBuffer *form = reading->form;
    if (!name || form->too_long) return MHD_NO;
    if (offset == 0) {
        Field field = {{text_or_nothing(name), text_or_nothing(filename), text_or_nothing(type)},
                       .is_file = filename};
        reading->last = add_field(form, &field);
    }
    code_rt_buffer_append(form, piece, size);
    if (form->too_long) return MHD_NO;
    Sizes sizes;
    memcpy(&sizes, form->data + reading->last, sizeof sizes);
    sizes.of[CONTENT] += size;
    memcpy(form->data + reading->last, &sizes, sizeof sizes);
    return MHD_YES;
}

/* The library also finds no field, and no fault, in a body that lacks the boundary. */
static bool is_empty_form(const CodeRtBuffer *body) {
    CodeRtBytes line = code_rt_trimmed(body->data, body->size);
    return line.size > 4 && !memchr(line.data, '\n', line.size) && !memcmp(line.data, "--", 2) &&
           !memcmp(line.data + line.size - 2, "--", 2);
}

/* The library moves what is in its buffer after each line, so a larger one would be slower. */
static bool read_multipart(struct MHD_Connection *handle, CodeRtRequest *request) {
    enum { LONGEST_LINE = 4096 };
    size_t before = request->form.size;
    Multipart reading = {.form = &request->form};
    struct MHD_PostProcessor *parser =
        MHD_create_post_processor(handle, LONGEST_LINE, on_piece, &reading);
    if (!parser) return false;
    bool fed = MHD_post_process(parser, request->body.data, request->body.size);
    return MHD_destroy_post_processor(parser) && fed &&
           (request->form.size > before || is_empty_form(&request->body));
}

static bool has_type(const CodeRtRequest *request, const char *wanted) {
    const char *type = code_rt_find_header(&request->headers, "content-type", &(size_t){0});
    return type && code_rt_spells_in_any_case((CodeRtBytes){type, strcspn(type, "; \t")}, wanted);
}

bool code_rt_is_multipart(const CodeRtRequest *request) {
    return has_type(request, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA);
}

static bool is_all_text(const CodeRtBuffer *form) {
    Field field;
    for (size_t at = 0; next_field(form, &at, &field);)
        for (int i = 0; i < (field.is_file ? CONTENT : PARTS); i++)
            if (!code_rt_is_utf8(field.parts[i].data, field.parts[i].size)) return false;
    return true;
}

const char *code_rt_read_form(struct MHD_Connection *handle, CodeRtRequest *request) {
    const CodeRtBuffer *body = &request->body;
    const char *query = strchr(request->line.data, '?');
    if (query) read_pairs(&request->form, query + 1, strlen(query + 1));
    if (body->size > 0 && has_type(request, MHD_HTTP_POST_ENCODING_FORM_URLENCODED)) {
        if (memchr(body->data, '\0', body->size)) return "the form holds a NUL";
        read_pairs(&request->form, body->data, body->size);
    }
    if (body->size > 0 && code_rt_is_multipart(request) && !read_multipart(handle, request))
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
