#include "db/journal.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/postgres_link.h"
#include "db/sql.h"

enum { KEPT_ENTRIES = 8192, TRIM_EVERY = 256, RECONNECT_MS = 250 };

static void read_head(SqlRows *rows, JournalHead *head) {
    head->number = sql_integer(rows);
    head->now_ms = sql_integer(rows);
    head->database_at = sql_integer(rows);
    int64_t gap_ms = head->database_at - sql_integer(rows);
    head->now_ms += gap_ms > 0 && gap_ms <= JOURNAL_LONGEST_GAP_MS ? gap_ms : 0;
    head->agenda.date_at = sql_integer(rows);
    head->agenda.flag_ms = sql_integer(rows);
    head->agenda.work_ms = sql_integer(rows);
    sql_copy_text(rows, head->progress, sizeof head->progress);
}

void store_read_journal(Store *store, int64_t seen, JournalHead *head, JournalVisitor visit,
                        void *context) {
    SqlRows rows = sql_query(store,
                             "SELECT j.number, entry,"
                             " journal_number, play_clock_ms, " POSTGRES_NOW_AT ", written_at,"
                             " date_timer_due, play_timer_due, work_due_ms, progress FROM site"
                             " LEFT JOIN journal j ON j.number > $1 WHERE pk = 1 ORDER BY j.number",
                             ARGS(INT(seen == JOURNAL_UNREAD ? INT64_MAX : seen)));
    for (bool first = true; sql_next(&rows); first = false) {
        int64_t number = sql_integer(&rows);
        const char *entry = sql_text(&rows);
        if (first)
            read_head(&rows, head);
        if (number > 0)
            visit(context, number, entry);
    }
}

void store_write_journal(Store *store, JournalHead *head, const char *entry) {
    if (entry) {
        head->number++;
        sql_write(store, "INSERT INTO journal VALUES ($1, $2)",
                  ARGS(INT(head->number), TEXT(entry)));
        sql_write(store, "SELECT pg_notify('" POSTGRES_CHANNEL "', CAST($1 AS TEXT))",
                  ARGS(INT(head->number)));
        if (head->number % TRIM_EVERY == 0)
            sql_write(store, "DELETE FROM journal WHERE number <= $1",
                      ARGS(INT(head->number - KEPT_ENTRIES)));
    }
    sql_write_one(store,
                  "UPDATE site SET journal_number = $1, play_clock_ms = $2, written_at = $3,"
                  " date_timer_due = $4, play_timer_due = $5, work_due_ms = $6, progress = $7"
                  " WHERE pk = 1",
                  ARGS(INT(head->number), INT(head->now_ms), INT(head->database_at),
                       INT(head->agenda.date_at), INT(head->agenda.flag_ms),
                       INT(head->agenda.work_ms), TEXT(head->progress)));
}

/* Each listener holds the advisory lock with this key, in which `server` is some SQL. */
#define SERVER_LOCK(server)                                                                        \
    "(CAST(CAST(CAST('site' AS regclass) AS oid) AS BIGINT) << 32) | " server

bool store_is_server_connected(Store *store, uint32_t server) {
    return !sql_scalar(store, "SELECT 1 WHERE pg_try_advisory_xact_lock(" SERVER_LOCK("$1") ")",
                       ARGS(INT(server)), 0);
}

struct JournalListener {
    PGconn *link;
    uint32_t server;
    char location[];
};

JournalListener *journal_listener_new(const char *location, uint32_t server) {
    JournalListener *listener = memory_new(sizeof *listener + strlen(location) + 1);
    listener->server = server;
    memcpy(listener->location, location, strlen(location) + 1);
    return listener;
}

static void hang_up(JournalListener *listener) {
    PQfinish(listener->link);
    listener->link = NULL;
}

void journal_listener_free(JournalListener *listener) {
    hang_up(listener);
    free(listener);
}

/* A failure is the writer's to report, since it meets the same. */
static bool begin_listening(JournalListener *listener) {
    Store outcome = {.role = STORE_READER};
    listener->link = postgres_connect(&outcome, listener->location);
    char script[256];
    snprintf(script, sizeof script,
             "LISTEN " POSTGRES_CHANNEL
             "; SELECT pg_advisory_lock_shared(" SERVER_LOCK("%" PRIu32) ")",
             listener->server);
    postgres_run(&outcome, listener->link, script);
    if (outcome.failed)
        hang_up(listener);
    return !outcome.failed;
}

int64_t journal_listener_wait(JournalListener *listener, int stop) {
    if (!listener->link && begin_listening(listener))
        return INT64_MAX;
    struct pollfd sources[] = {{stop, POLLIN}, {PQsocket(listener->link), POLLIN}};
    poll(sources, 2, listener->link ? -1 : RECONNECT_MS);
    if (!sources[1].revents)
        return 0;
    if (!PQconsumeInput(listener->link)) {
        hang_up(listener);
        return 0;
    }
    int64_t highest = 0;
    for (PGnotify *notice; (notice = PQnotifies(listener->link)); PQfreemem(notice)) {
        int64_t number = strtoll(notice->extra, NULL, 10);
        highest = MAX(highest, number);
    }
    return highest;
}
