/* The `http_client` module: from a particle to a transfer, and from its outcome to an answer. */
#define _GNU_SOURCE
#define CODE_RT_MODULE http_client
#define CODE_RT_CONTRACT "../http_client/http_client.def"
#include "../framework/contract.h"

#include "../../link/warning.h"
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
    size_t unanswered; /* of those sent with `later` */
    bool mended, warned_of_headers;
};

typedef struct Later {
    CodeRtMessage message;
    CodeRtJob job;
    Self *client;
    CodeRtBuffer body;
    int64_t id;
    bool with_headers;
} Later;

static void add_headers(CodeRtTransfer *transfer, const PostFields *in, const char *usual_type) {
    CodeRtPlainText type;
    code_rt_plain_text(&type, transfer->has_body ? in->content_type : CODE_RT_NULL);
    bool typed = type.size > 0;
    if (!code_rt_is_header_value((CodeRtBytes){type.data, type.size}))
        code_rt_transfer_fail(transfer, "the content type holds a control character");
    if (typed) code_rt_transfer_add_header(transfer, "Content-Type", type.data);

    for (CodeRtHeaders headers = {.fields = in->headers}; code_rt_next_header(&headers);) {
        bool is_type = code_rt_header_is(&headers, "content-type");
        if (!code_rt_header_is_valid(&headers))
            code_rt_transfer_fail(transfer,
                                  "the header '%.100s' has a name or a value that is not allowed",
                                  headers.name.data);
        if (!(is_type && typed))
            code_rt_transfer_add_header(transfer, headers.name.data, headers.value.data);
        typed |= is_type;
    }
    if (!transfer->has_body) return;
    if (!typed) code_rt_transfer_add_header(transfer, "Content-Type", usual_type);
    /* An empty value stops libcurl from asking leave to send a large body, and waiting for it. */
    code_rt_transfer_add_header(transfer, "Expect", "");
}

/* Returns the body, as code_rt_body does, or an empty one if the transfer has failed for it. */
static CodeRtValue choose_body(CodeRtTransfer *transfer, const PostFields *in, const char **type) {
    *type = NULL;
    CodeRtValue body =
        transfer->has_body ? code_rt_body(in->body, in->bytes, type) : code_rt_string("", 0);
    if (body != CODE_RT_FAILED) return body;
    CodeRtValue exception = code_rt_take_pending();
    CodeRtPlainText message;
    code_rt_plain_text(&message, code_rt_get_borrow(exception, "message"));
    code_rt_transfer_fail(transfer, "%s", message.data);
    code_rt_release(exception);
    return code_rt_string("", 0);
}

/* The transfer borrows from *body, whose value the caller releases. */
static void describe_request(CodeRtTransfer *transfer, const PostFields *in, CodeRtData *body) {
    transfer->wants_text = !in->as_bytes;
    transfer->most_bytes = (size_t)fmin(in->max_body_bytes, CODE_RT_MAX_STRING);
    transfer->milliseconds = in->timeout_seconds * 1000;
    if (in->has_network_policy)
        code_rt_transfer_fail(transfer, "network policies are not supported");
    CodeRtPlainText url;
    code_rt_plain_text(&url, in->url);
    code_rt_transfer_aim(transfer, (CodeRtBytes){url.data, url.size});
    const char *type;
    code_rt_field_data(body, choose_body(transfer, in, &type), (CodeRtRule)CODE_RT_RULE_DATA);
    transfer->body = (CodeRtBytes){body->data, body->size};
    add_headers(transfer, in, type ? type : CODE_RT_BYTES_TYPE);
}

