/* The status, body and headers of a response. */
#include "response.h"

#include "../framework/fields.h"
#include "../support/ascii.h"
#include "../support/http.h"
#include "../support/pushes.h"
#include "file_response.h"

#include <errno.h>

typedef struct CodeRtLentBody {
    CodeRtResponder *responder;
    CodeRtValue body;
    struct CodeRtLentBody *next;
} LentBody;

static void give_back(void *state) {
    LentBody *lent = state;
    lent->next = lent->responder->returned;
    while (!atomic_compare_exchange_weak(&lent->responder->returned, &lent->next, lent)) continue;
}

void code_rt_release_sent_bodies(CodeRtResponder *responder) {
    if (!responder->returned) return;
    for (LentBody *lent = atomic_exchange(&responder->returned, NULL), *next; lent; lent = next) {
        next = lent->next;
        code_rt_release(lent->body);
        free(lent);
    }
}

static bool has_no_content(unsigned status) {
    return status == MHD_HTTP_NO_CONTENT || status == MHD_HTTP_RESET_CONTENT ||
           status == MHD_HTTP_NOT_MODIFIED;
}

static CodeRtResponse with_body(CodeRtResponder *responder, unsigned status, CodeRtValue body) {
    enum { LEAST_LENT = 16 * 1024 };
    CodeRtData data;
    code_rt_field_data(&data, body, (CodeRtRule)CODE_RT_RULE_DATA);
    if (data.size > 0 && has_no_content(status)) {
        code_rt_post_notice(responder->instance, CODE_RT_NOTICE_WARN,
                            "left out the body, which status %u does not allow", status);
        data.size = 0;
    }
    if (data.size < LEAST_LENT) return code_rt_response(status, data.data, data.size);

    LentBody *lent = code_rt_realloc(NULL, sizeof *lent);
    *lent = (LentBody){.responder = responder, .body = code_rt_retain(body)};
    struct MHD_Response *content = MHD_create_response_from_buffer_with_free_callback_cls(
        data.size, (void *)data.data, give_back, lent);
    if (!content) code_rt_out_of_memory();
    return (CodeRtResponse){status, content};
}

static bool add_header(CodeRtResponder *responder, struct MHD_Response *response, bool is_valid,
                       const char *name, const char *value) {
    if (is_valid && MHD_add_response_header(response, name, value)) return true;
    code_rt_post_notice(responder->instance, CODE_RT_NOTICE_WARN,
                        "left out the header '%s', whose name or value is not allowed", name);
    return false;
}

static void add_headers(CodeRtResponder *responder, struct MHD_Response *response,
                        const CodeRtReply *reply, const char *usual_type) {
    CodeRtPlainText type;
    code_rt_plain_text(&type, reply->content_type);
    bool typed =
        type.size > 0 && add_header(responder, response,
                                    code_rt_is_header_value((CodeRtBytes){type.data, type.size}),
                                    MHD_HTTP_HEADER_CONTENT_TYPE, type.data);

    const char *flaw = code_rt_headers_flaw(reply->headers);
    if (flaw) code_rt_post_notice(responder->instance, CODE_RT_NOTICE_WARN, "%s", flaw);
    for (CodeRtHeaders headers = {.fields = reply->headers}; code_rt_next_header(&headers);) {
        bool is_type = code_rt_header_is(&headers, "content-type");
        if (is_type && typed) continue;
        if (add_header(responder, response, code_rt_header_is_valid(&headers), headers.name.data,
                       headers.value.data))
            typed |= is_type;
    }
    if (!typed) MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, usual_type);
}

static CodeRtResponse failure(CodeRtResponder *responder, CodeRtValue exception) {
    CodeRtPlainText message;
    code_rt_plain_text(&message, code_rt_get_borrow(exception, "message"));
    code_rt_post_notice(responder->instance, CODE_RT_NOTICE_WARN, "a request failed: %s",
                        message.data);
    return code_rt_response(MHD_HTTP_INTERNAL_SERVER_ERROR, "", 0);
}

/* It fails unless the status is final, or not given. */
static bool read_status(CodeRtValue v, int64_t *status) {
    static const CodeRtRule rule = CODE_RT_RULE_WHOLE(200, 599);
    *status = MHD_HTTP_OK;
    if (v == CODE_RT_ABSENT || v == CODE_RT_NULL || code_rt_field_whole(status, v, rule))
        return true;
    code_rt_refuse_field("status", &rule, v);
    return false;
}

static CodeRtResponse pending_failure(CodeRtResponder *responder) {
    CodeRtValue exception = code_rt_take_pending();
    CodeRtResponse response = failure(responder, exception);
    code_rt_release(exception);
    return response;
}

static CodeRtResponse with_file(CodeRtResponder *responder, unsigned status,
                                const CodeRtReply *reply, const CodeRtRequest *request) {
    CodeRtValue known = code_rt_ticket_path_borrow(&responder->files, reply->file);
    if (known == CODE_RT_ABSENT) {
        code_rt_fail("'_file' is not from this link's ServeFile");
        return pending_failure(responder);
    }
    CodeRtText path;
    code_rt_view_text(&path, known);
    CodeRtResponse response = code_rt_file_response(path.data, status, request);
    if (response.content) {
        add_headers(responder, response.content, reply, CODE_RT_BYTES_TYPE);
        return response;
    }
    if (errno == ENOENT) return code_rt_response(MHD_HTTP_NOT_FOUND, "", 0);
    code_rt_fail("cannot read '%s': %s", path.data, strerror(errno));
    return pending_failure(responder);
}

CodeRtResponse code_rt_response_of(CodeRtResponder *responder, const CodeRtReply *reply,
                                   const CodeRtRequest *request) {
    code_rt_release_sent_bodies(responder);
    int64_t status;
    if (!read_status(reply->status, &status)) return pending_failure(responder);
    if (reply->file != CODE_RT_ABSENT && reply->file != CODE_RT_NULL &&
        !has_no_content((unsigned)status))
        return with_file(responder, (unsigned)status, reply, request);
    const char *type;
    CodeRtValue body = code_rt_body(reply->body, reply->bytes, &type);
    if (body == CODE_RT_FAILED) return pending_failure(responder);
    CodeRtResponse response = with_body(responder, (unsigned)status, body);
    code_rt_release(body);
    add_headers(responder, response.content, reply, type ? type : CODE_RT_PLAIN_TEXT_TYPE);
    return response;
}

CodeRtResponse code_rt_response_to(CodeRtResponder *responder, CodeRtValue answer,
                                   const CodeRtRequest *request) {
    if (!code_rt_is_object(answer)) return code_rt_response(MHD_HTTP_NOT_FOUND, "", 0);
    CodeRtPlainText class_name;
    code_rt_plain_text(&class_name, code_rt_class_borrow(answer));
    if (code_rt_spells(class_name.data, class_name.size, "Later")) return (CodeRtResponse){0};
    if (code_rt_spells(class_name.data, class_name.size, "Exception"))
        return failure(responder, answer);
    CodeRtReply reply = {.status = code_rt_get_borrow(answer, "status"),
                         .body = code_rt_get_borrow(answer, "body"),
                         .bytes = code_rt_get_borrow(answer, "bytes"),
                         .content_type = code_rt_get_borrow(answer, "content_type"),
                         .headers = code_rt_get_borrow(answer, "headers"),
                         .file = code_rt_get_borrow(answer, "_file")};
    return code_rt_response_of(responder, &reply, request);
}
