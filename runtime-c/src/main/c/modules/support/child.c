/* Children start through posix_spawn, which is safe beside other threads and costs the same however
 * large the program has grown. */
#define _GNU_SOURCE
#include "child.h"

#include "../../platform/spawn.h"
#include "../framework/fields.h"
#include "system.h"
#include "descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

/* A child's standard streams. With neither member, it shares the program's. */
typedef struct Streams {
    const int *descriptors;
    const char *terminal;
} Streams;

/* An argument list or an environment in the making: strings end to end, each with its NUL. */
typedef struct Strings {
    CodeRtBuffer bytes;
    size_t count;
} Strings;

static void add_string(Strings *strings, const char *text) {
    code_rt_buffer_append(&strings->bytes, text, strlen(text) + 1);
    strings->count++;
}

/* The caller frees the list, which ends in NULL. */
static char **list_strings(const Strings *strings) {
    char **list = code_rt_calloc(strings->count + 1, sizeof *list);
    char *next = strings->bytes.data;
    for (size_t i = 0; i < strings->count; i++, next += strlen(next) + 1) list[i] = next;
    return list;
}

static bool read_c_string(CodeRtText *text, CodeRtValue v) {
    static const CodeRtRule rule = CODE_RT_RULE_PATH;
    return code_rt_field_text(text, v, rule);
}

static bool collect_arguments(const CodeRtCommand *command, Strings *arguments) {
    add_string(arguments, command->name);
    for (uint32_t i = 0; command->arguments && i < command->arguments->length; i++) {
        CodeRtText argument;
        if (!read_c_string(&argument, code_rt_element_borrow(command->arguments, i))) {
            code_rt_fail("element %u of 'args' must be a string without U+0000", i);
            return false;
        }
        add_string(arguments, argument.data);
    }
    return true;
}

static bool is_overridden(const char *assignment, const CodeRtObject *variables) {
    size_t size = strcspn(assignment, "=");
    if (!variables || !code_rt_is_utf8(assignment, size)) return false;
    CodeRtValue name = code_rt_string(assignment, size);
    bool found = code_rt_find(variables->shape, name) >= 0;
    code_rt_release(name);
    return found;
}

static bool collect_environment(CodeRtObject *variables, Strings *environment) {
    for (uint32_t i = 0; variables && i < variables->shape->size; i++) {
        CodeRtText name, value;
        if (!read_c_string(&name, variables->shape->keys[i]) || name.size == 0 ||
            strchr(name.data, '=')) {
            code_rt_fail("a name in 'env' is empty, or holds '=' or U+0000");
            return false;
        }
        if (!read_c_string(&value, code_rt_slots(variables)[i])) {
            code_rt_fail("'%s' in 'env' must be a string without U+0000", name.data);
            return false;
        }
        if (code_rt_find(variables->shape, name.value) != i) continue; /* a repeated key */
        code_rt_buffer_printf(&environment->bytes, "%s=", name.data);
        add_string(environment, value.data);
    }
    for (char **inherited = environ; inherited && *inherited; inherited++)
        if (!is_overridden(*inherited, variables)) add_string(environment, *inherited);
    return true;
}

/* posix_spawnp would search the program's PATH from the program's directory, not the child's. */
static int find_executable(const char *name, char *const *environment, int directory,
                           char path[PATH_MAX]) {
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX ? 0 : ENAMETOOLONG;
    while (*environment && strncmp(*environment, "PATH=", 5) != 0) environment++;
    int error = ENOENT;
    for (const char *entry = *environment ? *environment + 5 : "/bin:/usr/bin";; entry++) {
        int size = (int)strcspn(entry, ":");
        struct stat status;
        if (snprintf(path, PATH_MAX, "%.*s%s%s", size, entry, size ? "/" : "", name) < PATH_MAX &&
            fstatat(directory, path, &status, 0) == 0 && S_ISREG(status.st_mode)) {
            if (faccessat(directory, path, X_OK, 0) == 0) return 0;
            error = EACCES;
        }
        entry += size;
        if (!*entry) return error;
    }
}

/* The leader of a new session gains the first terminal that it opens. It returns 0 or an errno. */
static int add_streams(posix_spawn_file_actions_t *actions, Streams streams) {
    int error = 0;
    for (int i = 0; i < STREAMS && !error; i++) {
        if (streams.descriptors)
            error = posix_spawn_file_actions_adddup2(actions, streams.descriptors[i], i);
        if (streams.terminal)
            error = posix_spawn_file_actions_addopen(actions, i, streams.terminal, O_RDWR, 0);
    }
    return error;
}

