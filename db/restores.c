#include "db/restores.h"

#include <sys/param.h>

#include "common/now.h"
#include "db/changes.h"
#include "db/rows.h"

/* After a restore, numbers go on from the date in milliseconds times this. No site gives so many
 * in a millisecond, so they are above all that were given, even after earlier restores. They have
 * 15 digits, which JavaScript and spreadsheets still hold exactly. */
enum { NUMBERS_PER_MS = 100 };

typedef struct {
    int64_t first_seq; /* of the results that follow it; it also names the restore */
    int64_t kept_seq;  /* the last that the backup had used or skipped */
    int64_t kept_ms;   /* the backup's play clock */
    int64_t kept_at;   /* a date until which the backup is known to be complete */
    int64_t restored_at;
    bool is_carried_over; /* nothing that was taken away since the backup has been forgotten */
} Restore;

const Table RESTORES = {"restores", COLUMNS({"first_seq", MEMBER(Restore, first_seq), KEY},
                                            {"kept_seq", MEMBER(Restore, kept_seq)},
                                            {"kept_ms", MEMBER(Restore, kept_ms)},
                                            {"kept_at", MEMBER(Restore, kept_at)},
                                            {"restored_at", MEMBER(Restore, restored_at)},
                                            {"is_carried_over", MEMBER(Restore, is_carried_over)})};

#define LAST_RESTORE "SELECT coalesce(max(first_seq), 0) FROM restores"

void store_load_home(Store *store, char home[HOME_SIZE]) {
    *home = '\0';
    sql_scalar_text(store, "SELECT home FROM site WHERE pk = 1", NO_ARGS, home, HOME_SIZE);
}

void store_save_home(Store *store, const char *home) {
    sql_write_one(store, "UPDATE site SET home = $1 WHERE pk = 1", ARGS(TEXT(home)));
}

void store_note_restore(Store *store) {
    Restore restore = {.kept_seq = store_next_match_seq(store) - 1, .restored_at = now_wall_ms()};
    int64_t floor = restore.restored_at * NUMBERS_PER_MS;
    restore.first_seq = MAX(floor, restore.kept_seq + 1) + 1;
    sql_integers(store, "SELECT play_clock_ms, written_at FROM site WHERE pk = 1", NO_ARGS,
                 INTO(&restore.kept_ms, &restore.kept_at));
    rows_write(store, &RESTORES, "{insert}", &restore, NO_ARGS);
    store_lift_new_changes(store, floor);
    sql_write_one(store, "UPDATE site SET restore_is_untold = 1 WHERE pk = 1", NO_ARGS);
    /* The gap in the journal makes any server that is still running start afresh. */
    if (store_is_shared(store))
        sql_write_one(store, "UPDATE site SET journal_number = journal_number + $1 WHERE pk = 1",
                      ARGS(INT(floor)));
}

bool store_has_untold_restore(Store *store) {
    return sql_scalar(store, "SELECT restore_is_untold FROM site WHERE pk = 1", NO_ARGS, 0);
}

bool store_take_untold_restore(Store *store) {
    if (!store_has_untold_restore(store))
        return false;
    sql_write_one(store, "UPDATE site SET restore_is_untold = 0 WHERE pk = 1", NO_ARGS);
    return true;
}

int64_t store_last_restore_at(Store *store) {
    return sql_scalar(store, "SELECT restored_at FROM restores ORDER BY first_seq DESC LIMIT 1",
                      NO_ARGS, 0);
}

int64_t store_next_match_seq(Store *store) {
    int64_t last = 0, first = 0;
    sql_integers(store, "SELECT (SELECT max(seq) FROM matches WHERE seq > 0), (" LAST_RESTORE ")",
                 NO_ARGS, INTO(&last, &first));
    return MAX(last + 1, first);
}

Moment store_present_moment(Store *store) {
    Moment moment = {0};
    sql_integers(store, "SELECT (" LAST_RESTORE "), play_clock_ms FROM site WHERE pk = 1", NO_ARGS,
                 INTO(&moment.restore, &moment.clock_ms));
    moment.at = now_wall_ms();
    return moment;
}

bool store_is_undone(Store *store, Moment moment) {
    if (moment.restore && !sql_scalar(store, "SELECT 1 FROM restores WHERE first_seq = $1",
                                      ARGS(INT(moment.restore)), 0))
        return true; /* it followed a restore that has itself been undone */
    Restore next;
    if (!rows_first(
            rows_query(
                store, &RESTORES,
                "SELECT {columns} FROM restores WHERE first_seq > $1 ORDER BY first_seq LIMIT 1",
                ARGS(INT(moment.restore))),
            &next))
        return false;
    /* The play clock never goes back, as a date may, but it is not stored with every commit. */
    return moment.clock_ms == next.kept_ms ? moment.at >= next.kept_at
                                           : moment.clock_ms > next.kept_ms;
}

void store_load_site_id(Store *store, char id[RECORD_ID_SIZE]) {
    *id = '\0';
    sql_scalar_text(store, "SELECT id FROM site WHERE pk = 1", NO_ARGS, id, RECORD_ID_SIZE);
}

void store_save_site_id(Store *store, const char *id) {
    sql_write_one(store, "UPDATE site SET id = $1 WHERE pk = 1", ARGS(TEXT(id)));
}

void store_reset_agenda(Store *store) {
    if (store_is_shared(store))
        sql_write(store, "UPDATE site SET date_timer_due = 0, play_timer_due = 0, work_due_ms = 0",
                  NO_ARGS);
}
