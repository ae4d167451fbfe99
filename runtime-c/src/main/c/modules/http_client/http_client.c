/* The `http_client` module: from a particle to a transfer, and from its outcome to an answer. */
#define _GNU_SOURCE
#define CODE_RT_MODULE http_client
#define CODE_RT_CONTRACT "../http_client/http_client.def"
#include "../framework/contract.h"

#include "../support/http.h"
#include "../support/pushes.h"
#include "transfer_pool.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

struct Self {
    CodeRtInstance *instance;
    CURL *handle; /* kept from one blocking request to the next, and with it open connections */
    CodeRtTransferPool *pool; /* NULL until a request is sent with `later` */
    int64_t last_id;
};

typedef struct Later {
    CodeRtMessage message;
    CodeRtJob job;
    CodeRtInstance *instance;
    int64_t id;
    bool with_headers;
} Later;

static void add_headers(CodeRtTransfer *transfer, const PostFields *in) {
    CodeRtPlainText type;
    code_rt_plain_text(&type, transfer->has_body ? in->content_type : CODE_RT_NULL);
    bool typed = type.size > 0;
    if (!code_rt_fits_header(&type))
        code_rt_transfer_fail(transfer, "the content type holds a line break");
    if (typed) code_rt_transfer_add_header(transfer, "Content-Type", type.data);

    for (CodeRtHeaders headers = {.fields = in->headers}; code_rt_next_header(&headers);) {
        bool is_type = code_rt_header_is(&headers, "content-type");
        if (!code_rt_header_is_valid(&headers))
            code_rt_transfer_fail(
                transfer, "the header '%.100s' has a line break, or a name that is not allowed",
                headers.name.data);
        if (!(is_type && typed))
            code_rt_transfer_add_header(transfer, headers.name.data, headers.value.data);
        typed |= is_type;
    }
    if (!transfer->has_body) return;
    if (!typed) code_rt_transfer_add_header(transfer, "Content-Type", "application/octet-stream");
    /* An empty value stops libcurl from asking leave to send a large body, and waiting for it. */
    code_rt_transfer_add_header(transfer, "Expect", "");
}

static void describe_request(CodeRtTransfer *transfer, const char *method, bool has_body,
                             const PostFields *in) {
    *transfer = (CodeRtTransfer){.method = method,
                                 .has_body = has_body,
                                 .most_bytes = (size_t)fmin(in->max_body_bytes, CODE_RT_MAX_STRING),
                                 .deadline = code_rt_after(in->timeout_seconds * 1000)};
    if (in->has_network_policy)
        code_rt_transfer_fail(transfer, "network policies are not supported");
    CodeRtPlainText text;
    code_rt_plain_text(&text, in->url);
    code_rt_transfer_aim(transfer, (CodeRtBytes){text.data, text.size});
    code_rt_plain_text(&text, has_body ? in->body : CODE_RT_NULL);
    code_rt_buffer_append(&transfer->body, text.data, text.size);
    add_headers(transfer, in);
}

static void post_diagnostic(CodeRtInstance *instance, CodeRtTransfer *transfer) {
    CodeRtBuffer request = {0};
    code_rt_transfer_describe(transfer, &request);
    if (transfer->failed) {
        code_rt_post_notice(instance, CODE_RT_NOTICE_EXCEPTION, "%s failed: %s",
                            code_rt_buffer_c(&request), code_rt_buffer_c(&transfer->received));
    } else {
        code_rt_post_notice(instance, CODE_RT_NOTICE_INFO, "%s answered %ld",
                            code_rt_buffer_c(&request), transfer->status);
    }
    code_rt_buffer_discard(&request);
}

static CodeRtValue response_of(CodeRtTransfer *transfer, bool with_headers) {
    CodeRtValue response = MAKE(HttpResponse, .ok = code_rt_boolean(!transfer->failed),
                                .status = code_rt_number((double)transfer->status),
                                .body = code_rt_buffer_finish_lossy(&transfer->received));
    if (!with_headers) return response;
    return code_rt_with_last_field_take(response, "headers",
                                        code_rt_headers_object(&transfer->received_headers));
}

