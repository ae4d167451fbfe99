/* As much of the command line as the launcher must understand. The compiler checks all of it. */
#include "launcher.h"

/* The options of `code run` whose value may be the next word, which is then not the path. */
static const char *const run_options_with_value[] = {"--link", "--print-after", "--profile",
                                                     "--skip-pass", NULL};

/* These commands take long, read no standard input, and start processes only through a Spawner. */
static const char *const served_commands[] = {"build", "run", "test", "check", NULL};

/* A profile is made after the program ends, so ProfiledRun.java starts it, in a JVM of its own. */
static void leave_running_to_jvm(Command *command) {
    Words words = {0};
    add(&words, "run");
    for (size_t i = 0; i < command->passed_on.count; i++) {
        add(&words, format("--argument=:%s", command->passed_on.items[i]));
    }
    for (size_t i = 1; i < command->words.count; i++) add(&words, command->words.items[i]);
    command->words = words;
    command->runs = false;
    command->profiles = true;
}

Command read_command(char **arguments) {
    Command command = {0};
    if (!*arguments) return command;
    command.runs = equal(*arguments, "run");
    command.builds = equal(*arguments, "build");
    add(&command.words, *arguments++);
    bool in_options = true, helps = false, profiles = false;
    while (*arguments) {
        const char *word = *arguments++;
        add(&command.words, word);
        bool is_option = in_options && word[0] == '-' && word[1];
        if (!is_option && command.runs) break;
        if (!is_option) continue;
        in_options = !equal(word, "--");
        helps |= equal(word, "-h") || equal(word, "--help");
        profiles |= equal(word, "--profile") || starts_with(word, "--profile=");
        command.watches |= equal(word, "--watch");
        if (command.runs && *arguments && is_among(word, run_options_with_value)) {
            add(&command.words, *arguments++);
        }
    }
    while (*arguments) add(&command.passed_on, *arguments++);
    if (helps) command.runs = command.builds = command.watches = false;
    if (command.runs && profiles) leave_running_to_jvm(&command);
    return command;
}

/* Whether a path may mean a stream of this process, or one that could keep the server waiting. */
static bool is_stream(const char *path) {
    if (starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/")) return true;
    if (starts_with(path, "/proc/")) return true;
    struct stat status;
    return !equal(path, "/dev/null") && stat(path, &status) == 0 && !S_ISREG(status.st_mode) &&
           !S_ISDIR(status.st_mode);
}

bool can_be_served(const Command *command) {
    if (command->profiles || command->words.count == 0 ||
        !is_among(command->words.items[0], served_commands)) {
        return false;
    }
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];
        const char *value = strchr(word, '=');
        if (is_stream(word) || (value && is_stream(value + 1))) return false;
        if (starts_with(word, "-o") && is_stream(word + 2)) return false;
    }
    return true;
}
