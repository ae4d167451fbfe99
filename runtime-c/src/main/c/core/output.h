/* Standard output, buffered unless it is a terminal, and standard error. Whoever is about to wait,
 * read input, start a child, call foreign code, answer a host or end flushes first. A function
 * that returns false has set errno, and dropped what it could not write. */
#ifndef CODE_RT_OUTPUT_H
#define CODE_RT_OUTPUT_H

#include "value.h"

/* Writes the bytes, and then a line feed if `end_line`. */
bool code_rt_output_write(const char *bytes, size_t size, bool end_line);

/* The same to standard error, at once, after flushing standard output. */
bool code_rt_output_write_error(const char *bytes, size_t size, bool end_line);

/* Cheap when nothing is waiting. */
bool code_rt_output_flush(void);

/* From now on, as befits a library, writing neither raises a signal nor cancels the thread. */
void code_rt_output_shield_host(void);

/* Forgets what is waiting, which in the child of a fork is the parent's to write. */
void code_rt_output_discard(void);

/* The flush for a signal handler, on the thread that runs Code, that will end the process. */
void code_rt_output_flush_in_signal(void);

/* The last flush. It returns the errno of output that was lost without code_rt_output_write saying
 * so, now or in an earlier flush, or 0; a program that lost output must not exit with status 0. */
int code_rt_output_finish(void);

#endif
