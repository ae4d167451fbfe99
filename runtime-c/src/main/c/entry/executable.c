/* An executable: it runs the top level, waits while a module is serving, and ends. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define CODE_FULL_RUNTIME
#define ENTRY_IS_LIBRARY false
#include "../runtime.c"

#include "program.c"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>

static struct {
    pthread_t thread;
    char **arguments;
} process;

static bool entry_is_running_here(void) {
    return pthread_equal(pthread_self(), process.thread);
}

static char *entry_directory(void) {
    return directory_of(realpath("/proc/self/exe", NULL));
}

static void entry_gains_threads(void) {}

char *const *code_rt_arguments(void) {
    return process.arguments;
}

static void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

/* What the program has printed is written out before the signal has its usual effect. */
static void on_ending_signal(int number) {
    if (!entry_is_running_here()) {
        pthread_kill(process.thread, number);
        return;
    }
    /* Unblocked first, so that a second signal ends a flush that is stuck. */
    signal(number, SIG_DFL);
    code_rt_output_flush_in_signal();
    raise(number);
}

/* A program whose reader has gone ends, as any filter does. A write to some other broken pipe or
 * socket just fails. Unlike SIG_IGN, a handler is not handed down to child processes. */
static void on_broken_pipe(int number) {
    int error = errno;
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (entry_is_running_here() && poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP))
        die_of(number);
    errno = error;
}

static void handle_signals(void) {
    static const int ending[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                 SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = on_ending_signal, .sa_flags = SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < sizeof ending / sizeof *ending; i++) {
        struct sigaction before;
        sigaction(ending[i], &action, &before);
        if (before.sa_handler != SIG_DFL) sigaction(ending[i], &before, NULL); /* as under nohup */
    }
    action.sa_handler = on_broken_pipe;
    sigaction(SIGPIPE, &action, NULL);
    signal(SIGCHLD, SIG_DFL); /* while it is ignored, children's exit statuses are thrown away */
}

/* The number of a closed standard stream would go to the next file or socket, and with it what the
 * program prints. Its place is taken by a descriptor that fails in the same way. */
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static void await_pushes(void) {
    for (int32_t row = 0; row < code_rt_linkage.count; row++)
        if (open_row(row) && queue_lend_wait(&open_row(row)->instance)) return;
    queue_wait();
}

/* A module may push and then stop serving, and the handler of that push may start it again; so the
 * program is done only when nothing serves and, after that, nothing is found waiting. */
static void serve(void) {
    for (bool busy = true; busy;) {
        while (links_serving()) {
            code_rt_output_flush();
            await_pushes();
            code_rt_drain();
        }
        busy = queue_has_news();
        code_rt_drain();
        busy = busy || links_serving();
    }
}

int main(int argc, char **argv) {
    process.thread = pthread_self();
    process.arguments = argv + (argc > 0);
    reserve_standard_streams();
    handle_signals();
    program_start();
    serve();
    program_end();
}
