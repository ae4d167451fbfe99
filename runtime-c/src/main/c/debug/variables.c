/* The part of `code build -g` that is not generated. It is compiled with debug information, from
 * which printer.py learns how values are laid out. */
#define _POSIX_C_SOURCE 200809L
#include "variables.h"
#include "../code_rt.h"

#include <stdio.h>

/* A script of kind 4 is Python, whose first line is its name. */
__asm__(".pushsection .debug_gdb_scripts, \"\", %progbits\n"
        ".byte 4\n"
        ".ascii \"code-printer\\n\"\n"
        ".incbin \"debug/printer.py\"\n"
        ".byte 0\n"
        ".popsection");

/* The types that the printer reads. */
__attribute__((used)) static const struct {
    CodeRtString *string;
    CodeRtArray *array;
    CodeRtObject *object;
    CodeRtLayout layout;
} described;

/* The printer sets this when gdb attaches to a program that is already running. */
volatile bool code_rt_is_debugged;

__attribute__((constructor)) static void look_for_debugger(void) {
    FILE *status = fopen("/proc/self/status", "re");
    if (!status) return;
    char line[256];
    int tracer = 0;
    while (fgets(line, sizeof line, status) && sscanf(line, "TracerPid: %d", &tracer) != 1) {
    }
    fclose(status);
    code_rt_is_debugged = tracer != 0;
}

void code_rt_show(CodeRtValue *shown, CodeRtValue value) {
    CodeRtValue old = *shown;
    bool is_held = code_rt_is_debugged || !code_rt_is_counted(value);
    *shown = is_held ? code_rt_retain(value) : CODE_RT_FAILED;
    code_rt_release(old);
}

CodeRtValue *code_rt_show_first(CodeRtValue *shown, CodeRtValue value) {
    *shown = CODE_RT_ABSENT;
    code_rt_show(shown, value);
    return shown;
}

void code_rt_hide(CodeRtValue *const *shown, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) code_rt_show(shown[i], CODE_RT_ABSENT);
}
