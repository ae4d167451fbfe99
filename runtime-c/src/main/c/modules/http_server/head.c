/* A proxy in front of the server might read an ambiguous request differently, so none is served. */
#include "head.h"

#include "../support/ascii.h"
#include "../support/http.h"

typedef struct Reading {
    CodeRtBuffer *list;
    const char *flaw;
    unsigned hosts, framings;
    bool is_chunked;
    CodeRtBytes authority; /* of a target that has one, which then stands for `Host` */
    const char *line_end;  /* of the line before, or NULL if the library does its own checking */
} Reading;

static bool is_before_version_1(void) {
    return MHD_get_version()[0] == '0';
}

/* The library parses a head in a connection's memory, all of which it clears after each request. It
 * keeps there its notes on each header, and a copy of the first Cookie. Before version 1 it can be
 * given an empty one to copy instead. */
static const char decoy[] = MHD_HTTP_HEADER_COOKIE;

size_t code_rt_memory_for_head(size_t most_bytes) {
    return (is_before_version_1() ? 1 : 2) * most_bytes + 16 * 1024;
}

void code_rt_prepare_for_head(struct MHD_Connection *handle) {
    if (is_before_version_1()) MHD_set_connection_value(handle, MHD_HEADER_KIND, decoy, "");
}

/* Before version 1 the library cuts a line short at a NUL, and moves a folded header's second line
 * into its name. Both show as a part that does not start where the one before it ended. */
static bool follows(const char *end, const char *start, uintptr_t least, uintptr_t most) {
    uintptr_t gap = (uintptr_t)start - (uintptr_t)end;
    return !end || (gap >= least && gap <= most);
}

static bool is_host(CodeRtBytes text) {
    for (size_t i = 0; i < text.size; i++)
        if (!code_rt_is_word_byte(text.data[i], ".:-[]_~%!$&'()*+,;=")) return false;
    return true;
}

static const char *check_header(Reading *reading, CodeRtBytes name, CodeRtBytes value) {
    if (!follows(reading->line_end, name.data, 1, 2)) return "a header is folded, or holds a NUL";
    if (!code_rt_is_token(name) || !code_rt_is_header_value(value))
        return "a header has a character that is not allowed";
    if (code_rt_spells_in_any_case(name, "host")) {
        reading->hosts++;
        if (!is_host(code_rt_trimmed(value.data, value.size))) return "the Host is malformed";
    } else if (code_rt_spells_in_any_case(name, "content-length")) {
        reading->framings++;
        if (value.size == 0 || strspn(value.data, "0123456789") != value.size)
            return "the Content-Length is not a number";
    } else if (code_rt_spells_in_any_case(name, "transfer-encoding")) {
        reading->framings++;
        reading->is_chunked = code_rt_spells_in_any_case(value, "chunked");
        if (!reading->is_chunked) return "the only transfer coding that is understood is chunked";
    }
    return NULL;
}

static enum MHD_Result read_header(void *state, enum MHD_ValueKind kind, const char *name_data,
                                   size_t name_size, const char *value_data, size_t value_size) {
    (void)kind;
    if (name_data == decoy) return MHD_YES;
    Reading *reading = state;
    CodeRtBytes name = {name_data, name_size}, value = {value_data, value_size};
    if ((reading->flaw = check_header(reading, name, value))) return MHD_NO;
    if (reading->line_end) reading->line_end = value.data + value.size;
    if (reading->authority.size == 0 || !code_rt_spells_in_any_case(name, "host"))
        code_rt_note_header(reading->list, name, value);
    return MHD_YES;
}

/* The host in a target of the form that proxies are sent, or nothing. */
static CodeRtBytes authority_of(const char *target) {
    CodeRtBytes scheme = {target, target[0] == '/' ? 0 : strcspn(target, ":")};
    if ((!code_rt_spells_in_any_case(scheme, "http") &&
         !code_rt_spells_in_any_case(scheme, "https")) ||
        strncmp(target + scheme.size, "://", 3) != 0)
        return (CodeRtBytes){target, 0};
    const char *start = target + scheme.size + 3;
    return (CodeRtBytes){start, strcspn(start, "/?")};
}

static bool is_target(CodeRtBytes target, CodeRtBytes authority, const char *method) {
    for (size_t i = 0; i < target.size; i++)
        if ((unsigned char)target.data[i] <= ' ' || target.data[i] == '\x7f') return false;
    if (!code_rt_is_utf8(target.data, target.size)) return false;
    if (authority.size > 0) return is_host(authority);
    if (strcmp(method, "CONNECT") == 0) return target.size > 0 && is_host(target);
    return target.data[0] == '/' ||
           (strcmp(target.data, "*") == 0 && strcmp(method, "OPTIONS") == 0);
}

/* Leaves only the path and the query. There is room for a slash before a path that is empty. */
static void cut_authority(CodeRtBuffer *line, CodeRtBytes authority) {
    size_t start = (size_t)(authority.data - line->data) + authority.size;
    if (line->data[start] != '/') line->data[--start] = '/';
    line->size -= start;
    memmove(line->data, line->data + start, line->size);
}

const char *code_rt_read_head(struct MHD_Connection *handle, CodeRtRequestLine line,
                              CodeRtRequest *request) {
    bool is_lax = is_before_version_1();
    CodeRtBytes target = {request->line.data, request->line.size - 1};
    Reading reading = {.list = &request->headers,
                       .authority = authority_of(target.data),
                       .line_end = is_lax ? line.version + strlen(line.version) : NULL};
    if (!code_rt_is_token((CodeRtBytes){line.method, strlen(line.method)}) ||
        !is_target(target, reading.authority, line.method) ||
        (is_lax && !follows(line.target_end, line.version, 1, 1)))
        return "the request's line is malformed";

    MHD_get_connection_values_n(handle, MHD_HEADER_KIND, read_header, &reading);
    if (reading.flaw) return reading.flaw;
    size_t size =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    if (is_lax && !follows(reading.line_end, line.method + size, 2, 4))
        return "the last header is malformed";
    bool is_old = strcmp(line.version, MHD_HTTP_VERSION_1_0) == 0;
    if (reading.hosts > 1 || (reading.hosts == 0 && !is_old)) return "there must be one Host";
    if (reading.framings > 1 || (reading.is_chunked && is_old))
        return "the length of the body is ambiguous";

    if (reading.authority.size > 0) {
        code_rt_note_header(reading.list, (CodeRtBytes){"host", 4}, reading.authority);
        cut_authority(&request->line, reading.authority);
    }
    code_rt_buffer_append(&request->line, line.method, strlen(line.method) + 1);
    return NULL;
}
