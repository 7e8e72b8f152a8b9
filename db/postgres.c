/* The PostgreSQL driver. Writes are sent down a pipeline and checked at the next query or the
 * commit, so a batch of moves costs a few round trips rather than one each.
 *
 * Writers take turns under one lock, so none meets a deadlock or a serialization failure, and there
 * is nothing to retry. After any failure the connection is dropped, and the next transaction makes
 * a new one. */
#include <endian.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uthash.h>

#include "common/hash_table.h"
#include "common/memory.h"
#include "db/embedded.h"
#include "db/postgres_link.h"
#include "db/vocabulary.h"

enum { MAX_UNCHECKED = 512, MAX_PARAMETERS = 64, SILENCE_LIMIT_MS = 15000 };
enum { SLOW_CONNECT_MS = 1000, REST_MS = 1000 };
enum { OID_INT8 = 20, OID_TEXT = 25, OID_FLOAT8 = 701 };

/* A newer server may upgrade the database at any time. Then this finds no row. */
static const char STILL_READABLE[] = "SELECT 1 WHERE (SELECT max(number) FROM morpion_format) <= $1"
                                     " AND (" VOCABULARY_BREADTH_QUERY ") <= $2";

typedef struct {
    UT_hash_handle hh;
    char name[16];
    char sql[];
} Statement;

typedef struct {
    char *url;
    PGconn *link; /* NULL until the next transaction, after a failure */
    int64_t resting_until_ms;
    Statement *statements;
    /* For each command on its way: its text, if it must change exactly one row. */
    const char *unchecked[MAX_UNCHECKED + 2];
    int unchecked_count;
} Connection;

typedef struct {
    PGresult *result;
    int row;
} Cursor;

static void disconnect(Store *store) {
    Connection *connection = store->connection;
    PQfinish(connection->link);
    connection->link = NULL;
    connection->unchecked_count = 0;
    HASH_FREE_ALL(connection->statements);
}

static int64_t steady_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000L + now.tv_nsec / 1000000;
}

static void connect_if_needed(Store *store) {
    Connection *connection = store->connection;
    /* A server has nothing to say to an idle connection, except goodbye. */
    if (connection->link && poll(&(struct pollfd){PQsocket(connection->link), POLLIN}, 1, 0) != 0)
        disconnect(store);
    if (connection->link)
        return;
    int64_t began_ms = steady_ms();
    if (began_ms < connection->resting_until_ms) {
        store_fail(store, "PostgreSQL did not answer a moment ago");
        return;
    }
    connection->link = postgres_connect(store, connection->url);
    /* Or else each request in the queue would wait out a timeout of its own, one after another. */
    if (!connection->link && steady_ms() - began_ms >= SLOW_CONNECT_MS)
        connection->resting_until_ms = steady_ms() + REST_MS;
    if (connection->link && !PQenterPipelineMode(connection->link))
        postgres_fail(store, connection->link, NULL);
}

static void driver_open(Store *store, const char *location) {
    Connection *connection = memory_resize(NULL, sizeof *connection);
    *connection = (Connection){memory_resize(NULL, strlen(location) + 1)};
    memcpy(connection->url, location, strlen(location) + 1);
    store->connection = connection;
    connect_if_needed(store);
}

static void driver_close(Store *store) {
    disconnect(store);
    free(((Connection *)store->connection)->url);
    free(store->connection);
}

/* As PQgetResult, but it gives up on a server that has fallen silent. */
static PGresult *await_result(Store *store, PGconn *link) {
    while (!store->failed && PQisBusy(link)) {
        int ready = poll(&(struct pollfd){PQsocket(link), POLLIN}, 1,
                         store->role == STORE_INSPECTOR ? -1 : SILENCE_LIMIT_MS);
        if (ready == 0)
            store_fail(store, "PostgreSQL has not answered for %d s", SILENCE_LIMIT_MS / 1000);
        else if ((ready < 0 && errno != EINTR) || !PQconsumeInput(link))
            postgres_fail(store, link, NULL);
    }
    return store->failed ? NULL : PQgetResult(link);
}

static void fail_for_rows(Store *store, const char *sql) {
    if (strcmp(sql, STILL_READABLE) == 0)
        store_fail(store, "a newer version of Morpion has upgraded it; upgrade this server too");
    else
        store_fail_unexpected_row(store, sql);
}

/* Checks every command on its way, and returns the last one's result; NULL after a failure. */
static PGresult *settle(Store *store) {
    Connection *connection = store->connection;
    PGconn *link = connection->link;
    if (!store->failed && !PQpipelineSync(link))
        postgres_fail(store, link, NULL);
    PGresult *last = NULL;
    for (int i = 0; i < connection->unchecked_count && !store->failed; i++) {
        PQclear(last);
        last = await_result(store, link);
        if (PQresultStatus(last) != PGRES_COMMAND_OK && PQresultStatus(last) != PGRES_TUPLES_OK)
            postgres_fail(store, link, last);
        else if (connection->unchecked[i] && strcmp(PQcmdTuples(last), "1") != 0)
            fail_for_rows(store, connection->unchecked[i]);
        PQclear(await_result(store, link)); /* the NULL that ends each command's results */
    }
    connection->unchecked_count = 0;
    PGresult *end = await_result(store, link);
    if (PQresultStatus(end) != PGRES_PIPELINE_SYNC)
        postgres_fail(store, link, end);
    PQclear(end);
    if (!store->failed)
        return last;
    PQclear(last);
    return NULL;
}

