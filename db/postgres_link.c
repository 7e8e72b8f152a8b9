#include "db/postgres_link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/migrations.h"
#include "db/restores.h"
#include "db/sql.h"
#include "db/statement.h"

void postgres_fail(Store *store, const PGconn *connection, const PGresult *result) {
    const char *message = result ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : NULL;
    if (!message)
        message = PQerrorMessage(connection);
    store_fail(store, "%.*s", (int)strcspn(message, "\n"),
               *message ? message : "the connection broke");
}

void postgres_run(Store *store, PGconn *connection, const char *script) {
    if (store->failed)
        return;
    PGresult *result = PQexec(connection, script);
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
        postgres_fail(store, connection, result);
    PQclear(result);
}

/* Each of a server's queries is written for one index. Plans are kept, and one made while a table
 * was small must not scan it once it is large. */
static const char KEEP_TO_INDEXES[] =
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;"
    "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET enable_material = off";

#define ANY_TABLE "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()"

/* A writer marks an empty database as ours, with the format 0. */
static int read_format(Store *store) {
    if (sql_scalar(store, ANY_TABLE " AND tablename = 'morpion_format'", NO_ARGS, 0))
        return (int)sql_scalar(store, "SELECT greatest(max(number), 0) FROM morpion_format",
                               NO_ARGS, 0);
    if (store->role != STORE_WRITER)
        store_fail(store, "it is not a Morpion database");
    else if (sql_scalar(store, ANY_TABLE, NO_ARGS, 0))
        store_fail(store, "it is not a Morpion database, and holds another program's tables; give "
                          "Morpion an empty database or schema");
    sql_script(store, "CREATE TABLE morpion_format (number BIGINT PRIMARY KEY)");
    return 0;
}

/* Of several servers that start at once, one upgrades while the others wait, then find it done. */
static void upgrade(Store *store) {
    sql_script(store, "BEGIN; SELECT pg_advisory_xact_lock(1299345457, 0)");
    int found = read_format(store);
    if (migrations_check(store, found)) {
        if (found) /* older servers may still be writing */
            sql_script(store, "SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")");
        /* A step may work for a while between two statements. */
        sql_script(store, "SET LOCAL idle_in_transaction_session_timeout = '5min'");
        migrations_run_sql(store, found);
        sql_script(store, KEEP_TO_INDEXES);
        migrations_run_steps(store, found);
        sql_write(store, "INSERT INTO morpion_format SELECT generate_series($1, $2)",
                  ARGS(INT(found + 1), INT(migrations_latest())));
    }
    sql_script(store, "COMMIT");
}

/* The home of restores.h. A dump is restored into new tables, and a recovery or a failover begins
 * a new timeline, whose number begins the name of each file of the log. */
static const char HOME[] =
    "SELECT concat_ws(' ', (SELECT system_identifier FROM pg_control_system()),"
    " left(pg_walfile_name(pg_current_wal_insert_lsn()), 8),"
    " (SELECT oid FROM pg_database WHERE datname = current_database()),"
    " CAST(CAST('site' AS regclass) AS oid))";

static bool is_at_home(Store *store, const char *home, char stored[HOME_SIZE]) {
    store_load_home(store, stored);
    return strcmp(home, stored) == 0;
}

/* Of several servers that connect at once, one notes the restore, and the others find it done. */
static void settle_in(Store *store) {
    char home[HOME_SIZE] = "", stored[HOME_SIZE];
    sql_scalar_text(store, HOME, NO_ARGS, home, sizeof home);
    if (is_at_home(store, home, stored))
        return;
    sql_script(store, "BEGIN; SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")");
    if (!is_at_home(store, home, stored) && *stored)
        store_note_restore(store);
    store_save_home(store, home);
    sql_script(store, "COMMIT");
}

/* Each writer holds the presence lock, shared, for as long as it is connected. Whoever can have it
 * alone has come to a site that nobody was serving, and so strikes the gap off the play clock. */
static void announce_presence(Store *store) {
    sql_script(store, "BEGIN; UPDATE site SET written_at = 0"
                      " WHERE pg_try_advisory_xact_lock(" POSTGRES_PRESENCE_LOCK ");"
                      "SELECT pg_advisory_lock_shared(" POSTGRES_PRESENCE_LOCK "); COMMIT");
}

/* In another, one player's name could fail a whole batch of writes. SQL_ASCII takes any bytes. */
static void check_encoding(Store *store, const PGconn *connection) {
    const char *encoding = PQparameterStatus(connection, "server_encoding");
    if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        store_fail(store, "its encoding is %s, and Morpion needs UTF8", encoding);
}

void postgres_prepare(Store *store, const PGconn *connection) {
    sql_script(store, "SET jit = off; SET extra_float_digits = 3;"
                      "SET default_transaction_isolation = 'read committed';"
                      "SELECT set_config('synchronous_commit', 'on', false)"
                      " WHERE current_setting('synchronous_commit') = 'off'");
    /* A server that hangs loses its locks. */
    if (store->role != STORE_INSPECTOR)
        sql_script(store, "SET idle_in_transaction_session_timeout = '5s'");
    if (store->role == STORE_WRITER) {
        check_encoding(store, connection);
        upgrade(store);
        settle_in(store);
        announce_presence(store);
    } else {
        migrations_check(store, read_format(store));
    }
    if (store->role != STORE_INSPECTOR) {
        sql_script(store, KEEP_TO_INDEXES);
        sql_script(store, "SET statement_timeout = '10s'");
    }
    /* None of that is needed again, nor counts as a write of the transaction that is beginning. */
    sql_script(store, "DEALLOCATE ALL");
    statements_forget(store);
    store->write_count = 0;
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

/* libpq would take part of such a password for the host, port or database, and quote it. */
static bool has_stray_at_sign(const char *url) {
    const char *rest = strstr(url, "://") + strlen("://"), *last = strrchr(rest, '@');
    return last && last != strpbrk(rest, "@/?");
}

PGconn *postgres_connect(Store *store, const char *url) {
    if (has_stray_at_sign(url)) {
        store_fail(store, "a URL takes one @, before the host; in a name or a password, write "
                          "@ as %%40, / as %%2F and ? as %%3F");
        return NULL;
    }
    /* libpq's own message would quote the URL, and its password with it. */
    PQconninfoOption *parsed = PQconninfoParse(url, NULL);
    if (!parsed) {
        store_fail(store, "it is not a valid URL, as in postgresql://USER:PASSWORD@HOST:PORT/NAME");
        return NULL;
    }
    PQconninfoFree(parsed);
    /* The URL overrides what comes before it. */
    const char *const names[] = {"connect_timeout",
                                 "tcp_user_timeout",
                                 "keepalives_idle",
                                 "fallback_application_name",
                                 "dbname",
                                 "client_encoding",
                                 NULL};
    const char *const values[] = {"5", "10000", "10", "morpion", url, "UTF8", NULL};
    PGconn *connection = PQconnectdbParams(names, values, true);
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    if (PQstatus(connection) == CONNECTION_OK)
        return connection;
    postgres_fail(store, connection, NULL);
    PQfinish(connection);
    return NULL;
}
