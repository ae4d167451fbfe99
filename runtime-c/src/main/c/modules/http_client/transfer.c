/* Redirects are followed here and not by libcurl, whose rules differ: it keeps a custom method,
 * sends a body again, and keeps credentials while the host stays the same. */
#define _GNU_SOURCE
#include "transfer.h"

#include "../support/http.h"
#include "../support/ascii.h"

enum { MOST_REDIRECTS = 10, MOST_HEADER_BYTES = 1024 * 1024 };

void code_rt_transfer_fail(CodeRtTransfer *transfer, const char *format, ...) {
    if (transfer->failed) return;
    transfer->failed = true;
    transfer->status = 0;
    code_rt_buffer_discard(&transfer->received);
    code_rt_buffer_discard(&transfer->received_headers);
    va_list arguments;
    va_start(arguments, format);
    code_rt_buffer_vprintf(&transfer->received, format, arguments);
    va_end(arguments);
}

static bool starts_with(const char *text, const char *start) {
    while (*start && code_rt_lower(*text) == *start) text++, start++;
    return !*start;
}

void code_rt_transfer_aim(CodeRtTransfer *transfer, CodeRtBytes url) {
    if (!starts_with(url.data, "http://") && !starts_with(url.data, "https://")) {
        code_rt_transfer_fail(transfer, "the URL must start with http:// or https://");
        return;
    }
    curl_url_cleanup(transfer->url);
    if (!(transfer->url = curl_url())) code_rt_out_of_memory();
    if (strlen(url.data) == url.size &&
        curl_url_set(transfer->url, CURLUPART_URL, url.data, 0) == CURLUE_OK)
        return;
    curl_url_cleanup(transfer->url);
    transfer->url = NULL;
    code_rt_transfer_fail(transfer, "the URL is malformed");
}

static struct curl_slist *with_line(struct curl_slist *lines, const char *line) {
    if (!(lines = curl_slist_append(lines, line))) code_rt_out_of_memory();
    return lines;
}

void code_rt_transfer_add_header(CodeRtTransfer *transfer, const char *name, const char *value) {
    CodeRtBuffer line = {0};
    code_rt_buffer_printf(&line, "%s: %s", name, value);
    transfer->headers = with_line(transfer->headers, code_rt_buffer_c(&line));
    code_rt_buffer_discard(&line);
}

static void drop_header(CodeRtTransfer *transfer, const char *name_and_colon) {
    struct curl_slist *kept = NULL;
    for (const struct curl_slist *line = transfer->headers; line; line = line->next)
        if (!starts_with(line->data, name_and_colon)) kept = with_line(kept, line->data);
    curl_slist_free_all(transfer->headers);
    transfer->headers = kept;
}

static bool is_redirected(CodeRtTransfer *transfer) {
    long status = 0;
    curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    transfer->status = status;
    if (!transfer->has_location) return false;
    return (status >= 301 && status <= 303) ||
           ((status == 307 || status == 308) && transfer->body.size == 0);
}

/* Both callbacks stop the transfer by taking less than they are given. */

static size_t on_header(char *line, size_t one, size_t size, void *state) {
    (void)one;
    CodeRtTransfer *transfer = state;
    const char *colon = memchr(line, ':', size);
    if (size >= 5 && memcmp(line, "HTTP/", 5) == 0) {
        /* What came before belonged to an interim response, or to a proxy. */
        transfer->received_headers.size = 0;
        transfer->has_location = false;
    } else if (colon && !code_rt_is_blank(line[0])) {
        CodeRtBytes name = {line, (size_t)(colon - line)};
        CodeRtBytes value = code_rt_trimmed(colon + 1, size - name.size - 1);
        code_rt_note_header(&transfer->received_headers, name, value);
        transfer->has_location |= starts_with(line, "location:") && value.size > 0;
    }
    if (transfer->received_headers.size <= MOST_HEADER_BYTES) return size;
    code_rt_transfer_fail(transfer, "the response's headers are over %d bytes", MOST_HEADER_BYTES);
    return 0;
}

