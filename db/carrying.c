#include "db/carrying.h"

#include "db/backup_date.h"
#include "db/copy.h"
#include "db/postgres_link.h"
#include "db/rows.h"

bool store_is_served(Store *store) {
    return sql_scalar(store,
                      "SELECT 1 WHERE NOT pg_try_advisory_xact_lock(" POSTGRES_PRESENCE_LOCK ")",
                      NO_ARGS, 0);
}

SiteIdentity store_load_identity(Store *store) {
    SiteIdentity site = {0};
    store_load_site_id(store, site.id);
    sql_scalar_text(store, "SELECT id FROM players WHERE computer_level = 0 ORDER BY pk LIMIT 1",
                    NO_ARGS, site.first_player_id, sizeof site.first_player_id);
    return site;
}

Moment store_backup_moment(Store *store) {
    Moment moment = {0};
    sql_integers(store,
                 "SELECT (SELECT max(first_seq) FROM restores WHERE first_seq < r.first_seq),"
                 " kept_ms, kept_at FROM restores r ORDER BY first_seq DESC LIMIT 1",
                 NO_ARGS, INTO(&moment.restore, &moment.clock_ms, &moment.at));
    /* `morpion copy` takes only this date along. */
    moment.at = moment.at ? moment.at : store_load_backup_date(store);
    return moment;
}

Descent store_find_descent(Store *replaced, Moment backup) {
    Moment last = store_present_moment(replaced);
    if (last.restore <= backup.restore)
        return (Descent){last.restore < backup.restore || last.clock_ms < backup.clock_ms};
    Descent descent = {0};
    descent.has_forgotten = sql_integers(replaced,
                                         "SELECT kept_at FROM restores WHERE first_seq > $1"
                                         " AND is_carried_over = 0 ORDER BY first_seq LIMIT 1",
                                         ARGS(INT(backup.restore)), INTO(&descent.shared_until_at));
    /* A restore undoes what came from its backup's moment on. If it went to this very backup, it
     * undid none of it, so we ask about the moment just before. */
    Moment within = backup;
    if (within.at)
        within.at--;
    descent.is_behind = descent.has_forgotten && store_is_undone(replaced, within);
    return descent;
}

void store_note_carried_over(Store *store) {
    sql_write(store,
              "UPDATE restores SET is_carried_over = 1"
              " WHERE first_seq = (SELECT max(first_seq) FROM restores)",
              NO_ARGS);
}

const Table LEFT_BEHIND = {"left_behind", COLUMNS({"id", MEMBER(LeftBehind, id), KEY},
                                                  {"is_removed", MEMBER(LeftBehind, is_removed)})};

bool store_load_next_left_behind(Store *store, LeftBehind *player) {
    LeftBehind after = *player;
    return rows_first(
        rows_query(store, &LEFT_BEHIND,
                   "SELECT {columns} FROM left_behind WHERE id > $1 ORDER BY id LIMIT 1",
                   ARGS(TEXT(after.id))),
        player);
}

void store_add_left_behind(Store *store, const LeftBehind *player) {
    rows_write_any(store, &LEFT_BEHIND, "{insert} ON CONFLICT DO NOTHING", player, NO_ARGS);
}

static const Table HELD_TOKENS = {.columns =
                                      COLUMNS({"hash", MEMBER(HeldToken, hash)},
                                              {"code_hash", MEMBER(HeldToken, code_hash)},
                                              {"created_at", MEMBER(HeldToken, created_at)})};

HeldTokens store_load_held_tokens(Store *store, PlayerKey player) {
    HeldTokens tokens = {0};
    ROWS_COLLECT(rows_query(store, &HELD_TOKENS, "SELECT {columns} FROM tokens WHERE player = $1",
                            ARGS(INT(player))),
                 &tokens);
    return tokens;
}

extern const Table TOKENS;

void store_copy_token(Store *from, Store *to, const char *hash) {
    store_copy_some(from, to, &TOKENS, "hash = $1", ARGS(TEXT(hash)));
}
