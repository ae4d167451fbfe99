/* Redirects are followed here and not by libcurl, whose rules differ: it keeps a custom method,
 * sends a body again, and keeps credentials while the host stays the same. */
#define _GNU_SOURCE
#include "transfer.h"

#include "../support/ascii.h"
#include "../support/http.h"

#include <stdlib.h>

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

/* Percent-encodes what follows the host and is not ASCII, of which libcurl would send some raw. */
static void encode_url(CodeRtBytes url, bool spaces_too, CodeRtBuffer *encoded) {
    size_t host = strcspn(url.data, "/") + 2, path = host + strcspn(url.data + host, "/?#");
    for (size_t i = 0; i < url.size; i++) {
        unsigned char byte = (unsigned char)url.data[i];
        if (i >= path && (byte >= 0x80 || (byte == ' ' && spaces_too))) {
            code_rt_buffer_printf(encoded, "%%%02X", byte);
        } else {
            code_rt_buffer_append_byte(encoded, url.data[i]);
        }
    }
}

void code_rt_transfer_aim(CodeRtTransfer *transfer, CodeRtBytes url) {
    if (!starts_with(url.data, "http://") && !starts_with(url.data, "https://")) {
        code_rt_transfer_fail(transfer, "the URL must start with http:// or https://");
        return;
    }
    curl_url_cleanup(transfer->url);
    if (!(transfer->url = curl_url())) code_rt_out_of_memory();
    CodeRtBuffer encoded = {0};
    encode_url(url, transfer->redirects > 0, &encoded);
    bool parsed =
        strlen(url.data) == url.size &&
        curl_url_set(transfer->url, CURLUPART_URL, code_rt_buffer_c(&encoded), 0) == CURLUE_OK;
    code_rt_buffer_discard(&encoded);
    if (parsed) return;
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

static void drop_headers(CodeRtTransfer *transfer, const char *start) {
    struct curl_slist *kept = NULL;
    for (const struct curl_slist *line = transfer->headers; line; line = line->next)
        if (!starts_with(line->data, start)) kept = with_line(kept, line->data);
    curl_slist_free_all(transfer->headers);
    transfer->headers = kept;
}

static bool is_method(const CodeRtTransfer *transfer, const char *method) {
    return strcmp(transfer->method, method) == 0;
}

static bool is_idempotent(const CodeRtTransfer *transfer) {
    return !is_method(transfer, "POST") && !is_method(transfer, "PATCH");
}

/* Whether a redirect says that the request was dealt with, and its result is to be fetched. */
static bool turns_into_get(const CodeRtTransfer *transfer) {
    return transfer->status == 302 || transfer->status == 303 ||
           (transfer->status == 301 && is_method(transfer, "POST"));
}

static bool is_redirect(const CodeRtTransfer *transfer) {
    const char *location =
        code_rt_find_header(&transfer->received_headers, "location", &(size_t){0});
    if (!location || !*location) return false;
    long status = transfer->status;
    return turns_into_get(transfer) ||
           ((status == 301 || status == 307 || status == 308) && transfer->body.size == 0);
}

/* libcurl would guess where such a body ends, or hand it over still encoded. */
static bool is_framed_plainly(const CodeRtBuffer *headers) {
    size_t at = 0;
    const char *coding = code_rt_find_header(headers, "transfer-encoding", &at);
    if (coding)
        return code_rt_spells_in_any_case((CodeRtBytes){coding, strlen(coding)}, "chunked") &&
               !code_rt_find_header(headers, "transfer-encoding", &at);
    at = 0;
    const char *first = code_rt_find_header(headers, "content-length", &at);
    for (const char *length = first; length;
         length = code_rt_find_header(headers, "content-length", &at))
        if (strcmp(length, first) != 0 || length[strspn(length, "0123456789")]) return false;
    return true;
}

static void end_head(CodeRtTransfer *transfer) {
    curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &transfer->status);
    bool is_final = transfer->status >= 200;
    transfer->receiving = is_final ? CODE_RT_PAST_HEAD : CODE_RT_NO_HEAD;
    transfer->redirected = is_redirect(transfer);
    if (transfer->status > 999)
        code_rt_transfer_fail(transfer, "the response's status is malformed");
    if (is_final && !is_framed_plainly(&transfer->received_headers))
        code_rt_transfer_fail(transfer, "the response's length or transfer coding is malformed");
}

static void unfold(CodeRtBuffer *headers, CodeRtBytes more) {
    if (headers->size == 0 || more.size == 0) return;
    headers->size--;
    if (headers->data[headers->size - 1] != '\0') code_rt_buffer_append_byte(headers, ' ');
    code_rt_buffer_append(headers, more.data, strnlen(more.data, more.size));
    code_rt_buffer_append_byte(headers, '\0');
}

static void read_head_line(CodeRtTransfer *transfer, const char *line, size_t size) {
    CodeRtBuffer *headers = &transfer->received_headers;
    const char *colon = memchr(line, ':', size);
    if (line[0] == '\r' || line[0] == '\n') {
        end_head(transfer);
    } else if (code_rt_is_blank(line[0])) {
        unfold(headers, code_rt_trimmed(line, size));
    } else if (colon) {
        CodeRtBytes name = {line, (size_t)(colon - line)};
        code_rt_note_header(headers, name, (CodeRtBytes){colon + 1, size - name.size - 1});
    }
    if (headers->size > MOST_HEADER_BYTES)
        code_rt_transfer_fail(transfer, "the response's headers are over %d bytes",
                              MOST_HEADER_BYTES);
}

