/* The PostgreSQL driver. Writes are sent down a pipeline and checked at the next query or the
 * commit, so a batch of moves costs a few round trips rather than one each.
 *
 * Writers take turns under one lock, so none meets a deadlock or a serialization failure, and there
 * is nothing to retry. After any failure the connection is dropped, and the next transaction makes
 * a new one. */
#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/now.h"
#include "db/migrations.h"
#include "db/postgres_link.h"
#include "db/sql.h"
#include "db/statement.h"
#include "db/vocabulary.h"

enum { MAX_UNCHECKED = 512, SILENCE_LIMIT_MS = 15000 };
enum { SLOW_CONNECT_MS = 1000, REST_MS = 1000 };
enum { OID_BYTEA = 17, OID_INT8 = 20, OID_TEXT = 25, OID_FLOAT8 = 701 };

/* A newer server may upgrade the database at any time. Then this finds no row. */
static const char STILL_READABLE[] = "SELECT 1 WHERE (SELECT max(number) FROM morpion_format) <= $1"
                                     " AND (" VOCABULARY_BREADTH_QUERY ") <= $2";

typedef struct {
    char *url;
    PGconn *link; /* NULL until the next transaction, after a failure */
    int64_t resting_until_ms;
    bool is_ready; /* until then it may be upgrading, and a statement may take any time */
    int format;    /* the latest that this release knows */
    /* For each command on its way: its text, if it must change exactly one row. */
    const char *unchecked[MAX_UNCHECKED + 2];
    int unchecked_count;
} Connection;

static void disconnect(Store *store) {
    Connection *connection = store->connection;
    PQfinish(connection->link);
    connection->link = NULL;
    connection->unchecked_count = 0;
    statements_forget(store);
}

static void connect_if_needed(Store *store) {
    Connection *connection = store->connection;
    /* A server has nothing to say to an idle connection, except goodbye. */
    if (connection->link && poll(&(struct pollfd){PQsocket(connection->link), POLLIN}, 1, 0) != 0)
        disconnect(store);
    if (connection->link)
        return;
    int64_t began_ms = now_steady_ms();
    if (began_ms < connection->resting_until_ms) {
        store_fail(store, "PostgreSQL did not answer a moment ago");
        return;
    }
    connection->link = postgres_connect(store, connection->url);
    connection->is_ready = false;
    if (connection->link && !PQenterPipelineMode(connection->link))
        postgres_fail(store, connection->link, NULL);
    if (connection->link)
        postgres_prepare(store, connection->link);
    connection->is_ready = true;
    /* Or else each request in the queue would wait out a timeout of its own, one after another. */
    if (store->failed && now_steady_ms() - began_ms >= SLOW_CONNECT_MS)
        connection->resting_until_ms = now_steady_ms() + REST_MS;
}

static void driver_open(Store *store, const char *location) {
    Connection *connection = store->connection = memory_new(sizeof *connection);
    connection->url = memory_copy_text(location);
    connection->format = migrations_latest();
    connect_if_needed(store);
}

static void driver_close(Store *store) {
    disconnect(store);
    free(((Connection *)store->connection)->url);
    free(store->connection);
}

