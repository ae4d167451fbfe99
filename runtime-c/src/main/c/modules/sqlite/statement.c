/* Compiling SQL once. A program has few statements, so the cache is a list that is searched. */
#define _GNU_SOURCE
#include "statement.h"

#include "../support/sequences.h"

bool code_rt_refuse_sql(sqlite3 *database) {
    code_rt_fail("%s", sqlite3_errmsg(database));
    return false;
}

/* SQLite could tell whether a statement follows only by compiling it, which may be too early. */
static const char *skip_filler(const char *sql) {
    for (;;) {
        sql += strspn(sql, "; \t\n\f\r");
        if (code_rt_utf8_mark(sql, strnlen(sql, 3))) { /* where files were joined */
            sql += 3;
        } else if (strncmp(sql, "--", 2) == 0) {
            sql += strcspn(sql, "\n");
        } else if (strncmp(sql, "/*", 2) == 0) {
            const char *end = strstr(sql + 2, "*/");
            sql = end ? end + 2 : sql + strlen(sql);
        } else {
            return sql;
        }
    }
}

sqlite3_stmt *code_rt_compile_sql(sqlite3 *database, const char **sql) {
    sqlite3_stmt *handle;
    if (sqlite3_prepare_v2(database, *sql, -1, &handle, sql) != SQLITE_OK) {
        code_rt_refuse_sql(database);
        return NULL;
    }
    if (!handle) code_rt_fail("'sql' holds no statement");
    *sql = skip_filler(*sql);
    return handle;
}

static void free_statement(CodeRtStatement *statement) {
    sqlite3_finalize(statement->handle);
    code_rt_release(statement->sql);
    if (statement->columns) code_rt_shape_release(statement->columns);
    free(statement);
}

static bool add_last(CodeRtStatements *all, sqlite3 *database, const CodeRtText *sql) {
    const char *rest = sql->data;
    sqlite3_stmt *handle = code_rt_compile_sql(database, &rest);
    if (!handle) return false;
    if (all->count == CODE_RT_CACHED_STATEMENTS) free_statement(all->cached[--all->count]);
    CodeRtStatement *statement = code_rt_realloc(NULL, sizeof *statement);
    *statement = (CodeRtStatement){.sql = code_rt_retain(sql->value),
                                   .hash = code_rt_string_hash(sql->value),
                                   .handle = handle,
                                   .has_more = *rest != '\0'};
    all->cached[all->count++] = statement;
    return true;
}

CodeRtStatement *code_rt_statement_borrow(CodeRtStatements *all, sqlite3 *database,
                                          const CodeRtText *sql) {
    uint32_t hash = code_rt_string_hash(sql->value);
    size_t at = 0;
    while (at < all->count && !(all->cached[at]->hash == hash &&
                                code_rt_strings_equal(all->cached[at]->sql, sql->value)))
        at++;
    if (at == all->count) {
        if (!add_last(all, database, sql)) return NULL;
        at = all->count - 1;
    }
    CodeRtStatement *found = all->cached[at];
    memmove(all->cached + 1, all->cached, at * sizeof found);
    return all->cached[0] = found;
}

static CodeRtShape *shape_of_columns(sqlite3_stmt *handle) {
    CodeRtBuilder names;
    code_rt_builder_start(&names);
    for (int i = 0; i < sqlite3_column_count(handle); i++) {
        const char *name = sqlite3_column_name(handle, i);
        if (!name) code_rt_out_of_memory();
        if (!code_rt_is_utf8(name, strlen(name))) {
            code_rt_builder_discard(&names);
            code_rt_fail("the name of column %d is not UTF-8; rename it", i + 1);
            return NULL;
        }
        code_rt_push_name(&names, name);
    }
    CodeRtShape *shape = code_rt_shape_for(names.items, names.size, CODE_RT_ABSENT);
    code_rt_builder_discard(&names);
    for (uint32_t i = 0; i < shape->size; i++) {
        if (code_rt_find(shape, shape->keys[i]) == i) continue;
        code_rt_fail("two columns are named '%s'; rename one with AS",
                     sqlite3_column_name(handle, (int)i));
        code_rt_shape_release(shape);
        return NULL;
    }
    return shape;
}

CodeRtShape *code_rt_columns_borrow(CodeRtStatement *statement) {
    int compilation = sqlite3_stmt_status(statement->handle, SQLITE_STMTSTATUS_REPREPARE, false);
    if (statement->columns && statement->compilation == compilation) return statement->columns;
    if (statement->columns) code_rt_shape_release(statement->columns);
    statement->compilation = compilation;
    return statement->columns = shape_of_columns(statement->handle);
}

void code_rt_statement_forget_latest(CodeRtStatements *all) {
    free_statement(all->cached[0]);
    memmove(all->cached, all->cached + 1, --all->count * sizeof *all->cached);
}

void code_rt_statements_discard(CodeRtStatements *all) {
    while (all->count > 0) free_statement(all->cached[--all->count]);
}