static void expect(Store *store, int sent, const char *one_row_sql) {
    Connection *connection = store->connection;
    if (sent)
        connection->unchecked[connection->unchecked_count++] = one_row_sql;
    else
        postgres_fail(store, connection->link, NULL);
}

static const Statement *find_statement(Store *store, const char *sql, SqlArguments arguments) {
    static const Oid OIDS[] = {
        [SQL_INTEGER] = OID_INT8, [SQL_REAL] = OID_FLOAT8, [SQL_TEXT] = OID_TEXT};
    Connection *connection = store->connection;
    size_t length = strlen(sql);
    Statement *statement;
    HASH_FIND(hh, connection->statements, sql, length, statement);
    if (statement)
        return statement;
    statement = memory_resize(NULL, sizeof *statement + length + 1);
    memcpy(statement->sql, sql, length + 1);
    snprintf(statement->name, sizeof statement->name, "s%u", HASH_COUNT(connection->statements));
    HASH_ADD_KEYPTR(hh, connection->statements, statement->sql, length, statement);
    Oid types[MAX_PARAMETERS];
    for (int i = 0; i < arguments.count; i++)
        types[i] = OIDS[arguments.values[i].kind];
    expect(store, PQsendPrepare(connection->link, statement->name, sql, arguments.count, types),
           NULL);
    return statement;
}

static void send_command(Store *store, const char *sql, SqlArguments arguments, bool exactly_one) {
    Connection *connection = store->connection;
    if (arguments.count > MAX_PARAMETERS)
        store_fail(store, "a query has too many parameters");
    if (connection->unchecked_count >= MAX_UNCHECKED)
        PQclear(settle(store));
    if (store->failed)
        return;
    const Statement *statement = find_statement(store, sql, arguments);
    uint64_t numbers[MAX_PARAMETERS];
    const char *values[MAX_PARAMETERS];
    int lengths[MAX_PARAMETERS], binary[MAX_PARAMETERS];
    for (int i = 0; i < arguments.count; i++) {
        const SqlValue *value = &arguments.values[i];
        numbers[i] = htobe64((uint64_t)value->integer); /* a real's bits too */
        binary[i] = value->kind != SQL_TEXT;
        values[i] = binary[i] ? (const char *)&numbers[i] : value->text;
        lengths[i] = sizeof *numbers;
    }
    expect(store,
           PQsendQueryPrepared(connection->link, statement->name, arguments.count, values, lengths,
                               binary, 0),
           exactly_one ? statement->sql : NULL);
}

static void *driver_query(Store *store, const char *sql, SqlArguments arguments) {
    send_command(store, sql, arguments, false);
    PGresult *result = settle(store);
    if (!result)
        return NULL;
    Cursor *cursor = memory_resize(NULL, sizeof *cursor);
    *cursor = (Cursor){result, -1};
    return cursor;
}

static bool driver_next(Store *store, void *cursor) {
    (void)store;
    Cursor *rows = cursor;
    return ++rows->row < PQntuples(rows->result);
}

static void driver_finish(void *cursor) {
    PQclear(((Cursor *)cursor)->result);
    free(cursor);
}

static void driver_begin(Store *store, bool writing) {
    connect_if_needed(store);
    /* A writer's snapshot must not be older than its lock, so it reads what is committed. */
    send_command(store, writing ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
                 NO_ARGS, false);
    if (writing)
        send_command(store, "SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")", NO_ARGS,
                     false);
    send_command(store, STILL_READABLE,
                 ARGS(INT(embedded_count(POSTGRESQL_MIGRATIONS)), INT(vocabulary_breadth())), true);
}

static void driver_commit(Store *store) {
    /* PostgreSQL sees nothing wrong in an update that misses its row, so that is checked first. */
    if (store_wrote(store))
        PQclear(settle(store));
    send_command(store, "COMMIT", NO_ARGS, false);
    PQclear(settle(store));
}

static const char *driver_text(void *cursor, int column) {
    const Cursor *rows = cursor;
    return PQgetvalue(rows->result, rows->row, column);
}

static int64_t driver_integer(void *cursor, int column) {
    return strtoll(driver_text(cursor, column), NULL, 10);
}

static double driver_real(void *cursor, int column) {
    return strtod(driver_text(cursor, column), NULL);
}

const Driver POSTGRES_DRIVER = {
    .open = driver_open,
    .close = driver_close,
    .begin = driver_begin,
    .commit = driver_commit,
    .rollback = disconnect,
    .write = send_command,
    .query = driver_query,
    .next = driver_next,
    .finish = driver_finish,
    .integer = driver_integer,
    .real = driver_real,
    .text = driver_text,
    .damage_query = "SELECT 'the index ' || relname || ' is not valid' FROM pg_index"
                    " JOIN pg_class c ON c.oid = indexrelid WHERE NOT indisvalid"
                    " AND relnamespace = CAST(current_schema() AS regnamespace)",
    .columns_query =
        "SELECT attname, CASE atttypid WHEN 20 THEN 'INTEGER' WHEN 701 THEN 'REAL' ELSE 'TEXT' END"
        " FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0"
        " AND NOT attisdropped ORDER BY attnum",
};
