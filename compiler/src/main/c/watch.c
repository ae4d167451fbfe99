/* `--watch`. Each round is the ordinary command in a process of its own, for which the compiler
 * lists what it looked at. Those facts are then polled, which works on every file system and with
 * every way in which editors save. */
#include "launcher.h"

enum {
    POLL_MILLISECONDS = 50,
    /* For an editor to finish saving. */
    SETTLE_MILLISECONDS = 30,
    /* For a program to end when it is asked to. */
    GRACE_MILLISECONDS = 2000,
};

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The signal that has ended the watch. */
static volatile sig_atomic_t ending;

typedef struct {
    /* Zero once it has ended. */
    pid_t process;
    int status;
} Round;

static void note_ending(int number) {
    ending = number;
}

/* A signal that the caller ignores, as `nohup` does, stays ignored. */
static void handle_endings(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof ending_signals / sizeof *ending_signals; i++) {
        struct sigaction before;
        sigaction(ending_signals[i], NULL, &before);
        if (before.sa_handler == SIG_IGN) continue;
        sigaction(ending_signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

static bool has_ended(Round *round) {
    int status;
    if (round->process && waitpid(round->process, &status, WNOHANG) > 0) {
        *round = (Round){.status = shell_status(status)};
    }
    return round->process == 0;
}

static void stop(Round *round, int signal_number) {
    if (has_ended(round)) return;
    kill(round->process, signal_number);
    for (int waited = 0; waited < GRACE_MILLISECONDS; waited += 5) {
        if (has_ended(round)) return;
        sleep_for(5);
    }
    kill(round->process, SIGKILL);
    wait_for(round->process);
}

/* Returns once the compiler has written the whole list, or has ended without one. */
static void await_facts(Round *round, const Command *command, const char *path, Text *facts) {
    while (!ending) {
        bool ended = has_ended(round);
        facts->length = 0;
        read_file(path, facts);
        bool whole = facts->length > 1 && facts->bytes[facts->length - 1] == '.' &&
                     facts->bytes[facts->length - 2] == '\0';
        if (ended || (whole && command->runs)) return;
        sleep_for(POLL_MILLISECONDS / 5);
    }
}

static void await_change(Round *round, Text facts) {
    for (bool announced = false; !ending && facts_hold(facts); sleep_for(POLL_MILLISECONDS)) {
        if (announced || !has_ended(round)) continue;
        fprintf(stderr, "[ended with status %d; waiting for a change]\n", round->status);
        announced = true;
    }
}

void watch(const Places *places, Command *command, int (*perform)(const Places *, Command *)) {
    char *path;
    int list = memory_file(&path);
    add(&command->settings, format("watch=%s", path));
    handle_endings(note_ending);
    for (Text facts = {0}; !ending; sleep_for(SETTLE_MILLISECONDS)) {
        if (ftruncate(list, 0) != 0) fail("cannot watch: %s", strerror(errno));
        Round round = {.process = fork_dependent()};
        if (round.process == 0) {
            handle_endings(SIG_DFL);
            _exit(ending ? 1 : perform(places, command));
        }
        await_facts(&round, command, path, &facts);
        /* With a mistake in the command line, there is nothing to wait for. */
        if (!ending && facts.length == 0) _exit(round.status);
        await_change(&round, facts);
        stop(&round, ending ? ending : SIGTERM);
        if (!ending) fputs("[an input has changed]\n", stderr);
    }
    handle_endings(SIG_DFL);
    raise(ending);
    _exit(1);
}
