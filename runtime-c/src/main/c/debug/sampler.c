/* The part of `code run --profile` that runs in the program. At each tick of processor time it
 * appends the running thread's stack to the file that CODE_PROFILE_SAMPLES names, so that nothing
 * is lost however the program ends.
 *
 * A sample is 32-bit words in the machine's order: a count, then that many addresses in the
 * executable's file, the innermost first. Frames in shared libraries are left out. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

/* The kernel rounds the interval up to its own tick. */
enum { INTERVAL_MICROSECONDS = 1000, MOST_FRAMES = 255 };

typedef struct Sample {
    uint32_t count;
    uint32_t addresses[MOST_FRAMES];
} Sample;

static struct {
    int file;
    uintptr_t load_bias;
    uintptr_t code_start, code_end; /* in the executable's file */
} sampler;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
    Sample *sample = data;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    /* What follows a call may belong to the next line. */
    address -= !was_interrupted + sampler.load_bias;
    if (address >= sampler.code_start && address < sampler.code_end) {
        sample->addresses[sample->count++] = (uint32_t)address;
    }
    return sample->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void on_tick(int number) {
    (void)number;
    int error = errno;
    Sample sample;
    sample.count = 0;
    _Unwind_Backtrace(add_frame, &sample);
    size_t size = (sample.count + 1) * sizeof(uint32_t);
    if (write(sampler.file, &sample, size) != (ssize_t)size) {
        static const char message[] =
            "warning: the profile ends here; a sample cannot be written\n";
        signal(SIGPROF, SIG_IGN);
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
    }
    errno = error;
}

/* The executable is the first object listed. */
static int find_code(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size, (void)data;
    sampler.load_bias = object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
        if (sampler.code_end == 0) sampler.code_start = segment->p_vaddr;
        sampler.code_end = segment->p_vaddr + segment->p_memsz;
    }
    return 1;
}

__attribute__((constructor)) static void start_sampling(void) {
    const char *path = getenv("CODE_PROFILE_SAMPLES");
    if (!path) return;
    sampler.file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    unsetenv("CODE_PROFILE_SAMPLES");
    dl_iterate_phdr(find_code, NULL);
    /* The unwinder sets itself up at its first use, which must not be in a signal handler. */
    _Unwind_Backtrace(add_frame, &(Sample){0});
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    struct itimerval timer = {{0, INTERVAL_MICROSECONDS}, {0, INTERVAL_MICROSECONDS}};
    if (sampler.file < 0 || sigaction(SIGPROF, &action, NULL) != 0 ||
        setitimer(ITIMER_PROF, &timer, NULL) != 0) {
        perror("error: cannot profile");
        _exit(1);
    }
}