static void post_diagnostic(CodeRtInstance *instance, CodeRtTransfer *transfer) {
    if (!transfer->failed && !code_rt_handles(instance, "Log", NULL)) return;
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

static const CodeRtValue bytes_response_keys[] = {CODE_RT_WORD("ok"), CODE_RT_WORD("status"),
                                                  CODE_RT_WORD("bytes")};
static const CodeRtRecordType bytes_response = {CODE_RT_WORD("HttpResponse"), bytes_response_keys,
                                                3};

static CodeRtValue response_of(Self *self, CodeRtTransfer *transfer, bool with_headers) {
    CodeRtValue status = code_rt_number((double)transfer->status), response;
    if (transfer->failed) {
        response = MAKE(HttpResponse, CODE_RT_FALSE, status,
                        code_rt_buffer_finish_lossy(&transfer->received));
    } else if (transfer->wants_text) {
        response =
            MAKE(HttpResponse, CODE_RT_TRUE, status, code_rt_buffer_finish(&transfer->received));
    } else {
        CodeRtValue parts[] = {CODE_RT_TRUE, status,
                               code_rt_buffer_finish_bytes(&transfer->received)};
        response = code_rt_record_take(&bytes_response, parts);
    }
    if (!with_headers) return response;
    return code_rt_with_last_field_take(
        response, "headers", code_rt_headers_object(&transfer->received_headers, &self->mended));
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
    CodeRtValue response = response_of(self, transfer, with_headers);
    code_rt_transfer_discard(transfer);
    return response;
}

static CodeRtValue later_particle(CodeRtMessage *message) {
    Later *later = (Later *)message;
    later->client->unanswered--;
    code_rt_pool_collected(later->client->pool, &later->job);
    CodeRtValue response = response_of(later->client, &later->job.transfer, later->with_headers);
    return code_rt_with_last_field_take(response, "_request_id", code_rt_number((double)later->id));
}

static void finish_later(CodeRtMessage *message, CodeRtValue answer) {
    (void)answer;
    code_rt_transfer_discard(&((Later *)message)->job.transfer);
    free(message);
}

static void post_outcome(CodeRtJob *job) {
    Later *later = (Later *)(void *)((char *)job - offsetof(Later, job));
    code_rt_buffer_discard(&later->body);
    post_diagnostic(later->client->instance, &job->transfer);
    code_rt_post(later->client->instance, &later->message);
}

static bool make_room(Self *self) {
    if (!self->pool && !(self->pool = code_rt_pool_start())) {
        code_rt_fail("cannot start a thread");
    } else if (!code_rt_pool_make_room(self->pool)) {
        code_rt_fail("too many requests and responses are waiting; no response is delivered until "
                     "this handler returns");
    } else {
        return true;
    }
    return false;
}

static CodeRtValue request_later(Self *self, CodeRtTransfer *transfer, bool with_headers) {
    if (!make_room(self)) {
        code_rt_transfer_discard(transfer);
        return CODE_RT_FAILED;
    }
    Later *later = code_rt_realloc(NULL, sizeof *later);
    *later = (Later){.message = {.particle = later_particle, .finish = finish_later},
                     .job = {.transfer = *transfer, .done = post_outcome},
                     .client = self,
                     .id = ++self->last_id,
                     .with_headers = with_headers};
    if (transfer->has_body)
        code_rt_buffer_append(&later->body, transfer->body.data, transfer->body.size);
    later->job.transfer.body.data = later->body.data;
    self->unanswered++;
    code_rt_pool_add(self->pool, &later->job);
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
    if (!start_library(self)) return code_rt_fail("libcurl did not start");
    const char *flaw = code_rt_headers_flaw(in->headers);
    if (flaw && !self->warned_of_headers) {
        code_rt_warn("http_client: %s", flaw);
        self->warned_of_headers = true;
    }
    CodeRtTransfer transfer = {.method = method, .has_body = has_body};
    CodeRtData body;
    describe_request(&transfer, in, &body);
    CodeRtValue answer =
        (in->later ? request_later : request_now)(self, &transfer, in->with_headers);
    code_rt_release(body.value);
    return answer;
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
    return request(self, "DELETE", in->body != CODE_RT_NULL || in->bytes != CODE_RT_NULL, in);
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

static bool awaits_responses(CodeRtInstance *instance) {
    return ((Self *)instance->state)->unanswered > 0;
}

static void report_unanswered(CodeRtInstance *instance) {
    Self *self = instance->state;
    if (self->unanswered > 0)
        code_rt_warn("gave up %zu unanswered `later` request(s), which may not have been sent",
                     self->unanswered);
}

static void close_client(CodeRtInstance *instance) {
    Self *self = instance->state;
    report_unanswered(instance);
    if (!self->handle) return;
    sigset_t before = code_rt_hold_write_signals(); /* closing a TLS connection writes to it */
    if (self->pool) code_rt_pool_free(self->pool);
    curl_easy_cleanup(self->handle);
    curl_global_cleanup();
    code_rt_release_write_signals(&before);
}

static void inherit_ids(CodeRtInstance *instance, const void *parent_state) {
    ((Self *)instance->state)->last_id = ((const Self *)parent_state)->last_id;
}

DEFINE_MODULE(.inherit = inherit_ids, .state_size = sizeof(Self), .open = open_client,
              .close = close_client, .serving = awaits_responses, .cut_short = report_unanswered);
