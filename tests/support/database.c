#include "tests/support/database.h"

#include "tests/support/files.h"
#include "tests/support/postgres.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

enum { BUSY_TIMEOUT_MS = 10000 };

static int add_row(void *context, int count, char **values, char **names) {
    (void)names;
    const char **rows = context, *line = "";
    for (int i = 0; i < count; i++)
        line = text("%s%s%s", line, i ? "|" : "", values[i] ? values[i] : "");
    *rows = **rows ? text("%s\n%s", *rows, line) : line;
    return 0;
}

static int run_on_file(const char *path, const char *sql, const char **rows) {
    sqlite3 *db = NULL;
    bool done = sqlite3_open(path, &db) == SQLITE_OK &&
                sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS) == SQLITE_OK &&
                sqlite3_exec(db, sql, add_row, (void *)rows, NULL) == SQLITE_OK;
    const char *error = text("%s", sqlite3_errmsg(db));
    int changed = sqlite3_total_changes(db);
    sqlite3_close(db);
    require(done, "%s: %s", sql, error);
    return changed;
}

int run_sql(const char *db, const char *sql) {
    return strstr(db, "://") ? postgres_change(db, sql) : run_on_file(db, sql, &(const char *){""});
}

const char *ask_sql(const char *db, const char *sql) {
    if (strstr(db, "://"))
        return postgres_ask(db, sql);
    const char *rows = "";
    run_on_file(db, sql, &rows);
    return rows;
}

long ask_number(const char *db, const char *sql) {
    return strtol(ask_sql(db, sql), NULL, 10);
}

const char *tamper_and_verify(Server *server, const char *sql) {
    server_verify(server);
    require(run_sql(server->db, sql) > 0, "%s changes nothing", sql);
    Process *verify = expect_exit(morpion("verify", "--db", server->db), 1);
    return text("%s%s", verify->out, verify->err);
}

void expect_named(const char *report, const char *culprit) {
    require(strstr(report, culprit), "`verify` does not name %s:\n%s", culprit, report);
}

void stamp_format(const char *db, int format) {
    run_sql(db, strstr(db, "://")
                    ? text("CREATE TABLE morpion_format (number BIGINT PRIMARY KEY);"
                           "INSERT INTO morpion_format SELECT generate_series(1, %d)",
                           format)
                    : text("PRAGMA application_id = 0x4d727031; PRAGMA user_version = %d", format));
}

const char *first_format_database(const char *kind) {
    const char *db = strcmp(kind, "sqlite") == 0 ? scratch_path("old.db") : postgres_new_site();
    run_sql(db, file_read(text(SOURCE_DIR "/db/migrations/%s/001_matches.sql", kind)).data);
    return db;
}
