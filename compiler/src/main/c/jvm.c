/* Starts the compiler's JVM as quickly as it can be started, from an archive of its classes.
 *
 * An archive suits one JVM and one set of jars in one place, and is named after them. An
 * installation that has been moved, or is run by another JVM, makes itself a new one in the cache.
 */
#include "launcher.h"

#include <sys/resource.h>
#include <time.h>

enum { OLDEST_JAVA = 17, ARCHIVE_RETRY_SECONDS = 600 };

/* A cache with a lower limit has no room for an archive. */
static const long long archive_room = 100000000;

const char *const jvm_variables[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS",
                                     "CODE_JAVA_OPTIONS", NULL};

/* Picocli's class files are too old to be verified once, in the archive, so none are verified.
 * Even in a server, the optimising JIT compiler takes more time from builds than it gives back. */
static const char common_options[] =
    "-XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions "
    "-XX:-BytecodeVerificationRemote -XX:CompressedClassSpaceSize=64m -Xlog:disable "
    "-XX:+DisplayVMOutputToStderr -XX:TieredStopAtLevel=1 -Dpicocli.disable.closures=true "
    "-Dpicocli.converters.excludes=java.(sql|time).*";

static const char command_options[] = "-Xmn32m";

/* The language server makes a tree for each key, and few of them should have to be copied. */
static const char editor_options[] = "-Xmn128m -XX:+UseTransparentHugePages";

/* A server compiles early even what runs only once in a build. It gives memory back when it is
 * idle, and if it runs out, each of its builds goes on alone. */
static const char server_options[] =
    "-XX:Tier3InvocationThreshold=10 -XX:Tier3MinInvocationThreshold=4 "
    "-XX:Tier3CompileThreshold=200 -XX:Tier3BackEdgeThreshold=3000 -XX:Tier0InvokeNotifyFreqLog=3 "
    "-Xmn128m -Xms256m -XX:+UseTransparentHugePages "
    "-XX:-ShrinkHeapInSteps -XX:+ExitOnOutOfMemoryError";

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static char *find_java(void) {
    Words directories = {0};
    if (*variable("JAVA_HOME")) add(&directories, format("%s/bin", variable("JAVA_HOME")));
    add_all(&directories, split(getenv("PATH") ? variable("PATH") : "/usr/bin:/bin", ":"));
    for (size_t i = 0; i < directories.count; i++) {
        /* Only the directory is resolved: a version manager's shim goes by the name it is given. */
        char *directory = realpath(directories.items[i], NULL);
        char *java = directory ? format("%s/java", directory) : "";
        if (is_program(java)) return java;
    }
    fail("cannot find java — install Java %d or later, or set JAVA_HOME", OLDEST_JAVA);
}

static void add_jars(Jvm *jvm, const char *directory) {
    Words files = list_directory(directory);
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.items[i], ".jar")) add(&jvm->jars, files.items[i]);
    }
}

Jvm find_jvm(const Places *places) {
    if (strchr(places->home, ':')) {
        fail("Java cannot run from '%s/lib', because its name has a colon", places->home);
    }
    Jvm jvm = {.java = find_java()};
    add_jars(&jvm, format("%s/lib", places->home));
    if (jvm.jars.count == 0) fail("the compiler is missing from '%s/lib'", places->home);
    return jvm;
}

void become_jvm(Words command_line) {
    /* Java takes the encoding of file names from the locale, and from nowhere else. */
    setenv("LC_ALL", "C.UTF-8", true);
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        setenv("MALLOC_ARENA_MAX", "1", false);
    }
    execvp(command_line.items[0], command_line.items);
    fail("cannot run '%s': %s", command_line.items[0], strerror(errno));
}

/* Runs Java to its end, and collects all that it prints. */
static bool run_java(Words command_line, Text *output) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    pid_t child = fork_dependent();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        become_jvm(command_line);
    }
    close(ends[1]);
    read_all(ends[0], output);
    close(ends[0]);
    return wait_for(child) == 0;
}

/* The version in quotes after `label`: 17 for "17.0.2" and 8 for "1.8.0". Zero if there is none. */
static int version_after(const char *label, Text text) {
    const char *found = text.bytes ? strstr(text.bytes, label) : NULL;
    if (!found) return 0;
    found += strlen(label);
    return atoi(starts_with(found, "1.") ? found + 2 : found);
}

/* A JDK says its version in a file. Only a script that stands in for one has to be asked. */
static void require_version(const Jvm *jvm) {
    Text text = {0};
    char *real = realpath(jvm->java, NULL);
    if (real && ends_with(real, "/bin/java")) {
        read_file(format("%.*srelease", (int)(strlen(real) - strlen("bin/java")), real), &text);
    }
    int version = version_after("JAVA_VERSION=\"", text);
    if (version == 0) {
        Words question = {0};
        add(&question, jvm->java);
        add(&question, "-version");
        run_java(question, &text);
        version = version_after(" version \"", text);
    }
    if (version > 0 && version < OLDEST_JAVA) {
        fail("'%s' is Java %d — install Java %d or later, or set JAVA_HOME", jvm->java, version,
             OLDEST_JAVA);
    }
}

static void add_class_path(Words *command_line, const Jvm *jvm) {
    char *path = jvm->jars.items[0];
    for (size_t i = 1; i < jvm->jars.count; i++) path = format("%s:%s", path, jvm->jars.items[i]);
    add(command_line, "-cp");
    add(command_line, path);
}

