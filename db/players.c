#include "db/players.h"

#include "db/columns.h"

const Column PLAYER_COLUMNS[] = {
    GROUP(PlayerRecord, person, PERSON_GROUP),
    {"bot", MEMBER(PlayerRecord, bot)},
    {"deleted", MEMBER(PlayerRecord, deleted)},
    {"may_enrol", MEMBER(PlayerRecord, may_enrol)},
    {"suspended", MEMBER(PlayerRecord, suspended)},
    {"moderator", MEMBER(PlayerRecord, moderator)},
    {"enrolled_by", MEMBER(PlayerRecord, enrolled_by), FIXED},
    {"invitations_from", MEMBER(PlayerRecord, invitations_from),
     TERM("choices of who may invite", 0, INVITATIONS_FROM_COUNT - 1)},
    {"created_at", MEMBER(PlayerRecord, created_at), FIXED},
    {"password_hash", MEMBER(PlayerRecord, password_hash)},
    {"ever_had_password", MEMBER(PlayerRecord, ever_had_password)},
    {"password_changed_at", MEMBER(PlayerRecord, password_changed_at)},
    {"folded_name", COLUMN_TEXT, .value = "$1"},
    {"plain_name", COLUMN_TEXT, .use = FIXED, .value = "$2"}, /* then store_save_plain_name */
    {"unplayed_paid_ms"},
    {0},
};
const Table PLAYERS = {"players", PLAYER_COLUMNS};

#define PLAYERS_WHERE "SELECT {columns} FROM players WHERE "

static bool load(Store *store, const char *sql, SqlArguments arguments, PlayerRecord *player) {
    return rows_first(rows_query(store, &PLAYERS, sql, arguments), player);
}

bool store_load_player(Store *store, PlayerKey key, PlayerRecord *player) {
    return load(store, PLAYERS_WHERE "pk = $1", ARGS(INT(key)), player);
}

bool store_find_player(Store *store, const char *folded_name, PlayerRecord *player) {
    return load(store, PLAYERS_WHERE "folded_name = $1", ARGS(TEXT(folded_name)), player);
}

bool store_find_player_by_id(Store *store, const char *id, PlayerRecord *player) {
    return load(store, PLAYERS_WHERE "id = $1", ARGS(TEXT(id)), player);
}

#define NEXT_BY_NAME " AND (plain_name, pk) > ($1, $2) ORDER BY plain_name, pk LIMIT 1"

bool store_load_next_by_name(Store *store, const char *from, PlayerKey after, bool only_bots,
                             PlayerRecord *player) {
    char name[4 * RECORD_NAME_SIZE];
    if (after && sql_scalar_text(store, "SELECT plain_name FROM players WHERE pk = $1",
                                 ARGS(INT(after)), name, sizeof name))
        from = name;
    return load(store,
                only_bots ? PLAYERS_WHERE "deleted = 0 AND bot = 1" NEXT_BY_NAME
                          : PLAYERS_WHERE "deleted = 0" NEXT_BY_NAME,
                ARGS(TEXT(from), INT(after)), player);
}

#define NEXT_WITH(column) PLAYERS_WHERE column " = 1 AND pk > $1 ORDER BY pk LIMIT 1"

bool store_load_next_marked(Store *store, PlayerMark mark, PlayerKey after, PlayerRecord *player) {
    static const char *const QUERIES[MARK_COUNT] = {
        [MARK_MODERATOR] = NEXT_WITH("moderator"),
        [MARK_SUSPENDED] = NEXT_WITH("suspended"),
        [MARK_MAY_ENROL] = NEXT_WITH("may_enrol"),
    };
    return load(store, QUERIES[mark], ARGS(INT(after)), player);
}

/* The second condition lets it use the index, which has only the pupils. */
bool store_has_enrolled(Store *store, PlayerKey organiser) {
    return sql_scalar(store,
                      "SELECT 1 FROM players WHERE enrolled_by = $1 AND enrolled_by > 0 LIMIT 1",
                      ARGS(INT(organiser)), 0);
}

PlayerKey store_next_player_key(Store *store) {
    return sql_scalar(store, "SELECT max(pk) FROM players", NO_ARGS, 0) + 1;
}

void store_save_player(Store *store, const PlayerRecord *player, const char *folded_name) {
    rows_write(store, &PLAYERS, "{upsert}", player, ARGS(TEXT(folded_name), TEXT(folded_name)));
}

void store_add_player(Store *store, const PlayerRecord *player, const char *folded_name,
                      const char *plain_name) {
    rows_write(store, &PLAYERS, "{insert}", player, ARGS(TEXT(folded_name), TEXT(plain_name)));
}

int64_t store_count_renames(Store *store) {
    return sql_scalar(store, "SELECT renames FROM site WHERE pk = 1", NO_ARGS, 0);
}

void store_note_rename(Store *store) {
    sql_write(store, "UPDATE site SET renames = renames + 1 WHERE pk = 1", NO_ARGS);
}

void store_save_plain_name(Store *store, PlayerKey player, const char *plain_name) {
    sql_write(store, "UPDATE players SET plain_name = $2 WHERE pk = $1 AND plain_name <> $2",
              ARGS(INT(player), TEXT(plain_name)));
}