/* As PQgetResult, but it gives up on a server that has fallen silent. */
static PGresult *await_result(Store *store, PGconn *link) {
    const Connection *connection = store->connection;
    bool is_patient = store->role == STORE_INSPECTOR || !connection->is_ready;
    while (!store->failed && PQisBusy(link)) {
        int ready =
            poll(&(struct pollfd){PQsocket(link), POLLIN}, 1, is_patient ? -1 : SILENCE_LIMIT_MS);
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
        store_fail(store, UNEXPECTED_ROW, sql);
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

/* What a statement keeps is its name on the server, which its address makes unique. */
static void prepare(Store *store, Statement *statement, SqlArguments arguments) {
    static const Oid OIDS[] = {[SQL_INTEGER] = OID_INT8,
                               [SQL_REAL] = OID_FLOAT8,
                               [SQL_TEXT] = OID_TEXT,
                               [SQL_BYTES] = OID_BYTEA};
    Connection *connection = store->connection;
    Buffer name = {0};
    buffer_format(&name, "s%" PRIxPTR, (uintptr_t)statement);
    statement->prepared = name.data;
    Oid types[SQL_MAX_VALUES];
    for (int i = 0; i < arguments.count; i++)
        types[i] = OIDS[arguments.values[i].kind];
    expect(store,
           PQsendPrepare(connection->link, name.data, statement->text.data, arguments.count, types),
           NULL);
}

static void driver_script(Store *store, const char *sql) {
    Connection *connection = store->connection;
    if (connection->unchecked_count)
        PQclear(settle(store));
    /* A pipeline takes only one statement at a time. */
    if (!store->failed && !PQexitPipelineMode(connection->link))
        postgres_fail(store, connection->link, NULL);
    postgres_run(store, connection->link, sql);
    PQenterPipelineMode(connection->link);
}

static void driver_write(Store *store, Statement *statement, SqlArguments arguments,
                         bool exactly_one) {
    Connection *connection = store->connection;
    if (connection->unchecked_count >= MAX_UNCHECKED)
        PQclear(settle(store));
    if (store->failed)
        return;
    if (!statement->prepared)
        prepare(store, statement, arguments);
    uint64_t numbers[SQL_MAX_VALUES];
    const char *values[SQL_MAX_VALUES];
    int lengths[SQL_MAX_VALUES], binary[SQL_MAX_VALUES];
    for (int i = 0; i < arguments.count; i++) {
        const SqlValue *value = &arguments.values[i];
        numbers[i] = htobe64((uint64_t)value->integer); /* a real's bits too */
        bool is_number = value->kind < SQL_TEXT;
        binary[i] = value->kind != SQL_TEXT;
        values[i] = is_number ? (const char *)&numbers[i] : value->text;
        lengths[i] = is_number ? (int)sizeof *numbers : value->size;
    }
    expect(store,
           PQsendQueryPrepared(connection->link, statement->prepared, arguments.count, values,
                               lengths, binary, 0),
           exactly_one ? statement->text.data : NULL);
}

static void send_command(Store *store, const char *sql, SqlArguments arguments, bool exactly_one) {
    driver_write(store, statement_find(store, NULL, sql, arguments.count), arguments, exactly_one);
}

/* The cursor is the whole result. */
static void *driver_query(Store *store, Statement *statement, SqlArguments arguments) {
    driver_write(store, statement, arguments, false);
    return settle(store);
}

static bool driver_next(const SqlRows *rows) {
    return rows->row < PQntuples(rows->cursor);
}

static void driver_finish(void *cursor) {
    PQclear(cursor);
}

static void driver_begin(Store *store, bool writing) {
    const Connection *connection = store->connection;
    connect_if_needed(store);
    /* A writer's snapshot must not be older than its lock, so it reads what is committed. */
    send_command(store, writing ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
                 NO_ARGS, false);
    if (writing)
        send_command(store, "SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")", NO_ARGS,
                     false);
    send_command(store, STILL_READABLE, ARGS(INT(connection->format), INT(vocabulary_breadth())),
                 true);
}

static void driver_commit(Store *store) {
    /* PostgreSQL sees nothing wrong in an update that misses its row, so that is checked first. */
    if (store_wrote(store))
        PQclear(settle(store));
    send_command(store, "COMMIT", NO_ARGS, false);
    PQclear(settle(store));
}

static const char *driver_text(const SqlRows *rows, int column) {
    return PQgetvalue(rows->cursor, rows->row, column);
}

static int64_t driver_integer(const SqlRows *rows, int column) {
    return strtoll(driver_text(rows, column), NULL, 10);
}

static double driver_real(const SqlRows *rows, int column) {
    return strtod(driver_text(rows, column), NULL);
}

static void driver_add_bytes(const SqlRows *rows, int column, Buffer *out) {
    size_t size;
    unsigned char *bytes = PQunescapeBytea((const unsigned char *)driver_text(rows, column), &size);
    if (bytes)
        buffer_add(out, (const char *)bytes, size);
    else
        store_fail(rows->store, "there is no memory for a value");
    PQfreemem(bytes);
}

const Driver POSTGRES_DRIVER = {
    .open = driver_open,
    .close = driver_close,
    .begin = driver_begin,
    .commit = driver_commit,
    .rollback = disconnect,
    .script = driver_script,
    .discard = free,
    .write = driver_write,
    .query = driver_query,
    .next = driver_next,
    .finish = driver_finish,
    .integer = driver_integer,
    .real = driver_real,
    .text = driver_text,
    .add_bytes = driver_add_bytes,
};
