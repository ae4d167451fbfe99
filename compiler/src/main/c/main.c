/* Chooses the cheapest way to do a command: from its manifest, by the server, or in a new JVM. */
#include "launcher.h"

/* What the program of `code run` inherits for SIGCHLD. */
static void (*callers_child_handler)(int);

/* Otherwise the next file to be opened would be taken for a standard stream. */
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY | O_CLOEXEC);
    }
}

/* Has the compiler do the command. Without `captured`, this process may become its JVM. */
static int compile(const Places *places, Command *command, Text *captured) {
    Words *settings = &command->settings;
    add(settings, format("cache=%s", places->cache));
    add(settings, format("terminal.out=%s", isatty(STDOUT_FILENO) ? "true" : "false"));
    add(settings, format("terminal.err=%s", isatty(STDERR_FILENO) ? "true" : "false"));
    Jvm jvm = find_jvm(places);
    Server server;
    if (can_be_served(command) && reach_server(places, &jvm, &server)) {
        int status = ask_server(places, &server, command, captured);
        if (status >= 0) return status;
    }
    if (getenv("LC_ALL")) add(settings, format("locale=%s", variable("LC_ALL")));
    Words command_line = jvm_command(places, &jvm, command, *settings);
    if (!captured) become_jvm(command_line);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) fail("cannot make a pipe: %s", strerror(errno));
    pid_t child = fork_dependent();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        become_jvm(command_line);
    }
    close(ends[1]);
    read_all(ends[0], captured);
    close(ends[0]);
    return wait_for(child);
}

static _Noreturn void become_program(char *program, bool is_kept, Words arguments) {
    Words words = {0};
    add(&words, program);
    add_all(&words, arguments);
    signal(SIGCHLD, callers_child_handler);
    if (is_kept) {
        execv(program, words.items);
    } else {
        /* Nobody will be left to delete it and its directory, so that is done before it runs. */
        int file = open(program, O_RDONLY | O_CLOEXEC);
        unlink(program);
        rmdir(format("%.*s", (int)(strrchr(program, '/') - program), program));
        fexecve(file, words.items, environ);
    }
    fail("cannot run '%s': %s", program, strerror(errno));
}

static int perform(const Places *places, Command *command) {
    if ((command->runs || command->builds) && places->directory && uses_cache(places)) {
        char *request = request_name(places, command);
        add(&command->settings, format("request=%s", request));
        char *requests = format("%s/requests", places->cache);
        char *entry = format("%s/%s", requests, request);
        if (!command->watches && is_own(places->cache) && is_own(requests) && is_own(entry) &&
            repeat_build(entry)) {
            if (command->builds) return 0;
            become_program(format("%s/program", entry), true, command->passed_on);
        }
    }
    if (!command->runs) return compile(places, command, NULL);

    /* RunCommand.java says where the executable is, after whatever else the JVM has printed. */
    Text output = {0};
    int status = compile(places, command, &output);
    if (status != 0) return status;
    char *mark = output.bytes ? memrchr(output.bytes, '\0', output.length) : NULL;
    write_all(STDOUT_FILENO, output.bytes, mark ? (size_t)(mark - output.bytes) : output.length);
    if (!mark) return 0;
    become_program(mark + 2, mark[1] == 'k', command->passed_on);
}

static bool is_command(const Command *command, const char *text) {
    Words words = split(text, " ");
    bool same = words.count == command->words.count;
    for (size_t i = 0; same && i < words.count; i++) {
        same = equal(words.items[i], command->words.items[i]);
    }
    return same;
}

int main(int count, char **arguments) {
    reserve_standard_streams();
    /* If that is ignored, no child's status can be had. */
    callers_child_handler = signal(SIGCHLD, SIG_DFL);
    Places places = find_places();
    Command command = read_command(arguments + (count > 0));
    if (is_command(&command, "server") || is_command(&command, "server status")) {
        return show_servers(&places);
    }
    if (is_command(&command, "server stop")) return stop_servers(&places);
    /* For `make` and `make install`. */
    if (is_command(&command, "--archive-classes")) {
        Jvm jvm = find_jvm(&places);
        return !archive_classes(&places, &jvm);
    }
    if (command.watches) watch(&places, &command, perform);
    return perform(&places, &command);
}
