/* libmicrohttpd could open the socket itself, but would neither resolve a name nor say why it
 * failed. */
#define _GNU_SOURCE
#include "listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static int listen_at(const struct addrinfo *address, uint16_t *port) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) return -1;
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {0};
    /* Reusing the address lets a restarted server bind while its old connections wind down. */
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &bound.any, &(socklen_t){sizeof bound}) == 0) {
        *port = ntohs(address->ai_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
        return listener;
    }
    int error = errno;
    close(listener);
    errno = error;
    return -1;
}

int code_rt_listen(const char *host, uint16_t *port, const char **reason) {
    char service[sizeof "65535"];
    snprintf(service, sizeof service, "%u", *port);
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *addresses;
    int error = getaddrinfo(host, service, &wanted, &addresses);
    if (error) {
        *reason = error == EAI_SYSTEM ? strerror(errno) : gai_strerror(error);
        return -1;
    }
    int listener = -1;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        listener = listen_at(address, port);
        if (listener >= 0) break;
        *reason = strerror(errno);
        /* Taking another address would leave two servers answering to one name. */
        if (errno == EADDRINUSE) break;
    }
    freeaddrinfo(addresses);
    return listener;
}