static size_t on_body(char *bytes, size_t one, size_t size, void *state) {
    (void)one;
    CodeRtTransfer *transfer = state;
    if (is_redirected(transfer)) return size;
    if (size > transfer->most_bytes - transfer->received.size) {
        code_rt_transfer_fail(transfer, "the response's body is over the limit of %zu bytes",
                              transfer->most_bytes);
        return 0;
    }
    code_rt_buffer_append(&transfer->received, bytes, size);
    return size;
}

void code_rt_transfer_prepare(CodeRtTransfer *transfer, CURL *handle) {
    long milliseconds = code_rt_milliseconds_until(transfer->deadline);
    transfer->handle = handle;
    transfer->error[0] = '\0';
    curl_easy_setopt(handle, CURLOPT_CURLU, transfer->url);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, milliseconds ? milliseconds : 1L); /* 0 is none */
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, transfer->method);
    if (strcmp(transfer->method, "HEAD") == 0) curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
    if (transfer->has_body) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)transfer->body.size);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, code_rt_buffer_c(&transfer->body));
    }
}

static void follow_redirect(CodeRtTransfer *transfer) {
    char *location = NULL;
    curl_easy_getinfo(transfer->handle, CURLINFO_REDIRECT_URL, &location);
    if (++transfer->redirects > MOST_REDIRECTS) {
        code_rt_transfer_fail(transfer, "there were more than %d redirects", MOST_REDIRECTS);
        return;
    }
    code_rt_transfer_aim(transfer,
                         (CodeRtBytes){location ? location : "", location ? strlen(location) : 0});
    if (transfer->failed) return;
    curl_url_set(transfer->url, CURLUPART_USER, NULL, 0);
    curl_url_set(transfer->url, CURLUPART_PASSWORD, NULL, 0);
    drop_header(transfer, "authorization:");
    drop_header(transfer, "cookie:");
    drop_header(transfer, "host:");
    if (transfer->status > 303) return;
    if (strcmp(transfer->method, "HEAD") != 0) transfer->method = "GET";
    transfer->has_body = false;
    code_rt_buffer_discard(&transfer->body);
    drop_header(transfer, "content-type:");
}

bool code_rt_transfer_redirects(CodeRtTransfer *transfer, CURLcode result) {
    bool redirected = false;
    if (result != CURLE_OK) {
        code_rt_transfer_fail(transfer, "%s",
                              transfer->error[0] ? transfer->error : curl_easy_strerror(result));
    } else if ((redirected = is_redirected(transfer))) {
        follow_redirect(transfer);
    } else if (!code_rt_is_utf8(code_rt_buffer_c(&transfer->received), transfer->received.size)) {
        code_rt_transfer_fail(transfer, "the response's body is not UTF-8 text");
    }
    /* The handle may outlive the transfer, and must not keep pointers into it. */
    curl_easy_reset(transfer->handle);
    return redirected && !transfer->failed;
}

void code_rt_transfer_describe(const CodeRtTransfer *transfer, CodeRtBuffer *out) {
    static const struct {
        const char *before;
        CURLUPart part;
    } shown[] = {{" ", CURLUPART_SCHEME},
                 {"://", CURLUPART_HOST},
                 {":", CURLUPART_PORT},
                 {"", CURLUPART_PATH}};
    code_rt_buffer_append_c(out, transfer->method);
    for (size_t i = 0; transfer->url && i < sizeof shown / sizeof *shown; i++) {
        char *text;
        if (curl_url_get(transfer->url, shown[i].part, &text, 0) != CURLUE_OK) continue;
        code_rt_buffer_printf(out, "%s%s", shown[i].before, text);
        curl_free(text);
    }
}

void code_rt_transfer_discard(CodeRtTransfer *transfer) {
    curl_url_cleanup(transfer->url);
    curl_slist_free_all(transfer->headers);
    code_rt_buffer_discard(&transfer->body);
    code_rt_buffer_discard(&transfer->received);
    code_rt_buffer_discard(&transfer->received_headers);
}