static CodeRtValue request_now(Self *self, CodeRtTransfer *transfer, bool with_headers) {
    code_rt_output_flush();
    /* With CURLOPT_NOSIGNAL, keeping SIGPIPE away is the caller's job. */
    sigset_t before = code_rt_hold_write_signals();
    for (bool more = !transfer->failed; more;) {
        code_rt_transfer_prepare(transfer, self->handle);
        more = code_rt_transfer_redirects(transfer, curl_easy_perform(self->handle));
    }
    code_rt_release_write_signals(&before);
    post_diagnostic(self->instance, transfer);
    CodeRtValue response = response_of(transfer, with_headers);
    code_rt_transfer_discard(transfer);
    return response;
}

static CodeRtValue later_particle(CodeRtMessage *message) {
    Later *later = (Later *)message;
    CodeRtValue response = response_of(&later->job.transfer, later->with_headers);
    return code_rt_with_last_field_take(response, "_request_id", code_rt_number((double)later->id));
}

static void finish_later(CodeRtMessage *message, CodeRtValue answer) {
    (void)answer;
    code_rt_transfer_discard(&((Later *)message)->job.transfer);
    free(message);
}

static void post_outcome(CodeRtJob *job) {
    Later *later = (Later *)(void *)((char *)job - offsetof(Later, job));
    post_diagnostic(later->instance, &job->transfer);
    code_rt_post(later->instance, &later->message);
}

static CodeRtValue request_later(Self *self, CodeRtTransfer *transfer, bool with_headers) {
    if (!transfer->failed && !self->pool && !(self->pool = code_rt_pool_start()))
        code_rt_transfer_fail(transfer, "cannot start a thread");
    Later *later = code_rt_realloc(NULL, sizeof *later);
    *later = (Later){.message = {later_particle, finish_later},
                     .job = {.transfer = *transfer, .done = post_outcome},
                     .instance = self->instance,
                     .id = ++self->last_id,
                     .with_headers = with_headers};
    if (transfer->failed) {
        post_outcome(&later->job);
    } else {
        code_rt_pool_add(self->pool, &later->job);
    }
    return MAKE(Sent, .value = code_rt_number((double)self->last_id));
}

/* A name lookup that was given up on keeps its thread, which libcurl never waits for; so libcurl
 * must stay in memory even if the Code library that brought it in is unloaded. */
static void pin_library(void) {
    Dl_info found;
    if (!dladdr(curl_version_info(CURLVERSION_NOW), &found)) return;
    void *library = dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (library) dlclose(library);
}

/* Starting the library is put off until it is needed, since it takes milliseconds. */
static bool start_library(Self *self) {
    if (self->handle) return true;
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) return false;
    pin_library();
    if (!(self->handle = curl_easy_init())) curl_global_cleanup();
    return self->handle;
}

static CodeRtValue request(Self *self, const char *method, bool has_body, const PostFields *in) {
    CodeRtTransfer transfer = {.method = method};
    if (start_library(self)) {
        describe_request(&transfer, method, has_body, in);
    } else {
        code_rt_transfer_fail(&transfer, "libcurl did not start");
    }
    return (in->later ? request_later : request_now)(self, &transfer, in->with_headers);
}

HANDLE(Post) {
    return request(self, "POST", true, in);
}

HANDLE(Put) {
    return request(self, "PUT", true, in);
}

HANDLE(Patch) {
    return request(self, "PATCH", true, in);
}

HANDLE(Get) {
    return request(self, "GET", false, in);
}

HANDLE(Delete) {
    return request(self, "DELETE", false, in);
}

HANDLE(Head) {
    return request(self, "HEAD", false, in);
}

HANDLE(Options) {
    return request(self, "OPTIONS", false, in);
}

static void open_client(CodeRtInstance *instance) {
    ((Self *)instance->state)->instance = instance;
}

static void close_client(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (!self->handle) return;
    sigset_t before = code_rt_hold_write_signals(); /* closing a TLS connection writes to it */
    if (self->pool) code_rt_pool_free(self->pool);
    curl_easy_cleanup(self->handle);
    curl_global_cleanup();
    code_rt_release_write_signals(&before);
}

DEFINE_MODULE(.state_size = sizeof(Self), .open = open_client, .close = close_client);
