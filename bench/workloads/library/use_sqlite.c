/* It reads each row in place and keeps none. */
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    long n = atol(getenv("BENCH_N")), rounds = atol(getenv("BENCH_ROUNDS"));
    sqlite3 *db;
    sqlite3_stmt *insert, *query;
    sqlite3_open_v2(":memory:", &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_exec(db, "CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT, score REAL); BEGIN", NULL,
                 NULL, NULL);
    sqlite3_prepare_v2(db, "INSERT INTO t VALUES (?, ?, ?)", -1, &insert, NULL);
    for (long i = 0; i < n; i++) {
        char name[32];
        sqlite3_bind_int64(insert, 1, i);
        sqlite3_bind_text(insert, 2, name, sprintf(name, "user %ld", i), SQLITE_STATIC);
        sqlite3_bind_double(insert, 3, (double)i + 0.5);
        sqlite3_step(insert);
        sqlite3_reset(insert);
    }
    sqlite3_exec(db, "COMMIT", NULL, NULL, NULL);
    sqlite3_prepare_v2(db, "SELECT * FROM t WHERE id > ?", -1, &query, NULL);
    double total = 0;
    for (long round = 0; round < rounds; round++) {
        sqlite3_bind_int64(query, 1, -1 - round);
        while (sqlite3_step(query) == SQLITE_ROW)
            if (*sqlite3_column_text(query, 1) == 'u')
                total +=
                    (double)sqlite3_column_int64(query, 0) + 2 * sqlite3_column_double(query, 2);
        sqlite3_reset(query);
    }
    printf("%.0f\n", total);
    return 0;
}
