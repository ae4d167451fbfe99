/* Tells a program what the process holds, and replaces files for it. */
#include "code_module.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

static void usage(CodeValue *out, const CodeValue *particle) {
    (void)particle;
    long pages = 0, descriptors = 0;
    FILE *statm = fopen("/proc/self/statm", "r");
    DIR *open = opendir("/proc/self/fd");
    if (!statm || !open || fscanf(statm, "%*d %ld", &pages) != 1) code_runtime_error("no /proc");
    while (readdir(open)) descriptors++;
    fclose(statm);
    closedir(open);
    code_result(out, "Usage");
    code_set_number(out, "kilobytes", (double)(pages * sysconf(_SC_PAGESIZE) / 1024));
    code_set_number(out, "descriptors", (double)descriptors);
}

static void replace(CodeValue *out, const CodeValue *particle) {
    code_bool(out,
              !rename(code_get_text(particle, "from", ""), code_get_text(particle, "path", "")));
}

CODE_MODULE({"Usage", usage}, {"Replace", replace})
