/* A module that causes signals in its own process. */
#include "code_module.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static void write_to_closed(CodeValue *out, const CodeValue *particle) {
    (void)particle;
    int ends[2];
    code_bool(out, !socketpair(AF_UNIX, SOCK_STREAM, 0, ends) && !close(ends[0]) &&
                       write(ends[1], "x", 1) < 0 && errno == EPIPE);
}

/* By processor time, so that on a busy machine too the program has reached its loop. */
static void terminate_soon(CodeValue *out, const CodeValue *particle) {
    (void)out, (void)particle;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    timer_t timer;
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) ||
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 50000000}, NULL))
        code_runtime_error("no timer");
}

static void hang_up(CodeValue *out, const CodeValue *particle) {
    (void)out, (void)particle;
    raise(SIGHUP);
}

CODE_MODULE({"WriteToClosed", write_to_closed}, {"TerminateSoon", terminate_soon},
            {"HangUp", hang_up})
