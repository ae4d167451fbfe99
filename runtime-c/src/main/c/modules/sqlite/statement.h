/* Prepared statements, and the cache of those that were used last. */
#ifndef CODE_RT_STATEMENT_H
#define CODE_RT_STATEMENT_H

#include "../framework/fields.h"

#include <sqlite3.h>

#pragma GCC visibility push(hidden)

#define CODE_RT_CACHED_STATEMENTS 128

typedef struct CodeRtStatement {
    CodeRtValue sql;
    uint32_t hash;
    sqlite3_stmt *handle;
    bool has_more;        /* further statements follow it in `sql` */
    CodeRtShape *columns; /* NULL until asked for */
    int compilation;      /* of `handle`, that `columns` describes */
} CodeRtStatement;

/* The most recently used comes first. It starts as all zeros. */
typedef struct CodeRtStatements {
    CodeRtStatement *cached[CODE_RT_CACHED_STATEMENTS];
    size_t count;
} CodeRtStatements;

/* Fails with the database's own account of its last error. */
CODE_RT_COLD bool code_rt_refuse_sql(sqlite3 *database);

/* Compiles the statement at *sql and steps on to the next one, or to the NUL; or fails. */
sqlite3_stmt *code_rt_compile_sql(sqlite3 *database, const char **sql);

/* The first statement of `sql`, which lasts until the next call; or NULL, having failed. */
CodeRtStatement *code_rt_statement_borrow(CodeRtStatements *all, sqlite3 *database,
                                          const CodeRtText *sql);

/* The shape of its rows as the schema now stands; or NULL, having failed. */
CodeRtShape *code_rt_columns_borrow(CodeRtStatement *statement);

/* Ends and frees the statement that was borrowed last. */
void code_rt_statement_forget_latest(CodeRtStatements *all);

void code_rt_statements_discard(CodeRtStatements *all);

#pragma GCC visibility pop

#endif