/* It returns 0 or an errno. */
static int spawn(const char *path, char *const *arguments, char *const *environment, int directory,
                 Streams streams, pid_t *pid) {
    int error = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (directory != AT_FDCWD) error = posix_spawn_file_actions_addfchdir_np(&actions, directory);
    if (!error) error = add_streams(&actions, streams);
    if (!error) error = code_rt_close_own_descriptors(&actions);

    /* A host may block signals, or ignore these for its own sake; a command expects neither. */
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    short flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    if (streams.terminal) flags |= POSIX_SPAWN_SETSID;
    if (!error) error = posix_spawnattr_setflags(&attributes, flags);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    sigaddset(&signals, SIGCHLD);
    if (streams.terminal) sigfillset(&signals); /* Its ctrl+c must work even under nohup. */
    posix_spawnattr_setsigdefault(&attributes, &signals);

    if (!error) error = posix_spawn(pid, path, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool open_directory(CodeRtBytes path, int *directory) {
    if (path.size == 0) return true;
    if (strlen(path.data) != path.size) {
        code_rt_fail("'cwd' must be a string without U+0000");
        return false;
    }
    *directory = open(path.data, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (*directory < 0) code_rt_fail("cannot enter '%s': %s", path.data, strerror(errno));
    return *directory >= 0;
}

/* The system says only that a script is missing or of no known format, when its first line is at
 * fault. It returns NULL if the file does not explain the error. */
static const char *flaw_of_script(int directory, const char *path, int error) {
    if (error != ENOENT && error != ENOEXEC) return NULL;
    int file = openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return NULL;
    char head[256] = "";
    ssize_t size = read(file, head, sizeof head - 1);
    close(file);
    if (size <= 0) return NULL;
    if (code_rt_utf8_mark(head, (size_t)size)) return "it starts with a byte-order mark, not '#!'";
    if (code_rt_is_utf16(head, (size_t)size)) return "it is UTF-16 text; save it as UTF-8";
    if (strncmp(head, "#!", 2) != 0)
        return error == ENOEXEC ? "it is no program for this machine, and has no '#!' line" : NULL;
    if (head[strcspn(head, "\r\n")] == '\r') return "its '#!' line ends in CR; save it with LF";
    return error == ENOENT ? "the interpreter in its '#!' line does not exist" : NULL;
}

static bool refuse_start(const CodeRtCommand *command, int error, const char *flaw) {
    code_rt_fail("cannot start '%s': %s", command->name, flaw ? flaw : strerror(error));
    return false;
}

static bool start_on(const CodeRtCommand *command, Streams streams, CodeRtChild *child) {
    Strings arguments = {0}, environment = {0};
    int directory = AT_FDCWD;
    *child = (CodeRtChild){.code = -1};
    code_rt_output_flush();
    if (collect_arguments(command, &arguments) &&
        collect_environment(command->variables, &environment) &&
        open_directory(command->directory, &directory)) {
        int error = E2BIG;
        const char *flaw = NULL;
        if (!arguments.bytes.too_long && !environment.bytes.too_long) {
            char **argv = list_strings(&arguments), **envp = list_strings(&environment);
            char path[PATH_MAX];
            if (!(error = find_executable(command->name, envp, directory, path))) {
                error = spawn(path, argv, envp, directory, streams, &child->pid);
                flaw = flaw_of_script(directory, path, error);
            }
            free(argv);
            free(envp);
        }
        child->alive = !error || refuse_start(command, error, flaw);
    }
    if (directory >= 0) close(directory);
    code_rt_buffer_discard(&arguments.bytes);
    code_rt_buffer_discard(&environment.bytes);
    return child->alive;
}

bool code_rt_child_start(const CodeRtCommand *command, CodeRtChild *child) {
    return start_on(command, (Streams){0}, child);
}

bool code_rt_child_start_on(const CodeRtCommand *command, const int streams[3],
                            CodeRtChild *child) {
    return start_on(command, (Streams){.descriptors = streams}, child);
}

bool code_rt_child_start_on_terminal(const CodeRtCommand *command, const char *path,
                                     CodeRtChild *child) {
    return start_on(command, (Streams){.terminal = path}, child);
}

static void reap(CodeRtChild *child, int options) {
    while (child->alive) {
        int status;
        pid_t ended = waitpid(child->pid, &status, options);
        if (ended == 0) return;
        if (ended > 0 && WIFEXITED(status)) child->code = WEXITSTATUS(status);
        child->lost = ended < 0 && errno == ECHILD;
        child->alive = ended < 0 && errno == EINTR;
    }
}

bool code_rt_child_check(const CodeRtChild *child) {
    if (child->lost)
        code_rt_fail("the child has ended, but its status is lost: the host ignores SIGCHLD, or "
                     "waits for children that are not its own");
    return !child->lost;
}

void code_rt_child_poll(CodeRtChild *child) {
    reap(child, WNOHANG);
}

void code_rt_child_wait(CodeRtChild *child) {
    code_rt_output_flush();
    reap(child, 0);
}
