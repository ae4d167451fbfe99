/* Finds, starts and stops the resident compiler.
 *
 * A server reads and writes files for its callers, so it must see them as they do. Its socket is
 * therefore named after the installation and after all else that it inherits, from the umask to
 * the mount namespace. A caller that differs in any of these gets another server. */
#include "launcher.h"

#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>

/* For one installation. */
enum { MOST_SERVERS = 3 };

enum { NAME_DIGITS = 16, MOST_PATH_BYTES = sizeof((struct sockaddr_un){0}).sun_path };

/* The lines of /proc/self/status that say what a process may do. */
static const char *const credentials[] = {
    "Umask", "Uid", "Gid", "Groups", "CapEff", "NoNewPrivs", "Seccomp", "Cpus_allowed", NULL};

static const char *const surroundings[] = {"/", "/proc/self/ns/mnt", "/proc/self/ns/pid",
                                           "/proc/self/ns/user", NULL};

/* Returns the directory of the sockets, or null unless it is the user's alone. */
static char *socket_directory(bool create) {
    const char *runtime = variable("XDG_RUNTIME_DIR");
    bool fits = strlen(runtime) + strlen("/code/-") + 2 * NAME_DIGITS < MOST_PATH_BYTES;
    char *directory = *runtime == '/' && fits && is_own(runtime)
                          ? format("%s/code", runtime)
                          : format("/tmp/code-server-%u", (unsigned)geteuid());
    if (create) mkdir(directory, 0700);
    struct stat status;
    bool is_private = lstat(directory, &status) == 0 && S_ISDIR(status.st_mode) &&
                      status.st_uid == geteuid() && (status.st_mode & 077) == 0;
    return is_private ? directory : NULL;
}

static char *socket_prefix(const char *directory, const Places *places) {
    Text home = {0};
    append_field(&home, places->home);
    return format("%s/%s-", directory, digest(home) + 32 - NAME_DIGITS);
}

/* The sockets of this installation's servers, living or dead. */
static Words sockets(const Places *places) {
    Words found = {0};
    char *directory = socket_directory(false);
    if (!directory) return found;
    Words files = list_directory(directory);
    char *prefix = socket_prefix(directory, places);
    for (size_t i = 0; i < files.count; i++) {
        if (starts_with(files.items[i], prefix)) add(&found, files.items[i]);
    }
    return found;
}

/* A limit on one command's time, memory or files means nothing in a process that does many. */
static bool is_limited(void) {
    const int resources[] = {RLIMIT_CPU, RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE};
    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) return true;
    }
    return false;
}

static char *inheritance(const Jvm *jvm) {
    Text all = {0}, status = {0};
    read_file("/proc/self/attr/current", &all);
    if (!read_file("/proc/self/status", &status)) return NULL;
    Words lines = split(status.bytes, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        char *value = lines.items[i];
        if (is_among(strsep(&value, ":"), credentials) && value) append_field(&all, value);
    }
    for (const char *const *path = surroundings; *path; path++) {
        struct stat found = {0};
        stat(*path, &found);
        append_field(&all, format("%ju %ju", (uintmax_t)found.st_dev, (uintmax_t)found.st_ino));
    }
    for (const char *const *name = jvm_variables; *name; name++) {
        append_field(&all, variable(*name));
    }
    append_field(&all, format("%d", getpriority(PRIO_PROCESS, 0)));
    append_stamp(&all, jvm->java);
    append_stamp(&all, "/proc/self/exe");
    for (size_t i = 0; i < jvm->jars.count; i++) append_stamp(&all, jvm->jars.items[i]);
    return digest(all) + 32 - NAME_DIGITS;
}

static bool address_of(const char *path, struct sockaddr_un *address) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= MOST_PATH_BYTES) return false;
    strcpy(address->sun_path, path);
    return true;
}

static bool connect_to(char *path, Server *server) {
    struct sockaddr_un address;
    if (!address_of(path, &address)) return false;
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0) return false;
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0 ||
        getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 ||
        peer.uid != geteuid()) {
        close(connection);
        return false;
    }
    *server = (Server){.socket = connection, .process = peer.pid, .path = path};
    return true;
}

