/* The play clock and the date, which the one row of the table `site` holds. */
#include "db/sql.h"

int64_t store_load_play_clock(Store *store) {
    return sql_scalar(store, "SELECT play_clock_ms FROM site", NO_ARGS, 0);
}

void store_save_play_clock(Store *store, int64_t play_clock_ms, int64_t now_at) {
    /* written_at always changes: SQLite would skip the disk for a row that stays the same. */
    sql_write_one(store,
                  "UPDATE site SET play_clock_ms = $1,"
                  " written_at = CASE WHEN written_at = $2 THEN $2 + 1 ELSE $2 END",
                  ARGS(INT(play_clock_ms), INT(now_at)));
}

SiteDate store_load_date(Store *store) {
    SiteDate date = {0};
    sql_integers(store, "SELECT date_offset_ms, sure_at FROM site WHERE pk = 1", NO_ARGS,
                 INTO(&date.offset_ms, &date.sure_at));
    return date;
}

void store_save_date(Store *store, SiteDate date, int64_t play_clock_ms) {
    sql_write_one(
        store, "UPDATE site SET date_offset_ms = $1, sure_at = $2, play_clock_ms = $3 WHERE pk = 1",
        ARGS(INT(date.offset_ms), INT(date.sure_at), INT(play_clock_ms)));
}
