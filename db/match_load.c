#include "db/match_row.h"
#include "db/matches.h"

LoadResult store_load_match(Store *store, const char *id, MatchRecord *record) {
    SqlRows rows = rows_query(store, &MATCH_ROW, "SELECT {columns}" FROM_MATCHES " AND m.id = $1",
                              ARGS(TEXT(id)));
    if (!sql_next(&rows))
        return LOAD_MISSING;
    MatchRow row;
    bool sound = match_row_read(&rows, &row);
    sql_finish(&rows);
    *record = row.record;
    if (sound && match_replay(&record->match, record->moves, GAME_MAX_PLIES + 1) &&
        match_own_plies(&record->match) >= 0)
        return LOAD_FOUND;
    match_record_free(record);
    return store_failed(store) ? LOAD_MISSING : LOAD_DAMAGED;
}

bool store_find_match_id(Store *store, int64_t key, char id[RECORD_ID_SIZE]) {
    return sql_scalar_text(store, "SELECT id FROM matches WHERE pk = $1", ARGS(INT(key)), id,
                           RECORD_ID_SIZE);
}
