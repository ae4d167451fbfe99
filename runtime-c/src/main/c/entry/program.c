/* The start and the end of a program, on any platform. */
#include "../link/links.h"

/* Runs the top level, and ends the process if that fails. */
static void program_start(void) {
    code_rt_start();
    code_rt_limit_stack();
    if (code_rt_program.top_level()) return;
    code_rt_report_failure(code_rt_state.pending);
    code_rt_exit(1);
}

static _Noreturn void program_end(void) {
    bool check_leaks = getenv("CODE_CHECK_LEAKS") != NULL;
#ifdef CODE_RT_CHECKING
    links_end(true);
#else
    links_end(check_leaks); /* Freeing a large heap takes time, and the process is about to go. */
#endif
    if (check_leaks) links_check_leaks();
    code_rt_exit(0);
}
