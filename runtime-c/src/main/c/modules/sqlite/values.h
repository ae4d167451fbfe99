/* Values into a statement's parameters, and out of its columns. */
#ifndef CODE_RT_SQLITE_VALUES_H
#define CODE_RT_SQLITE_VALUES_H

#include "statement.h"

#pragma GCC visibility push(hidden)

/* Binds every parameter from an Array, an Object or CODE_RT_ABSENT, or fails. Large values are
 * lent to the statement, so the bindings are to be cleared while `params` lasts. */
bool code_rt_bind(sqlite3_stmt *handle, CodeRtValue params);

/* A Number, or the String of the digits if a Number would not print them back. */
CodeRtValue code_rt_sql_integer(int64_t n);

/* A column of the current row. It may fail. */
CodeRtValue code_rt_column(sqlite3_stmt *handle, int column);

#pragma GCC visibility pop

#endif
