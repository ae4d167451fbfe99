/* Has whoever listens on `socket` do a command, and then prints the status. */
#include "server.c"

int main(void) {
    Server server;
    if (!connect_to("socket", &server)) fail("cannot connect: %s", strerror(errno));
    /* The listener is the test, which is not to be ended as a wedged server is. */
    server.process = 0;
    Command command = read_command((char *[]){"check", NULL});
    printf("status %d\n", ask_server(&(Places){.directory = "."}, &server, &command, NULL));
    fflush(stdout);
    /* The launcher frees nothing, so leaks are not looked for. */
    _exit(0);
}
