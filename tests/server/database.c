#include "tests/server/database.h"

#include <sqlite3.h>
#include <string.h>

int run_sql(const char *path, const char *sql) {
    sqlite3 *db = NULL;
    bool done = sqlite3_open(path, &db) == SQLITE_OK &&
                sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
    const char *error = text("%s", sqlite3_errmsg(db));
    int changed = sqlite3_total_changes(db);
    sqlite3_close(db);
    require(done, "%s: %s", sql, error);
    return changed;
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
