#include "db/postgres_link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/embedded.h"
#include "db/vocabulary.h"

enum { NO_FORMAT = -1 };

void postgres_fail(Store *store, const PGconn *connection, const PGresult *result) {
    const char *message = result ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : NULL;
    if (!message)
        message = PQerrorMessage(connection);
    store_fail(store, "%.*s", (int)strcspn(message, "\n"),
               *message ? message : "the connection broke");
}

/* The first value of the last statement's rows, or 0. */
static long ask(Store *store, PGconn *connection, const char *script) {
    if (store->failed)
        return 0;
    PGresult *result = PQexec(connection, script);
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
        postgres_fail(store, connection, result);
    long value = PQntuples(result) > 0 ? strtol(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    return value;
}

void postgres_run(Store *store, PGconn *connection, const char *script) {
    ask(store, connection, script);
}

static int read_format(Store *store, PGconn *connection) {
    if (ask(store, connection,
            "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = "
            "'morpion_format'"))
        return (int)ask(store, connection, "SELECT greatest(max(number), 0) FROM morpion_format");
    if (store->role != STORE_WRITER)
        store_fail(store, "it is not a Morpion database");
    else if (ask(store, connection,
                 "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"))
        store_fail(store, "it is not a Morpion database, and holds another program's tables; give "
                          "Morpion an empty database or schema");
    return NO_FORMAT;
}

/* Returns its breadth. */
static int64_t check_vocabulary(Store *store, PGconn *connection, int format) {
    if (store->failed || format < VOCABULARY_FIRST_FORMAT)
        return 0;
    PGresult *terms = PQexec(connection, VOCABULARY_TERMS_QUERY);
    if (PQresultStatus(terms) != PGRES_TUPLES_OK)
        postgres_fail(store, connection, terms);
    int64_t breadth = 0;
    for (int row = 0; row < PQntuples(terms); row++)
        breadth += vocabulary_check_term(store, PQgetvalue(terms, row, 0),
                                         strtoll(PQgetvalue(terms, row, 1), NULL, 10),
                                         strtoll(PQgetvalue(terms, row, 2), NULL, 10));
    PQclear(terms);
    return breadth;
}

/* Of several servers that start at once, one migrates while the others wait, then find it done. */
static void migrate(Store *store, PGconn *connection) {
    int known = embedded_count(POSTGRESQL_MIGRATIONS);
    postgres_run(store, connection, "BEGIN; SELECT pg_advisory_xact_lock(1299345457, 0)");
    int found = read_format(store, connection);
    store_check_format(store, found, known);
    int64_t breadth = check_vocabulary(store, connection, found);
    bool is_behind = found < known || breadth < vocabulary_breadth();
    if (found == NO_FORMAT)
        postgres_run(store, connection, "CREATE TABLE morpion_format (number BIGINT PRIMARY KEY)");
    else if (is_behind) /* older servers may still be writing */
        postgres_run(store, connection, "SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")");
    for (int step = found == NO_FORMAT ? 0 : found; step < known; step++) {
        char stamp[64];
        snprintf(stamp, sizeof stamp, "INSERT INTO morpion_format VALUES (%d)", step + 1);
        postgres_run(store, connection, POSTGRESQL_MIGRATIONS[step].bytes);
        postgres_run(store, connection, stamp);
    }
    if (is_behind) {
        char *declaration = vocabulary_declaration();
        postgres_run(store, connection, declaration);
        free(declaration);
    }
    postgres_run(store, connection, "COMMIT");
}

/* Each writer holds the presence lock, shared, for as long as it is connected. Whoever can have it
 * alone has come to a site that nobody was serving, and so strikes the gap off the play clock. */
static void announce_presence(Store *store, PGconn *connection) {
    postgres_run(store, connection,
                 "BEGIN; UPDATE site SET written_at = 0"
                 " WHERE pg_try_advisory_xact_lock(" POSTGRES_PRESENCE_LOCK ");"
                 "SELECT pg_advisory_lock_shared(" POSTGRES_PRESENCE_LOCK "); COMMIT");
}

/* In another, one player's name could fail a whole batch of writes. SQL_ASCII takes any bytes. */
static void check_encoding(Store *store, const PGconn *connection) {
    const char *encoding = PQparameterStatus(connection, "server_encoding");
    if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        store_fail(store, "its encoding is %s, and Morpion needs UTF8", encoding);
}

static void prepare(Store *store, PGconn *connection) {
    postgres_run(store, connection,
                 "SET jit = off; SET extra_float_digits = 3;"
                 "SET default_transaction_isolation = 'read committed';"
                 "SELECT set_config('synchronous_commit', 'on', false)"
                 " WHERE current_setting('synchronous_commit') = 'off'");
    /* A server that hangs loses its locks. */
    if (store->role != STORE_INSPECTOR)
        postgres_run(store, connection, "SET idle_in_transaction_session_timeout = '5s'");
    if (store->role == STORE_WRITER) {
        check_encoding(store, connection);
        migrate(store, connection);
        announce_presence(store, connection);
    } else {
        int format = read_format(store, connection);
        store_check_format(store, format, embedded_count(POSTGRESQL_MIGRATIONS));
        check_vocabulary(store, connection, format);
    }
    /* Each of a server's queries is written for one index. Plans are kept, and one made while a
     * table was small must not scan it once it is large. */
    if (store->role != STORE_INSPECTOR)
        postgres_run(
            store, connection,
            "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;"
            "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
            "SET enable_material = off; SET statement_timeout = '10s'");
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
    if (PQstatus(connection) == CONNECTION_OK) {
        PQsetNoticeProcessor(connection, ignore_notice, NULL);
        prepare(store, connection);
    } else {
        postgres_fail(store, connection, NULL);
    }
    if (!store->failed)
        return connection;
    PQfinish(connection);
    return NULL;
}
