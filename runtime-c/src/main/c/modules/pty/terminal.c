/* Only the terminal's thread signals and reaps the child, so a signal never reaches another process
 * that has been given the same number. */
#define _GNU_SOURCE
#include "terminal.h"

#include "../../platform/platform.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { GRACE_MILLISECONDS = 500, POLLING_MILLISECONDS = 50, CHUNK = 4096 };

/* A child that asks and never reads gets no more answers once this much input is waiting. */
enum { MOST_UNREAD = 1 << 20 };

typedef struct Service {
    CodeRtTerminal *terminal;
    char output[CHUNK + CODE_RT_LONGEST_SEQUENCE];
    size_t unfinished;
    bool is_deserted; /* no process has the other side open just now */
    bool was_signalled;
    CodeRtMoment kill_at;
} Service;

/* Returns whether there was any. */
static bool read_output(Service *service) {
    CodeRtTerminal *terminal = service->terminal;
    ssize_t size = read(terminal->master, service->output + service->unfinished, CHUNK);
    service->is_deserted = size == 0 || (size < 0 && errno != EAGAIN);
    if (size <= 0) return false;
    size_t total = service->unfinished + (size_t)size;
    pthread_mutex_lock(&terminal->lock);
    size_t waiting = terminal->input.size;
    size_t shown = code_rt_screen_write(&terminal->screen, service->output, total);
    if (waiting - terminal->input_sent > MOST_UNREAD) terminal->input.size = waiting;
    terminal->on_output(terminal);
    pthread_mutex_unlock(&terminal->lock);
    service->unfinished = total - shown;
    memmove(service->output, service->output + shown, service->unfinished);
    return true;
}

/* Returns whether some is left. The lock is held. */
static bool write_input(CodeRtTerminal *terminal) {
    CodeRtBuffer *input = &terminal->input;
    if (input->size == 0) return false;
    ssize_t size = write(terminal->master, input->data + terminal->input_sent,
                         input->size - terminal->input_sent);
    if (size > 0) terminal->input_sent += (size_t)size;
    if (terminal->input_sent < input->size) return true;
    code_rt_buffer_discard(input);
    terminal->input_sent = 0;
    return false;
}

static void hang_up_or_kill(Service *service) {
    if (!service->was_signalled) {
        service->was_signalled = true;
        service->kill_at = code_rt_after(GRACE_MILLISECONDS);
        kill(-service->terminal->pid, SIGHUP);
    } else if (code_rt_now() >= service->kill_at) {
        kill(service->terminal->pid, SIGKILL);
    }
}

/* Some kernels have no descriptor for a child's end, and none says when a deserted terminal has
 * been opened again; so then it looks from time to time. */
static void serve_once(Service *service, int child) {
    CodeRtTerminal *terminal = service->terminal;
    pthread_mutex_lock(&terminal->lock);
    bool has_input = write_input(terminal), is_hung_up = terminal->is_hung_up;
    pthread_mutex_unlock(&terminal->lock);
    if (is_hung_up) hang_up_or_kill(service);
    struct pollfd ready[] = {{terminal->stir, POLLIN, 0},
                             {child, POLLIN, 0},
                             {terminal->master, POLLIN | (has_input ? POLLOUT : 0), 0}};
    bool polls = child < 0 || is_hung_up || service->is_deserted;
    poll(ready, service->is_deserted ? 2 : 3, polls ? POLLING_MILLISECONDS : -1);
    eventfd_t count;
    if (ready[0].revents) eventfd_read(terminal->stir, &count);
    read_output(service);
}

/* ECHILD means that the process ignores SIGCHLD, and the status is lost. */
static bool has_ended(pid_t pid, int *code) {
    int status;
    pid_t ended = waitpid(pid, &status, WNOHANG);
    if (ended > 0) *code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return ended != 0;
}

static void *serve(void *argument) {
    /* More than the kernel holds. What comes after is from a process that the child left behind. */
    enum { LAST_CHUNKS = 256 };
    CodeRtTerminal *terminal = argument;
    Service service = {.terminal = terminal};
    int child = (int)syscall(SYS_pidfd_open, terminal->pid, 0), code = -1;
    while (!has_ended(terminal->pid, &code)) serve_once(&service, child);
    for (int i = 0; i < LAST_CHUNKS && read_output(&service); i++) continue;
    if (child >= 0) close(child);
    pthread_mutex_lock(&terminal->lock);
    close(terminal->master);
    close(terminal->stir);
    terminal->alive = false;
    terminal->code = code;
    pthread_mutex_unlock(&terminal->lock);
    terminal->on_exit(terminal);
    return NULL;
}

static void tell_size(int master, int cols, int rows) {
    ioctl(master, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)cols});
}

/* Returns the master side and stores the other's path, or returns -1. */
static int open_pair(char *path, size_t room) {
    int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    struct termios settings;
    if (master < 0) return -1;
    if (unlockpt(master) != 0 || ptsname_r(master, path, room) != 0 ||
        tcgetattr(master, &settings) != 0) {
        close(master);
        return -1;
    }
    settings.c_iflag |= IUTF8;
    tcsetattr(master, TCSANOW, &settings);
    return master;
}

static void free_parts(CodeRtTerminal *terminal) {
    code_rt_screen_close(&terminal->screen);
    code_rt_buffer_discard(&terminal->input);
    pthread_mutex_destroy(&terminal->lock);
}

static bool start_serving(CodeRtTerminal *terminal, CodeRtChild *child, CodeRtTerminalSize size) {
    terminal->pid = child->pid;
    terminal->alive = true;
    pthread_mutex_init(&terminal->lock, NULL);
    code_rt_screen_open(&terminal->screen, size.cols, size.rows, size.scrollback, &terminal->input);
    int error = code_rt_start_thread(&terminal->thread, serve, terminal);
    if (!error) return true;
    kill(child->pid, SIGKILL);
    code_rt_child_wait(child);
    free_parts(terminal);
    code_rt_fail("cannot start a thread: %s", strerror(error));
    return false;
}

bool code_rt_terminal_open(CodeRtTerminal *terminal, const CodeRtCommand *command,
                           CodeRtTerminalSize size) {
    char path[64];
    terminal->master = open_pair(path, sizeof path);
    terminal->stir = terminal->master < 0 ? -1 : eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (terminal->stir < 0) {
        code_rt_fail("cannot open a terminal: %s", strerror(errno));
    } else {
        CodeRtChild child;
        tell_size(terminal->master, size.cols, size.rows);
        if (code_rt_child_start_on_terminal(command, path, &child) &&
            start_serving(terminal, &child, size))
            return true;
        close(terminal->stir);
    }
    if (terminal->master >= 0) close(terminal->master);
    return false;
}

void code_rt_terminal_send(CodeRtTerminal *terminal) {
    if (write_input(terminal)) eventfd_write(terminal->stir, 1);
}

void code_rt_terminal_resize(CodeRtTerminal *terminal, int cols, int rows) {
    code_rt_screen_resize(&terminal->screen, cols, rows);
    if (terminal->alive) tell_size(terminal->master, cols, rows);
}

void code_rt_terminal_hang_up(CodeRtTerminal *terminal) {
    pthread_mutex_lock(&terminal->lock);
    terminal->is_hung_up = true;
    if (terminal->alive) eventfd_write(terminal->stir, 1);
    pthread_mutex_unlock(&terminal->lock);
}

void code_rt_terminal_close(CodeRtTerminal *terminal) {
    pthread_join(terminal->thread, NULL);
    free_parts(terminal);
}
