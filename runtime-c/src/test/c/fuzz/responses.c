/* A libFuzzer target: what a server sends is refused, or gives a final status and headers whose
 * text is UTF-8. The server is a local socket of this process. */
#include "modules/http_client/transfer.h"
#include "modules/support/http.h"
#include "target.h"

#include <sys/un.h>
#include <unistd.h>

static struct {
    struct sockaddr_un address;
    int listener, connection;
} server;

/* The kernel names a socket that is bound with no name. */
static void start_server(void) {
    struct sockaddr *address = (struct sockaddr *)&server.address;
    address->sa_family = AF_UNIX;
    server.listener = socket(AF_UNIX, SOCK_STREAM, 0);
    assert(bind(server.listener, address, sizeof address->sa_family) == 0);
    assert(listen(server.listener, 1) == 0);
    assert(getsockname(server.listener, address, &(socklen_t){sizeof server.address}) == 0);
}

static int on_connected(void *state, char *remote, char *local, int remote_port, int local_port) {
    (void)remote, (void)local, (void)remote_port, (void)local_port;
    const CodeRtBytes *response = state;
    server.connection = accept(server.listener, NULL, NULL);
    assert(write(server.connection, response->data, response->size) == (ssize_t)response->size);
    shutdown(server.connection, SHUT_WR);
    return CURL_PREREQFUNC_OK;
}

static void try_input(const char *bytes, size_t size) {
    static const char url[] = "http://localhost/";
    if (!server.listener) start_server();
    CURL *handle = curl_easy_init();
    CodeRtBytes response = {bytes, size};
    CodeRtTransfer transfer = {
        .method = "GET", .wants_text = true, .most_bytes = 100, .milliseconds = 1e5};
    code_rt_transfer_aim(&transfer, (CodeRtBytes){url, strlen(url)});
    code_rt_transfer_prepare(&transfer, handle);
    curl_easy_setopt(handle, CURLOPT_PROXY, "");
    curl_easy_setopt(handle, CURLOPT_ABSTRACT_UNIX_SOCKET, server.address.sun_path + 1);
    curl_easy_setopt(handle, CURLOPT_PREREQFUNCTION, on_connected);
    curl_easy_setopt(handle, CURLOPT_PREREQDATA, &response);
    code_rt_transfer_redirects(&transfer, curl_easy_perform(handle)); /* none is followed */
    assert(close(server.connection) == 0);
    server.connection = -1;
    assert(transfer.failed ? transfer.status == 0
                           : transfer.status >= 200 && transfer.status <= 999);
    check_text_take(code_rt_headers_object(&transfer.received_headers, &(bool){true}));
    code_rt_transfer_discard(&transfer);
    curl_easy_cleanup(handle);
}