/* Both callbacks stop the transfer by taking less than they are given. */

/* The lines that follow the final head are trailers, which must not pass for headers. */
static size_t on_header(char *line, size_t one, size_t size, void *state) {
    (void)one;
    CodeRtTransfer *transfer = state;
    if (transfer->receiving == CODE_RT_NO_HEAD) {
        transfer->receiving = CODE_RT_IN_HEAD;
        transfer->received_headers.size = 0; /* those of an interim response */
    } else if (transfer->receiving == CODE_RT_IN_HEAD && size > 0) {
        read_head_line(transfer, line, size);
    }
    return transfer->failed ? 0 : size;
}

static size_t on_body(char *bytes, size_t one, size_t size, void *state) {
    (void)one;
    CodeRtTransfer *transfer = state;
    if (transfer->redirected) return size;
    if (size > transfer->most_bytes - transfer->received.size) {
        code_rt_transfer_fail(transfer, "the response's body is over the limit of %zu bytes",
                              transfer->most_bytes);
        return 0;
    }
    code_rt_buffer_append(&transfer->received, bytes, size);
    return size;
}

static curl_socket_t open_socket(void *state, curlsocktype purpose, struct curl_sockaddr *address) {
    (void)state, (void)purpose;
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

/* When a connection that was kept closes without a reply, libcurl sends the request again, though
 * the server may have acted on it. */
static int on_sending(void *state, char *server, char *client, int server_port, int client_port) {
    (void)server, (void)client, (void)server_port, (void)client_port;
    CodeRtTransfer *transfer = state;
    if (transfer->sent)
        code_rt_transfer_fail(transfer, "the connection closed without a response; the server may "
                                        "have acted on the request, which is not sent again");
    transfer->sent = true;
    return transfer->failed ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

/* A server may close a kept connection just as it is used, so such a request takes one only to save
 * a TLS handshake, and only if it has hardly been idle. */
static void send_only_once(CodeRtTransfer *transfer) {
    char *scheme = NULL;
    curl_url_get(transfer->url, CURLUPART_SCHEME, &scheme, 0);
    bool is_secure = scheme && strcmp(scheme, "https") == 0;
    curl_free(scheme);
    curl_easy_setopt(transfer->handle, is_secure ? CURLOPT_MAXAGE_CONN : CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(transfer->handle, CURLOPT_PREREQFUNCTION, on_sending);
    curl_easy_setopt(transfer->handle, CURLOPT_PREREQDATA, transfer);
}

/* The curl command reads these variables, and the library does not. */
static void choose_authorities(CURL *handle) {
    const char *file = secure_getenv("CURL_CA_BUNDLE"), *directory = secure_getenv("SSL_CERT_DIR");
    if (!file || !*file) file = secure_getenv("SSL_CERT_FILE");
    if (file && *file) curl_easy_setopt(handle, CURLOPT_CAINFO, file);
    if (directory && *directory) curl_easy_setopt(handle, CURLOPT_CAPATH, directory);
}

void code_rt_transfer_prepare(CodeRtTransfer *transfer, CURL *handle) {
    if (!transfer->deadline) transfer->deadline = code_rt_after(transfer->milliseconds);
    long milliseconds = code_rt_milliseconds_until(transfer->deadline);
    transfer->handle = handle;
    transfer->sent = transfer->redirected = false;
    transfer->receiving = CODE_RT_NO_HEAD;
    transfer->error[0] = '\0';
    choose_authorities(handle);
    if (!is_idempotent(transfer)) send_only_once(transfer);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L); /* or a timeout waits for the name lookup */
#endif
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "code-http-client");
    curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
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
    if (is_method(transfer, "HEAD")) curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
    if (transfer->has_body) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)transfer->body.size);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, transfer->body.data);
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
    drop_headers(transfer, "authorization:");
    drop_headers(transfer, "proxy-authorization:");
    drop_headers(transfer, "cookie:");
    drop_headers(transfer, "host:");
    if (!turns_into_get(transfer)) return;
    if (!is_method(transfer, "HEAD")) transfer->method = "GET";
    transfer->has_body = false;
    transfer->body.size = 0;
    drop_headers(transfer, "content-");
}

bool code_rt_transfer_redirects(CodeRtTransfer *transfer, CURLcode result) {
    if (result != CURLE_OK) {
        code_rt_transfer_fail(transfer, "%s",
                              transfer->error[0] ? transfer->error : curl_easy_strerror(result));
    } else if (transfer->receiving != CODE_RT_PAST_HEAD) {
        code_rt_transfer_fail(transfer,
                              "the connection closed before the response's head was whole");
    } else if (transfer->redirected) {
        follow_redirect(transfer);
    } else if (transfer->wants_text &&
               !code_rt_is_utf8(transfer->received.data, transfer->received.size)) {
        code_rt_transfer_fail(transfer,
                              "the response's body is not UTF-8 text; `as_bytes` takes any");
    }
    /* The handle may outlive the transfer, and must not keep pointers into it. */
    curl_easy_reset(transfer->handle);
    return transfer->redirected && !transfer->failed;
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
    code_rt_buffer_discard(&transfer->received);
    code_rt_buffer_discard(&transfer->received_headers);
}
