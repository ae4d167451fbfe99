/* A host that forks, cancels threads and leaves SIGPIPE alone. Its argument names a scenario, and
 * it is linked with the library. A scenario that hangs is ended by the alarm. */
#define _GNU_SOURCE
#include "code_abi.h"

#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

void code_module_drain(void);
void code_module_release(void);

static char *ask(const char *class_name) {
    char particle[64];
    snprintf(particle, sizeof particle, "{\"_class\": \"%s\"}", class_name);
    return code_module_dispatch_json(particle);
}

static int answers(const char *class_name, const char *text) {
    char *answer = ask(class_name);
    int found = strstr(answer, text) != NULL;
    code_module_free(answer);
    return found;
}

/* Runs the function in a child, and gives the child's wait status. */
static int in_child(void (*function)(void)) {
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        function();
        code_module_release();
        _exit(0);
    }
    int status;
    assert(waitpid(child, &status, 0) == child);
    return status;
}

static void await_fired(const char *count) {
    while (!answers("Fired", count)) {
        usleep(1000);
        code_module_drain();
    }
}

static void use_own_timer(void) {
    assert(answers("Soon", "\"value\":3"));
    await_fired("\"value\":1}");
    usleep(50000);
    code_module_drain();
    assert(answers("Fired", "\"value\":1}"));
}

static void fork_with_delays(void) {
    assert(answers("Late", "\"value\":1") && answers("Soon", "\"value\":2"));
    usleep(50000);
    assert(in_child(use_own_timer) == 0);
    await_fired("\"value\":1}");
}

static void print_random(void) {
    char *answer = ask("Draw");
    dprintf(STDOUT_FILENO, "%s\n", answer);
    code_module_free(answer);
}

static void fork_with_random(void) {
    print_random();
    assert(in_child(print_random) == 0 && in_child(print_random) == 0);
    print_random();
}

static void terminate(void) {
    raise(SIGTERM);
}

static void trap_again(void) {
    assert(answers("Trap", "Done"));
    raise(SIGTERM);
    await_fired("\"value\":1}");
}

static void fork_with_signal(void) {
    assert(answers("Trap", "Done"));
    int status = in_child(terminate);
    assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    raise(SIGTERM);
    usleep(50000); /* so that its push is waiting */
    assert(in_child(trap_again) == 0);
}

static int to_library[2];

static void *read_line(void *unused) {
    assert(answers("Read", "\"line\""));
    pthread_testcancel();
    return unused;
}

/* Returns a thread that has entered the library, and stays there until it is sent a line. */
static pthread_t start_reader(void) {
    int from_library[2];
    char byte;
    assert(pipe(to_library) == 0 && pipe(from_library) == 0);
    dup2(to_library[0], STDIN_FILENO);
    dup2(from_library[1], STDOUT_FILENO);
    pthread_t thread;
    assert(pthread_create(&thread, NULL, read_line, NULL) == 0);
    assert(read(from_library[0], &byte, 1) == 1);
    return thread;
}

static void *finish_reader(pthread_t thread) {
    void *result;
    assert(write(to_library[1], "line\n", 5) == 5 && pthread_join(thread, &result) == 0);
    assert(answers("Fired", "\"value\":0"));
    return result;
}

static void be_refused(void) {
    assert(answers("Fired", "forked while another thread"));
}

static void fork_during_call(void) {
    pthread_t reader = start_reader();
    assert(in_child(be_refused) == 0);
    finish_reader(reader);
}

static void cancel_during_call(void) {
    pthread_t reader = start_reader();
    pthread_cancel(reader);
    assert(finish_reader(reader) == PTHREAD_CANCELED);
}

static void print_to_closed_pipe(void) {
    int ends[2];
    assert(pipe(ends) == 0);
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    assert(answers("Shout", "Done") && answers("Shout", "Done"));
    struct sigaction action;
    sigaction(SIGPIPE, NULL, &action);
    assert(action.sa_handler == SIG_DFL);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"delays", fork_with_delays},   {"random", fork_with_random},
                     {"signal", fork_with_signal},   {"busy", fork_during_call},
                     {"cancel", cancel_during_call}, {"pipe", print_to_closed_pipe}};
    alarm(PATIENCE_SECONDS);
    signal(SIGPIPE, SIG_DFL);
    for (size_t i = 0; argc == 2 && i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[1], scenarios[i].name) != 0) continue;
        scenarios[i].run();
        code_module_release();
        return 0;
    }
    return 2;
}