/* By what the JVM itself checks, so that the name outlives a copy of a container's layer. */
static char *archive_name(const Jvm *jvm) {
    Words files = {0};
    add(&files, jvm->java);
    add_all(&files, jvm->jars);
    Text identity = {0};
    for (size_t i = 0; i < files.count; i++) {
        struct stat status = {0};
        stat(files.items[i], &status);
        append_field(&identity, format("%jd %jd %s", (intmax_t)status.st_size,
                                       (intmax_t)status.st_mtime, i == 0 ? "" : files.items[i]));
    }
    return format("%s.jsa", digest(identity));
}

static bool write_archive(const Places *places, const Jvm *jvm, const char *archive) {
    char *draft = format("%s.%d", archive, (int)getpid());
    Words dump = {0};
    add(&dump, jvm->java);
    add(&dump, "-Xshare:dump");
    add(&dump, format("-XX:SharedClassListFile=%s/lib/classes.list", places->home));
    add(&dump, format("-XX:SharedArchiveFile=%s", draft));
    add_class_path(&dump, jvm);
    return run_java(dump, &(Text){0}) && rename(draft, archive) == 0;
}

bool archive_classes(const Places *places, const Jvm *jvm) {
    require_version(jvm);
    Words files = list_directory(format("%s/lib", places->home));
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.items[i], ".jsa")) unlink(files.items[i]);
    }
    return write_archive(places, jvm, format("%s/lib/%s", places->home, archive_name(jvm)));
}

static void make_private_directories(const char *path) {
    if (mkdir(path, 0700) == 0 || errno != ENOENT) return;
    char *parent = format("%s", path);
    *strrchr(parent, '/') = '\0';
    if (*parent) make_private_directories(parent);
    mkdir(path, 0700);
}

/* Only a command that builds is worth an archive, and only in a cache with room for one. */
static bool deserves_archive(const Places *places, const Command *command) {
    bool builds = !command || command->builds || command->runs ||
                  (command->words.count > 0 && equal(command->words.items[0], "test"));
    const char *limit = variable("CODE_CACHE_LIMIT");
    return builds && (!*limit || atoll(limit) >= archive_room) &&
           access(format("%s/lib/classes.list", places->home), R_OK) == 0;
}

/* An empty file tells other builds not to make an archive too, and spaces out failing attempts. */
static bool claim_archive(const char *archive) {
    struct stat status;
    if (stat(archive, &status) == 0 && status.st_size == 0 &&
        time(NULL) - status.st_mtime > ARCHIVE_RETRY_SECONDS) {
        unlink(archive);
    }
    int claim = open(archive, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return claim >= 0 && close(claim) == 0;
}

static void add_archive(Words *line, const Places *places, const Jvm *jvm, const Command *command) {
    char *name = archive_name(jvm);
    char *archive = format("%s/lib/%s", places->home, name);
    if (access(archive, R_OK) == 0) {
        add(line, format("-XX:SharedArchiveFile=%s", archive));
        add(line, "-XX:-VerifySharedSpaces");
        return;
    }
    if (!uses_cache(places)) return;
    char *directory = format("%s/jvm", places->cache);
    archive = format("%s/%s", directory, name);
    bool deserved = deserves_archive(places, command);
    if (deserved) make_private_directories(directory);
    if (!is_own(places->cache) || !is_own(directory)) return;
    if (deserved && claim_archive(archive)) write_archive(places, jvm, archive);
    struct stat status;
    if (stat(archive, &status) == 0 && status.st_size > 0) {
        add(line, format("-XX:SharedArchiveFile=%s", archive));
        add(line, "-XX:+VerifySharedSpaces");
    }
}

/* Whether the user's options, or a file of options that they name, may have this text. */
static bool user_may_set(const char *text) {
    for (const char *const *name = jvm_variables; *name; name++) {
        const char *options = variable(*name);
        if (strstr(options, text) || strchr(options, '@') || strstr(options, "OptionsFile=")) {
            return true;
        }
    }
    return false;
}

Words jvm_command(const Places *places, const Jvm *jvm, const Command *command, Words settings) {
    require_version(jvm);
    Words line = {0};
    add(&line, jvm->java);
    add_all(&line, split(common_options, " "));
    /* A JVM refuses to start with two collectors, or with more heap than its user allows. */
    if (!user_may_set("GC")) add(&line, "-XX:+UseSerialGC");
    bool edits = command && command->words.count > 0 && equal(command->words.items[0], "lsp");
    Words own = split(edits ? editor_options : command ? command_options : server_options, " ");
    for (size_t i = 0; i < own.count; i++) {
        if (!starts_with(own.items[i], "-Xm") || !user_may_set("-Xm")) add(&line, own.items[i]);
    }
    /* Under a cap on address space, the defaults would leave no room for the compiler's stacks. */
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        add(&line, format("-Xmx%juk", (uintmax_t)cap.rlim_cur / 1024 / 4));
    }
    add_archive(&line, places, jvm, command);
    add(&line, format("-Dcode.home=%s", places->home));
    for (size_t i = 0; i < settings.count; i++) add(&line, format("-Dcode.%s", settings.items[i]));
    add_all(&line, split(variable("CODE_JAVA_OPTIONS"), " \t\n"));
    /* No other command pays for opening these jars. They go last, so the archive still suits. */
    Jvm extended = {.java = jvm->java};
    add_all(&extended.jars, jvm->jars);
    if (edits) add_jars(&extended, format("%s/lib/lsp", places->home));
    add_class_path(&line, &extended);
    add(&line, command ? "codelang.compiler.cli.Main" : "codelang.compiler.server.Server");
    if (command) add_all(&line, command->words);
    return line;
}
