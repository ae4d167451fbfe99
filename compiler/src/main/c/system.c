/* Files and processes, with the retries that system calls need. */
#include "launcher.h"

#include <dirent.h>
#include <sys/mman.h>
#include <sys/prctl.h>

const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

bool read_all(int descriptor, Text *text) {
    for (char chunk[16384];;) {
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count < 0 && errno == EINTR) continue;
        append(text, chunk, count < 0 ? 0 : (size_t)count);
        if (count <= 0) return count == 0;
    }
}

bool read_file(const char *path, Text *text) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    bool whole = read_all(descriptor, text);
    close(descriptor);
    return whole;
}

bool write_all(int descriptor, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, length - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

Words list_directory(const char *directory) {
    Words paths = {0};
    struct dirent **entries;
    for (int i = 0, count = scandir(directory, &entries, NULL, alphasort); i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!equal(name, ".") && !equal(name, "..")) add(&paths, format("%s/%s", directory, name));
    }
    return paths;
}

int memory_file(char **path) {
    int descriptor = memfd_create("code", MFD_CLOEXEC);
    if (descriptor < 0) fail("cannot make a file in memory: %s", strerror(errno));
    *path = format("/proc/%d/fd/%d", (int)getpid(), descriptor);
    return descriptor;
}

void sleep_for(int milliseconds) {
    poll(NULL, 0, milliseconds);
}

int shell_status(int wait_status) {
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int wait_for(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return 1;
    }
    return shell_status(status);
}

pid_t fork_dependent(void) {
    pid_t parent = getpid();
    pid_t child = fork();
    if (child < 0) fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent) _exit(1);
    }
    return child;
}