/* Lets go of all that the caller could be waiting for: its terminal, pipes and directory. */
static void detach(int listener) {
    int nothing = open("/dev/null", O_RDWR);
    if (nothing < 0 || chdir("/") != 0) _exit(1);
    dup2(listener, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    Words open_files = list_directory("/proc/self/fd");
    for (size_t i = 0; i < open_files.count; i++) {
        int descriptor = atoi(strrchr(open_files.items[i], '/') + 1);
        if (descriptor > STDERR_FILENO) close(descriptor);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
}

/* Keeps what Java, or a script that stands in for it, needs to start. The rest may be secret. */
static void forget_variables(void) {
    static const char *const needed[] = {"PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH", NULL};
    static Words kept;
    add(&kept, "MALLOC_ARENA_MAX=2");
    for (char **assignment = environ; *assignment; assignment++) {
        char *name = format("%.*s", (int)strcspn(*assignment, "="), *assignment);
        if (is_among(name, needed) || is_among(name, jvm_variables)) add(&kept, *assignment);
    }
    environ = kept.items;
}

/* The server gets the socket as its standard input, so callers can queue while the JVM starts. */
static void start_server(const char *path, Words command_line) {
    struct sockaddr_un address;
    int listening[2];
    if (!address_of(path, &address) || pipe2(listening, O_CLOEXEC) != 0) return;
    unlink(path);
    pid_t child = fork();
    if (child == 0) {
        if (setsid() < 0 || fork() != 0) _exit(0);
        /* Whoever calls listen is the peer that callers see, so it must be this process. */
        int listener = socket(AF_UNIX, SOCK_STREAM, 0);
        if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0) _exit(1);
        if (listen(listener, SOMAXCONN) != 0) _exit(1);
        detach(listener);
        forget_variables();
        become_jvm(command_line);
    }
    close(listening[1]);
    read_all(listening[0], &(Text){0});
    close(listening[0]);
    if (child > 0) wait_for(child);
}

/* A server that loses its socket finishes its builds and leaves. */
static void retire_oldest(const Places *places) {
    Words paths = sockets(places);
    if (paths.count <= MOST_SERVERS) return;
    const char *oldest = NULL;
    double earliest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (stat(paths.items[i], &status) != 0) continue;
        double used = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        if (!oldest || used < earliest) oldest = paths.items[i], earliest = used;
    }
    if (oldest) unlink(oldest);
}

/* Returns a descriptor whose closing lets go of the lock, or -1. Its holder may be suspended. */
static int lock_directory(const char *directory) {
    int lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int waited = 0; lock >= 0 && waited < PATIENCE_SECONDS * 1000; waited += 2) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) return lock;
        if (errno != EWOULDBLOCK) break;
        sleep_for(2);
    }
    close(lock);
    return -1;
}

bool reach_server(const Places *places, const Jvm *jvm, Server *server) {
    if (equal(variable("CODE_SERVER"), "0") || !places->directory || is_limited()) return false;
    char *directory = socket_directory(true);
    char *inherited = directory ? inheritance(jvm) : NULL;
    if (!inherited) return false;
    char *path = format("%s%s", socket_prefix(directory, places), inherited);
    if (connect_to(path, server)) {
        utimensat(AT_FDCWD, path, NULL, 0);
        return true;
    }
    Words settings = {0};
    add(&settings, format("socket=%s", path));
    Words command_line = jvm_command(places, jvm, NULL, settings);
    int lock = lock_directory(directory);
    if (lock < 0) return false;
    bool reached = connect_to(path, server);
    if (!reached) {
        start_server(path, command_line);
        reached = connect_to(path, server);
        retire_oldest(places);
    }
    close(lock);
    return reached;
}

/* One in another PID namespace has no number here. It leaves when it sees its socket gone. */
void dismiss_server(const Server *server) {
    unlink(server->path);
    if (server->process > 0) kill(server->process, SIGKILL);
}

int show_servers(const Places *places) {
    Words paths = sockets(places);
    bool any = false;
    for (size_t i = 0; i < paths.count; i++) {
        Server server;
        if (!connect_to(paths.items[i], &server)) continue;
        printf("running: pid %d, socket %s\n", (int)server.process, server.path);
        any = true;
    }
    if (!any) puts("not running");
    if (fflush(stdout) != 0) fail("cannot write to standard output");
    return 0;
}

int stop_servers(const Places *places) {
    Words paths = sockets(places);
    for (size_t i = 0; i < paths.count; i++) {
        Server server;
        bool is_alive = connect_to(paths.items[i], &server);
        unlink(paths.items[i]);
        if (!is_alive || server.process <= 0) continue;
        /* On SIGTERM it deletes its builds' files. The connection ends when the process does. */
        kill(server.process, SIGTERM);
        if (!read_all(server.socket, &(Text){0}) && errno == EAGAIN) dismiss_server(&server);
    }
    return 0;
}
