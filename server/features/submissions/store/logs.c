#include "server/features/submissions/store/logs.h"

#include "db/rows.h"

static const Column LOG_COLUMNS[] = {
    {"pk", MEMBER(LogRecord, key), KEY},
    {"is_of_trial", MEMBER(LogRecord, subject.is_of_trial)},
    {"subject", MEMBER(LogRecord, subject.key)},
    {"side", MEMBER(LogRecord, subject.side)},
    {"tournament", MEMBER(LogRecord, tournament)},
    {"player", MEMBER(LogRecord, player)},
    {"organiser", MEMBER(LogRecord, organiser)},
    {"cost", MEMBER(LogRecord, cost)},
    {"packed", COLUMN_BYTES, .value = "$1"},
    {0},
};
const Table PROGRAM_LOGS = {"program_logs", LOG_COLUMNS};

#define OF_SUBJECT " FROM program_logs WHERE subject = $1 AND is_of_trial = $2 AND side = $3"
#define SELECT_KEPT "SELECT {columns} FROM program_logs WHERE cost > 0"

static bool find(Store *store, const char *sql, SqlArguments arguments, LogRecord *log) {
    return rows_first(rows_query(store, &PROGRAM_LOGS, sql, arguments), log);
}

static bool find_with_bytes(Store *store, const char *sql, SqlArguments arguments, LogRecord *log,
                            Buffer *packed) {
    SqlRows rows = rows_query(store, &PROGRAM_LOGS, sql, arguments);
    bool found = sql_next(&rows) && rows_read(&rows, log);
    if (found)
        sql_add_bytes(&rows, packed);
    sql_finish(&rows);
    return found;
}

bool store_find_log(Store *store, LogSubject subject, LogRecord *log, Buffer *packed) {
    return find_with_bytes(store, "SELECT {columns}, packed" OF_SUBJECT,
                           ARGS(INT(subject.key), INT(subject.is_of_trial), INT(subject.side)), log,
                           packed);
}

bool store_load_next_log(Store *store, int64_t after_key, LogRecord *log, Buffer *packed) {
    return find_with_bytes(store,
                           "SELECT {columns}, packed FROM program_logs WHERE pk > $1"
                           " AND " UNINDEXED("cost") " > 0 ORDER BY pk LIMIT 1",
                           ARGS(INT(after_key)), log, packed);
}

bool store_has_log(Store *store, LogSubject subject) {
    return sql_scalar(store, "SELECT 1" OF_SUBJECT,
                      ARGS(INT(subject.key), INT(subject.is_of_trial), INT(subject.side)), 0);
}

static void add_to_totals(Store *store, const LogRecord *log, int64_t bytes) {
    store_add_usage(store, (Usage){USAGE_SITE_LOGS}, bytes);
    store_add_usage(store, (Usage){USAGE_ORGANISER_LOGS, log->organiser}, bytes);
    store_add_usage(store, log_entrant_usage(log), bytes);
}

void store_add_log(Store *store, LogRecord *log, const Buffer *packed) {
    log->key = sql_scalar(store, "SELECT max(pk) FROM program_logs", NO_ARGS, 0) + 1;
    rows_write(store, &PROGRAM_LOGS, "{insert}", log, ARGS(BYTES(packed->data, packed->size)));
    add_to_totals(store, log, log->cost);
}

void store_drop_log(Store *store, const LogRecord *log) {
    sql_write_one(store, "UPDATE program_logs SET cost = 0, packed = $2 WHERE pk = $1",
                  ARGS(INT(log->key), BYTES("", 0)));
    add_to_totals(store, log, -log->cost);
}

bool store_find_oldest_log(Store *store, Usage usage, LogRecord *log) {
    if (usage.kind == USAGE_ORGANISER_LOGS)
        return find(store, SELECT_KEPT " AND organiser = $1 ORDER BY pk LIMIT 1",
                    ARGS(INT(usage.player)), log);
    return find(
        store,
        SELECT_KEPT " AND player = $1 AND tournament = $2 AND is_of_trial = $3 ORDER BY pk LIMIT 1",
        ARGS(INT(usage.player), INT(usage.tournament), INT(usage.kind == USAGE_TRIAL_LOGS)), log);
}

bool store_find_log_of_player(Store *store, PlayerKey player, LogRecord *log) {
    return find(store, SELECT_KEPT " AND player = $1 ORDER BY tournament, is_of_trial, pk LIMIT 1",
                ARGS(INT(player)), log);
}
