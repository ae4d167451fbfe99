/* The `regex` module: what is made of the matches that search.c finds. */
#define CODE_RT_MODULE regex
#define CODE_RT_CONTRACT "../regex/regex.def"
#include "../framework/contract.h"
#include "search.h"
#include "../support/ascii.h"
#include "../support/sequences.h"

static bool open_search(CodeRtSearch *search, const CodeRtText *value, const CodeRtText *pattern) {
    return code_rt_search_open(search, (CodeRtBytes){value->data, value->size},
                               (CodeRtBytes){pattern->data, pattern->size});
}

/* Closes the search, and answers an Array of what it put on the builder. */
static CodeRtValue finish_list(CodeRtSearch *search, CodeRtBuilder *list) {
    if (code_rt_search_close(search) && code_rt_builder_end_array(list, 0))
        return code_rt_builder_finish(list);
    code_rt_builder_discard(list);
    return CODE_RT_FAILED;
}

HANDLE(Match) {
    CodeRtSearch search;
    if (!open_search(&search, &in->value, &in->pattern)) return CODE_RT_FAILED;
    bool found = code_rt_search_next(&search);
    return code_rt_search_close(&search) ? code_rt_boolean(found) : CODE_RT_FAILED;
}

static void push_group(CodeRtBuilder *builder, const CodeRtSearch *search, size_t group) {
    CodeRtBytes text = code_rt_search_group(search, group);
    code_rt_builder_push(builder, text.data ? code_rt_string(text.data, text.size) : CODE_RT_NULL);
}

static void push_match(CodeRtBuilder *builder, const CodeRtSearch *search, size_t start,
                       size_t end) {
    size_t match = code_rt_builder_mark(builder);
    code_rt_push_name(builder, "text");
    push_group(builder, search, 0);
    code_rt_push_name(builder, "start");
    code_rt_builder_push(builder, code_rt_number((double)start));
    code_rt_push_name(builder, "end");
    code_rt_builder_push(builder, code_rt_number((double)end));

    code_rt_push_name(builder, "groups");
    size_t groups = code_rt_builder_mark(builder);
    for (size_t group = 1; group <= search->groups; group++) push_group(builder, search, group);
    code_rt_builder_end_array(builder, groups);

    code_rt_push_name(builder, "named");
    size_t named = code_rt_builder_mark(builder);
    for (size_t group = 1; group <= search->groups; group++) {
        const char *name = code_rt_search_name(search, group);
        if (!name) continue;
        code_rt_push_name(builder, name);
        push_group(builder, search,
                   code_rt_search_number(search, (CodeRtBytes){name, strlen(name)}));
    }
    code_rt_builder_end_object(builder, named, CODE_RT_REPEATS_MERGED);
    code_rt_builder_end_object(builder, match, CODE_RT_REPEATS_KEPT);
}

HANDLE(Find) {
    CodeRtSearch search;
    if (!open_search(&search, &in->value, &in->pattern)) return CODE_RT_FAILED;
    CodeRtBuilder matches;
    code_rt_builder_start(&matches);
    const char *text = in->value.data;
    /* The first `counted` bytes are `end` characters. */
    for (size_t counted = 0, end = 0; code_rt_search_next(&search); counted = search.end) {
        size_t start = end + code_rt_utf8_length(text + counted, search.start - counted);
        end = start + code_rt_utf8_length(text + search.start, search.end - search.start);
        push_match(&matches, &search, start, end);
    }
    return finish_list(&search, &matches);
}

HANDLE(Split) {
    CodeRtSearch search;
    if (!open_search(&search, &in->value, &in->pattern)) return CODE_RT_FAILED;
    CodeRtBuilder pieces;
    code_rt_builder_start(&pieces);
    size_t done = 0;
    for (; code_rt_search_next(&search); done = search.end)
        code_rt_builder_push(&pieces, code_rt_string(in->value.data + done, search.start - done));
    code_rt_builder_push(&pieces, code_rt_string(in->value.data + done, in->value.size - done));
    return finish_list(&search, &pieces);
}

/* Reads `name` or `{name}` after a dollar sign, and returns its end; or NULL if there is none. */
static const char *read_reference(const char *p, const char *end, CodeRtBytes *name) {
    if (p < end && *p == '{') {
        const char *close = memchr(p, '}', (size_t)(end - p));
        if (close) *name = (CodeRtBytes){p + 1, (size_t)(close - p - 1)};
        return close ? close + 1 : NULL;
    }
    *name = (CodeRtBytes){p, 0};
    while (p + name->size < end && code_rt_is_word_byte(p[name->size], "_")) name->size++;
    return name->size ? p + name->size : NULL;
}

/* A name of digits alone is a group's number. */
static size_t group_called(const CodeRtSearch *search, CodeRtBytes name) {
    size_t number = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] < '0' || name.data[i] > '9') return code_rt_search_number(search, name);
        if (number <= search->groups) number = number * 10 + (size_t)(name.data[i] - '0');
    }
    return name.size ? number : SIZE_MAX;
}

static void append_replacement(CodeRtBuffer *out, const CodeRtSearch *search,
                               const CodeRtText *replacement) {
    const char *p = replacement->data, *end = p + replacement->size;
    for (const char *dollar; (dollar = memchr(p, '$', (size_t)(end - p)));) {
        code_rt_buffer_append(out, p, (size_t)(dollar - p));
        CodeRtBytes name;
        p = read_reference(dollar + 1, end, &name);
        if (p) {
            CodeRtBytes group = code_rt_search_group(search, group_called(search, name));
            code_rt_buffer_append(out, group.data, group.size);
        } else {
            code_rt_buffer_append_byte(out, '$');
            p = dollar + (dollar[1] == '$' ? 2 : 1);
        }
    }
    code_rt_buffer_append(out, p, (size_t)(end - p));
}

HANDLE(Replace) {
    CodeRtSearch search;
    if (!open_search(&search, &in->value, &in->pattern)) return CODE_RT_FAILED;
    CodeRtBuffer text = {0};
    size_t done = 0;
    for (; !text.too_long && code_rt_search_next(&search); done = search.end) {
        code_rt_buffer_append(&text, in->value.data + done, search.start - done);
        append_replacement(&text, &search, &in->replacement);
    }
    code_rt_buffer_append(&text, in->value.data + done, in->value.size - done);
    if (code_rt_search_close(&search)) return code_rt_buffer_finish(&text);
    code_rt_buffer_discard(&text);
    return CODE_RT_FAILED;
}

DEFINE_MODULE();
