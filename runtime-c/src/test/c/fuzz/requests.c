/* A libFuzzer target: what a client sends is refused, or gives headers, cookies, parameters and
 * uploads whose text is UTF-8, and a part of a file. It reaches libmicrohttpd by a socket pair. */
#include "modules/http_server/cookies.h"
#include "modules/http_server/file_response.h"
#include "modules/http_server/form.h"
#include "modules/http_server/head.h"
#include "modules/support/http.h"
#include "target.h"

#include <unistd.h>

static struct Reading {
    CodeRtRequest request;
    const char *target_end;
    bool has_head;
} reading;

static void forget_request(void) {
    code_rt_buffer_discard(&reading.request.line);
    code_rt_buffer_discard(&reading.request.headers);
    code_rt_buffer_discard(&reading.request.body);
    code_rt_buffer_discard(&reading.request.form);
    reading = (struct Reading){0};
}

static void *on_target(void *state, const char *target, struct MHD_Connection *handle) {
    forget_request();
    if (target) reading.target_end = target + strlen(target);
    code_rt_buffer_append(&reading.request.line, target ? target : "",
                          target ? strlen(target) + 1 : 1);
    code_rt_prepare_for_head(handle);
    return state;
}

static CodeRtValue upload_take(const CodeRtValue parts[4]) {
    return code_rt_box_array(code_rt_array_of_take(parts, 4, CODE_RT_LAYOUT_BOXED));
}

static void check_request(CodeRtRequest *request) {
    bool reported = true;
    assert(code_rt_is_utf8(request->line.data, request->line.size));
    check_text_take(code_rt_headers_object(&request->headers, &reported));
    check_text_take(code_rt_cookies_object(&request->headers, &reported));
    MHD_destroy_response(code_rt_file_response(__FILE__, MHD_HTTP_OK, request).content);
    if (code_rt_read_form(request)) return;
    check_text_take(code_rt_params_object(&request->form));
    check_text_take(code_rt_files_array(&request->form, upload_take));
}

static enum MHD_Result on_request(void *state, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *size, void **context) {
    (void)state, (void)path, (void)context;
    CodeRtRequestLine line = {method, reading.target_end, version};
    if (!reading.has_head)
        return reading.has_head = !code_rt_read_head(handle, line, &reading.request);
    if (*size == 0) {
        check_request(&reading.request);
        return MHD_NO;
    }
    code_rt_buffer_append(&reading.request.body, piece, *size);
    *size = 0;
    return MHD_YES;
}

static void try_input(const char *bytes, size_t size) {
    static struct MHD_Daemon *daemon;
    if (!daemon)
        daemon = MHD_start_daemon(MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL, on_request, NULL,
                                  MHD_OPTION_URI_LOG_CALLBACK, on_target, NULL, MHD_OPTION_END);
    int ends[2];
    assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    assert(write(ends[0], bytes, size) == (ssize_t)size && shutdown(ends[0], SHUT_WR) == 0);
    struct sockaddr_in peer = {.sin_family = AF_INET};
    assert(MHD_add_connection(daemon, ends[1], (struct sockaddr *)&peer, sizeof peer));
    do {
        MHD_run(daemon);
    } while (MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections > 0);
    close(ends[0]);
    forget_request();
}
