/* The `sqlite` module. */
#define CODE_RT_MODULE sqlite
#define CODE_RT_CONTRACT "../sqlite/sqlite.def"
#include "../framework/contract.h"

#include "../../link/warning.h"
#include "../support/sequences.h"
#include "values.h"

#include <stdio.h>

enum { BUSY_MILLISECONDS = 5000, RETRY_MILLISECONDS = 5 };

struct Self {
    sqlite3 *database; /* NULL unless open */
    CodeRtStatements statements;
};

static bool is_in_transaction(const Self *self) {
    return self->database && !sqlite3_get_autocommit(self->database);
}

static CodeRtValue refuse_in_transaction(void) {
    return code_rt_fail("a transaction is open; COMMIT it or ROLLBACK first");
}

static void close_database(Self *self) {
    code_rt_statements_discard(&self->statements);
    if (self->database) sqlite3_close(self->database);
    self->database = NULL;
}

/* Changing the journal does not always wait for a lock as other statements do, so it is tried
 * again here. A database that can only be read keeps the journal that it has. */
static bool configure(sqlite3 *database) {
    int status = SQLITE_BUSY;
    for (int waited = 0; status == SQLITE_BUSY && waited < BUSY_MILLISECONDS;) {
        status = sqlite3_exec(database, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        if (status == SQLITE_BUSY) waited += sqlite3_sleep(RETRY_MILLISECONDS);
    }
    if (status != SQLITE_OK && status != SQLITE_READONLY) return false;
    sqlite3_busy_timeout(database, BUSY_MILLISECONDS);
    return sqlite3_exec(database, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", NULL, NULL,
                        NULL) == SQLITE_OK;
}

HANDLE(Open) {
    if (is_in_transaction(self)) return refuse_in_transaction();
    /* Some builds of SQLite would read such a name as a URI with options. */
    char *path = sqlite3_mprintf(strncmp(in->path.data, "file:", 5) ? "%s" : "./%s", in->path.data);
    if (!path) code_rt_out_of_memory();
    sqlite3 *database;
    int status = sqlite3_open_v2(
        path, &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_free(path);
    if (status != SQLITE_OK || !configure(database)) {
        int error = status == SQLITE_CANTOPEN ? sqlite3_system_errno(database) : 0;
        code_rt_fail("cannot open '%s': %s", in->path.data,
                     error ? strerror(error) : sqlite3_errmsg(database));
        sqlite3_close(database);
        return CODE_RT_FAILED;
    }
    close_database(self);
    self->database = database;
    return CODE_RT_TRUE;
}

HANDLE(Close) {
    if (is_in_transaction(self)) return refuse_in_transaction();
    bool was_open = self->database;
    close_database(self);
    return code_rt_boolean(was_open);
}

static CodeRtStatement *statement_borrow(Self *self, const CodeRtText *sql) {
    if (self->database) return code_rt_statement_borrow(&self->statements, self->database, sql);
    code_rt_fail("no database is open");
    return NULL;
}

static void make_ready(sqlite3_stmt *handle) {
    sqlite3_reset(handle);
    sqlite3_clear_bindings(handle);
}

/* SQLite's count is that of the last statement to change rows, which need not be this one. */
static bool execute(sqlite3 *database, sqlite3_stmt *handle, CodeRtValue params, int64_t *changes) {
    int before = sqlite3_total_changes(database), status = SQLITE_ERROR;
    if (code_rt_bind(handle, params)) {
        while ((status = sqlite3_step(handle)) == SQLITE_ROW) continue;
        if (status != SQLITE_DONE) code_rt_refuse_sql(database);
    }
    if (sqlite3_total_changes(database) != before) *changes += sqlite3_changes(database);
    make_ready(handle);
    return status == SQLITE_DONE;
}

static void add_to_failure(const char *remark) {
    CodeRtValue exception = code_rt_take_pending();
    CodeRtText message;
    code_rt_view_text(&message, code_rt_get_borrow(exception, "message"));
    code_rt_fail("%s%s", message.data, remark);
    code_rt_release(exception);
}

static void add_line_to_failure(const char *script, const char *statement) {
    size_t line = 1;
    for (const char *p = script; p < statement; p++) line += *p == '\n';
    char remark[64];
    snprintf(remark, sizeof remark, ", in the statement at line %zu", line);
    if (line > 1) add_to_failure(remark);
}

/* After some failures, such as a full disk, SQLite ends the transaction. A program that went on
 * unaware would commit the rest of its changes one by one. */
static CodeRtValue refuse_statement(const Self *self, bool was_in_transaction) {
    if (was_in_transaction && !is_in_transaction(self))
        add_to_failure("; the transaction is no longer open");
    return CODE_RT_FAILED;
}

/* A transaction that a failed script began would otherwise swallow every later change. */
static bool execute_script(Self *self, const char *script, int64_t *changes) {
    bool was_in_transaction = is_in_transaction(self), done = true;
    for (const char *sql = script; done && *sql;) {
        const char *start = sql;
        sqlite3_stmt *handle = code_rt_compile_sql(self->database, &sql);
        done = handle && execute(self->database, handle, CODE_RT_ABSENT, changes);
        sqlite3_finalize(handle);
        if (!done) add_line_to_failure(script, start);
    }
    if (!done && !was_in_transaction && is_in_transaction(self))
        sqlite3_exec(self->database, "ROLLBACK", NULL, NULL, NULL);
    return done;
}

static bool has_no_params(CodeRtValue params) {
    return params == CODE_RT_ABSENT ||
           (code_rt_is_array(params) && code_rt_as_array(params)->length == 0);
}

HANDLE(Execute) {
    const CodeRtStatement *first = statement_borrow(self, &in->sql);
    if (!first) return CODE_RT_FAILED;
    if (first->has_more && !has_no_params(in->params))
        return code_rt_fail("with 'params', 'sql' must be one statement");
    int64_t changes = 0;
    bool was_in_transaction = is_in_transaction(self);
    if (!(first->has_more ? execute_script(self, in->sql.data, &changes)
                          : execute(self->database, first->handle, in->params, &changes)))
        return refuse_statement(self, was_in_transaction);
    return REPLY(.changes = code_rt_number((double)changes),
                 .last_id = code_rt_sql_integer(sqlite3_last_insert_rowid(self->database)));
}

static bool push_row(CodeRtBuilder *rows, sqlite3_stmt *handle, CodeRtShape *columns) {
    size_t mark = code_rt_builder_mark(rows);
    for (uint32_t i = 0; i < columns->size; i++) {
        CodeRtValue value = code_rt_column(handle, (int)i);
        if (value == CODE_RT_FAILED) return false;
        code_rt_builder_push(rows, value);
    }
    code_rt_builder_end_shaped(rows, mark, columns);
    return true;
}

/* The first step recompiles the statement if the schema has changed, so the columns are asked for
 * again after it. Asking before it refuses them while nothing has been written. */
static bool push_rows(CodeRtBuilder *rows, CodeRtStatement *statement) {
    if (!code_rt_columns_borrow(statement)) return false;
    int status = sqlite3_step(statement->handle);
    CodeRtShape *columns = code_rt_columns_borrow(statement);
    if (!columns) return false;
    for (; status == SQLITE_ROW; status = sqlite3_step(statement->handle))
        if (!push_row(rows, statement->handle, columns)) return false;
    return status == SQLITE_DONE || code_rt_refuse_sql(sqlite3_db_handle(statement->handle));
}

static int veto(void *unused) {
    (void)unused;
    return 1;
}

/* Ending a statement commits it, so a DELETE whose RETURNING could not be read would lose the rows.
 * It is not kept either, since columns that were refused may differ once the schema has changed. */
static void abandon_query(Self *self) {
    sqlite3_commit_hook(self->database, veto, NULL);
    code_rt_statement_forget_latest(&self->statements);
    sqlite3_commit_hook(self->database, NULL, NULL);
}

HANDLE(Query) {
    CodeRtStatement *statement = statement_borrow(self, &in->sql);
    if (!statement) return CODE_RT_FAILED;
    if (statement->has_more) return code_rt_fail("'sql' must be one statement");
    bool was_in_transaction = is_in_transaction(self);
    CodeRtBuilder rows;
    code_rt_builder_start(&rows);
    bool done = code_rt_bind(statement->handle, in->params) && push_rows(&rows, statement) &&
                code_rt_builder_end_array(&rows, 0);
    if (!done) {
        abandon_query(self);
        code_rt_builder_discard(&rows);
        return refuse_statement(self, was_in_transaction);
    }
    make_ready(statement->handle);
    return code_rt_builder_finish(&rows);
}

static void warn_of_rollback(CodeRtInstance *instance) {
    const Self *self = instance->state;
    if (self->database && sqlite3_txn_state(self->database, NULL) == SQLITE_TXN_WRITE)
        code_rt_warn("sqlite: a transaction was never committed, and its changes are dropped");
}

static void close_sqlite(CodeRtInstance *instance) {
    warn_of_rollback(instance);
    close_database(instance->state);
}

/* A connection to a file must not be used on both sides of a fork. */
static void inherit_memory(CodeRtInstance *instance, const void *parent_state) {
    const Self *parent = parent_state;
    if (parent->database && !*sqlite3_db_filename(parent->database, "main"))
        *(Self *)instance->state = *parent;
}

DEFINE_MODULE(.inherit = inherit_memory, .state_size = sizeof(Self), .close = close_sqlite,
              .cut_short = warn_of_rollback);
