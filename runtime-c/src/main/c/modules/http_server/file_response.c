/* Entity tags and ranges, as in RFC 9110. The tag comes from the file that was opened, so it is
 * never that of another version. */
#define _GNU_SOURCE
#include "file_response.h"

#include "../support/http.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Selection {
    unsigned status;
    uint64_t start, size;
} Selection;

static const char *header(const CodeRtRequest *request, const char *name) {
    return code_rt_find_header(&request->headers, name, &(size_t){0});
}

static bool names_tag(const char *list, const char *tag) {
    return strcmp(list, "*") == 0 || strstr(list, tag);
}

static bool read_position(const char **p, uint64_t *n) {
    if (**p < '0' || **p > '9') return false;
    char *end;
    *n = strtoull(*p, &end, 10);
    *p = end;
    return true;
}

/* A server may ignore a range, as this does with several and with one that is malformed. */
static Selection select_range(const char *range, Selection whole) {
    if (strncasecmp(range, "bytes=", 6) != 0) return whole;
    const char *p = range + 6;
    uint64_t first = 0, last = UINT64_MAX;
    bool has_first = read_position(&p, &first);
    if (*p++ != '-') return whole;
    bool has_last = read_position(&p, &last);
    if (*p || !(has_first || has_last) || last < first) return whole;
    if (!has_first) first = last < whole.size ? whole.size - last : 0;
    if (first >= whole.size) return (Selection){.status = MHD_HTTP_RANGE_NOT_SATISFIABLE};
    if (!has_first || last >= whole.size) last = whole.size - 1;
    return (Selection){MHD_HTTP_PARTIAL_CONTENT, first, last - first + 1};
}

static Selection select_part(const CodeRtRequest *request, const char *tag, Selection whole) {
    const char *method = code_rt_method(request), *condition;
    bool is_get = strcmp(method, "GET") == 0;
    if (whole.status != MHD_HTTP_OK || (!is_get && strcmp(method, "HEAD") != 0)) return whole;
    if ((condition = header(request, "if-match")) && !names_tag(condition, tag))
        return (Selection){.status = MHD_HTTP_PRECONDITION_FAILED};
    /* The library sends no body with this status, but does send its length. */
    if ((condition = header(request, "if-none-match")) && names_tag(condition, tag))
        return (Selection){MHD_HTTP_NOT_MODIFIED, 0, whole.size};
    if ((condition = header(request, "if-range")) && strcmp(condition, tag) != 0) return whole;
    const char *range = header(request, "range");
    return is_get && range ? select_range(range, whole) : whole;
}

static void describe_range(struct MHD_Response *content, Selection part, uint64_t size) {
    char text[80];
    if (part.status == MHD_HTTP_PARTIAL_CONTENT) {
        snprintf(text, sizeof text, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, part.start,
                 part.start + part.size - 1, size);
    } else if (part.status == MHD_HTTP_RANGE_NOT_SATISFIABLE) {
        snprintf(text, sizeof text, "bytes */%" PRIu64, size);
    } else {
        return;
    }
    MHD_add_response_header(content, MHD_HTTP_HEADER_CONTENT_RANGE, text);
}

/* The path may have become a link or a pipe since it was found. */
static int open_regular(const char *path, struct stat *status) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0 || (fstat(file, status) == 0 && S_ISREG(status->st_mode))) return file;
    close(file);
    errno = ENOENT;
    return -1;
}

CodeRtResponse code_rt_file_response(const char *path, unsigned status,
                                     const CodeRtRequest *request) {
    struct stat facts;
    int file = open_regular(path, &facts);
    if (file < 0) return (CodeRtResponse){0};
    uint64_t size = (uint64_t)facts.st_size;
    char tag[64];
    snprintf(tag, sizeof tag, "\"%" PRIx64 "-%" PRIx64 ".%lx\"", size,
             (uint64_t)facts.st_ctim.tv_sec, (unsigned long)facts.st_ctim.tv_nsec);
    Selection part = select_part(request, tag, (Selection){status, 0, size});
    struct MHD_Response *content =
        MHD_create_response_from_fd_at_offset64(part.size, file, part.start);
    if (!content) code_rt_out_of_memory();
    if (status == MHD_HTTP_OK) {
        MHD_add_response_header(content, MHD_HTTP_HEADER_ETAG, tag);
        MHD_add_response_header(content, MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes");
        describe_range(content, part, size);
    }
    MHD_add_response_header(content, "X-Content-Type-Options", "nosniff");
    return (CodeRtResponse){part.status, content};
}
