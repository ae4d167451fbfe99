/* The state is static because a terminal's modes and signals belong to the whole process. Giving
 * the terminal back uses only calls that a signal handler may make.
 *
 * Text that goes to standard error during a session would spoil the frame, and vanish with it. So
 * it is held in an anonymous file and shown afterwards, the report of a fatal error included. */
#define _GNU_SOURCE
#include "session.h"

#include "../../platform/platform.h"
#include "../support/terminals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <termios.h>
#include <unistd.h>

#define CSI CODE_RT_CSI

/* The alternate screen, no cursor, both protocols for modified keys, a bar cursor, no wrapping. */
static const char entering[] =
    CSI "?1049h" CSI "?25l" CSI ">4;2m" CSI ">1u" CSI "6 q" CSI "2J" CSI "?7l";
static const char leaving[] =
    CSI "?7h" CSI "<u" CSI ">4m" CSI "0 q" CSI "0m" CSI "?25h" CSI "?1049l";
static const char mouse_on[] = CSI "?1002h" CSI "?1006h", mouse_off[] = CSI "?1006l" CSI "?1002l";

/* All that end a process unless it handles them, and can be caught. */
static const int ending_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                                     SIGBUS,  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
                                     SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGPROF, SIGVTALRM,
                                     SIGIO,   SIGPWR,  SIGSYS};

enum { ENDING_SIGNALS = sizeof ending_signals / sizeof *ending_signals };

static struct {
    atomic_bool active;
    pid_t owner; /* A child that a native module forks must leave the terminal alone. */
    bool with_mouse;
    struct termios settings;
    int real_errors, held_errors; /* -1 unless standard error is being held */
    atomic_int resizes;
    struct sigaction before[NSIG];
} session;

static void write_fully(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

static void say(const char *text) {
    write_fully(STDOUT_FILENO, text, strlen(text));
}

static void hold_errors(void) {
    session.real_errors = isatty(STDERR_FILENO) ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3) : -1;
    session.held_errors = session.real_errors < 0 ? -1 : code_rt_anonymous_file("stderr");
    if (session.held_errors >= 0) dup2(session.held_errors, STDERR_FILENO);
}

static void show_errors(void) {
    if (session.held_errors >= 0) {
        dup2(session.real_errors, STDERR_FILENO);
        char bytes[1024];
        lseek(session.held_errors, 0, SEEK_SET);
        for (ssize_t size; (size = read(session.held_errors, bytes, sizeof bytes)) > 0;)
            write_fully(STDERR_FILENO, bytes, (size_t)size);
        close(session.held_errors);
    }
    if (session.real_errors >= 0) close(session.real_errors);
}

/* A signal must not end the process while this is half done, so they all wait. */
__attribute__((destructor)) static void restore_terminal(void) {
    if (!session.active || session.owner != getpid()) return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (atomic_exchange(&session.active, false)) {
        if (session.with_mouse) say(mouse_off);
        say(leaving);
        tcsetattr(STDIN_FILENO, TCSANOW, &session.settings);
        show_errors();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* Hands the signal on to what it would have met. A fault comes again by itself. */
static void on_ending_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    restore_terminal();
    sigaction(number, &session.before[number], NULL);
    bool is_fault = number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL;
    if (!is_fault || info->si_code <= 0) raise(number);
}

static void on_resize(int number, siginfo_t *info, void *context) {
    (void)number, (void)info, (void)context;
    int error = errno;
    eventfd_write(session.resizes, 1);
    errno = error;
}

typedef void Handler(int number, siginfo_t *info, void *context);

static void catch_signal(int number, Handler *handler) {
    struct sigaction action = {.sa_sigaction = handler,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigaction(number, &action, &session.before[number]);
}

/* If the program has claimed the signal since, that stands. */
static void release_signal(int number, Handler *handler) {
    struct sigaction now;
    if (sigaction(number, NULL, &now) == 0 && now.sa_sigaction == handler)
        sigaction(number, &session.before[number], NULL);
}

/* A handler that ends the process raises its signal again, for which it asks for SA_NODEFER; an
 * executable's own do, and so do a sanitizer's. Any other handler means that the program goes on.
 * So does an executable's for SIGPIPE, unless the terminal itself has gone. */
static bool would_end_process(int number) {
    struct sigaction now;
    sigaction(number, NULL, &now);
    if (now.sa_handler == SIG_DFL) return true;
    return now.sa_handler != SIG_IGN && now.sa_flags & SA_NODEFER && number != SIGPIPE;
}

#ifdef CODE_RT_CHECKING
/* A sanitizer ends the process with neither a signal nor the destructors. */
__attribute__((weak, visibility("default"))) void __sanitizer_set_death_callback(void (*)(void));
#endif

static void catch_signals(void) {
    catch_signal(SIGWINCH, on_resize);
    for (size_t i = 0; i < ENDING_SIGNALS; i++)
        if (would_end_process(ending_signals[i])) catch_signal(ending_signals[i], on_ending_signal);
#ifdef CODE_RT_CHECKING
    if (__sanitizer_set_death_callback) __sanitizer_set_death_callback(restore_terminal);
#endif
}

static void release_signals(void) {
    release_signal(SIGWINCH, on_resize);
    for (size_t i = 0; i < ENDING_SIGNALS; i++) release_signal(ending_signals[i], on_ending_signal);
#ifdef CODE_RT_CHECKING
    if (__sanitizer_set_death_callback) __sanitizer_set_death_callback(NULL);
#endif
}

CodeRtGridSize code_rt_terminal_size(void) {
    static const int streams[] = {STDOUT_FILENO, STDIN_FILENO, STDERR_FILENO};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        struct winsize size;
        if (ioctl(streams[i], TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
            return (CodeRtGridSize){size.ws_col, size.ws_row};
    }
    return (CodeRtGridSize){0, 0};
}

static bool refuse(const char *reason) {
    code_rt_fail("%s", reason);
    return false;
}

bool code_rt_session_begin(bool with_mouse) {
    if (session.active) return refuse("the terminal has already been started");
    if (tcgetattr(STDIN_FILENO, &session.settings) != 0)
        return refuse("standard input is not a terminal");
    if (!isatty(STDOUT_FILENO)) return refuse("standard output is not a terminal");
    if (code_rt_terminal_size().cols == 0) return refuse("the terminal's size is not known");
    session.resizes = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (session.resizes < 0) return refuse(strerror(errno));

    code_rt_output_flush();
    session.owner = getpid();
    session.with_mouse = with_mouse;
    hold_errors();
    session.active = true;
    catch_signals();
    struct termios raw = session.settings;
    cfmakeraw(&raw);
    if (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0) {
        int error = errno;
        code_rt_session_end();
        return refuse(strerror(error));
    }
    say(entering);
    if (with_mouse) say(mouse_on);
    return true;
}

void code_rt_session_end(void) {
    restore_terminal();
    release_signals();
    close(atomic_exchange(&session.resizes, -1));
}

int code_rt_session_resizes(void) {
    return session.resizes;
}
