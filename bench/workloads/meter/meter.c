/* meter REPORT COMMAND...: runs the command, and writes to the file REPORT its wall seconds,
 * processor seconds and peak kilobytes, one a line. A child's peak memory starts at its
 * parent's, so the parent has to be this small. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_RUN = 127 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) {
    return time.tv_sec + time.tv_usec / 1e6;
}

static int fail(const char *what) {
    perror(what);
    return CANNOT_RUN;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: meter REPORT COMMAND...\n", stderr);
        return CANNOT_RUN;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        _exit(fail(argv[2]));
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return fail(argv[2]);
    double wall = now() - start;

    FILE *report = fopen(argv[1], "w");
    if (!report) return fail(argv[1]);
    double processor = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    fprintf(report, "%.9f\n%.6f\n%ld\n", wall, processor, usage.ru_maxrss);
    if (fclose(report) != 0) return fail(argv[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
