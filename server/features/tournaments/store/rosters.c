#include "server/features/tournaments/store/rosters.h"

#include <stdlib.h>

#include "db/log.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

RosterEntries store_load_roster(Store *store, int64_t tournament) {
    RosterEntries entries = {0};
    ROWS_COLLECT(rows_query(store, &ROSTERS,
                            "SELECT {columns} FROM rosters WHERE tournament = $1 ORDER BY player",
                            ARGS(INT(tournament))),
                 &entries);
    return entries;
}

RosterMembers store_load_roster_members(Store *store, int64_t tournament) {
    RosterMembers members = {0};
    ROWS_COLLECT(rows_query(store, &ROSTER_MEMBERS,
                            "SELECT {columns} FROM rosters r" THEN_JOIN "players p"
                            " WHERE tournament = $1 AND p.pk = r.player ORDER BY r.player",
                            ARGS(INT(tournament))),
                 &members);
    return members;
}

void roster_entry_free(RosterEntry *entry) {
    free(entry->label);
    free(entry->external_id);
}

void roster_entries_free(RosterEntries *entries) {
    for (int i = 0; i < entries->count; i++)
        roster_entry_free(&entries->items[i]);
    free(entries->items);
    *entries = (RosterEntries){0};
}

static int compare_players(const void *left, const void *right) {
    const RosterEntry *a = left, *b = right;
    return (a->player > b->player) - (a->player < b->player);
}

const RosterEntry *roster_entries_find(const RosterEntries *entries, PlayerKey player) {
    return entries->count ? bsearch(&(RosterEntry){player}, entries->items, (size_t)entries->count,
                                    sizeof(RosterEntry), compare_players)
                          : NULL;
}

bool store_load_roster_entry(Store *store, int64_t tournament, PlayerKey player,
                             RosterEntry *entry) {
    return rows_first(
        rows_query(store, &ROSTERS,
                   "SELECT {columns} FROM rosters WHERE tournament = $1 AND player = $2",
                   ARGS(INT(tournament), INT(player))),
        entry);
}

bool store_is_on_roster(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM rosters WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

void store_save_roster_entry(Store *store, int64_t tournament, const RosterEntry *entry) {
    rows_write(store, &ROSTERS, "{upsert}", entry, ARGS(INT(tournament)));
}

void store_touch_roster(Store *store, int64_t tournament) {
    sql_write(store,
              "UPDATE tournaments SET version = version + 1, roster_version = roster_version + 1"
              " WHERE pk = $1",
              ARGS(INT(tournament)));
}

void store_erase_roster(Store *store, int64_t tournament) {
    sql_write(store, "DELETE FROM rosters WHERE tournament = $1", ARGS(INT(tournament)));
    store_touch_roster(store, tournament);
    store_note_erasure(store);
}

#define INSERT_COPIES "INSERT INTO rosters (tournament, player, label, external_id, made, is_held)"

/* These are subqueries and no joins, or PostgreSQL would walk a whole roster for each player. */
/* clang-format off */
#define OF_ENTRY(column, tournament, player) \
    "(SELECT " column " FROM rosters r WHERE r.tournament = " tournament " AND r.player = " player ")"
#define FOUND(column) OF_ENTRY(column, "found.source", "found.player")
#define COPY_FROM_SOURCES \
    INSERT_COPIES " SELECT $1, player, " FOUND("label") ", " FOUND("external_id") ", 0, " \
    FOUND("is_held") " FROM (SELECT player, (SELECT source FROM sources s WHERE s.tournament = $1" \
    " AND " OF_ENTRY("1", "s.source", "listed.player") " = 1 ORDER BY s.place LIMIT 1) AS source" \
    " FROM " SQL_LISTED("$2") " LIMIT 1000000" FENCE ") AS found WHERE source > 0" \
    " ON CONFLICT DO NOTHING"
/* clang-format on */

void store_copy_roster_entries(Store *store, int64_t tournament, const PlayerKeys *players) {
    char *json = player_keys_json(players);
    sql_write(store, COPY_FROM_SOURCES, ARGS(INT(tournament), TEXT(json)));
    if (sql_scalar(store, "SELECT 1 FROM rosters WHERE tournament = $1 LIMIT 1",
                   ARGS(INT(tournament)), 0))
        store_touch_roster(store, tournament);
    free(json);
}

static const Table ROSTER_SIZES = {
    .columns = COLUMNS({"pk", MEMBER(RosterSize, tournament)},
                       {"(SELECT count(*) FROM rosters WHERE tournament = latest.pk)",
                        MEMBER(RosterSize, people), COMPUTED})};

/* clang-format off */
#define HAS_ROSTER "(SELECT 1 FROM rosters WHERE tournament = t.pk LIMIT 1) = 1"

bool store_find_previous_roster(Store *store, PlayerKey player, int64_t before_key,
                                RosterSize *found) {
    return rows_first(
        rows_query(store, &ROSTER_SIZES,
                   "SELECT {columns} FROM (SELECT max(pk) AS pk FROM ("
                   "SELECT (SELECT pk FROM tournaments t WHERE organiser = $1 AND pk < $2"
                   " AND roster_version > 0 AND " HAS_ROSTER
                   " ORDER BY organiser DESC, pk DESC LIMIT 1) AS pk"
                   " UNION ALL SELECT (SELECT t.pk FROM co_organisers c" THEN_JOIN "tournaments t"
                   " WHERE player = $1 AND tournament < $2 AND t.pk = tournament AND " HAS_ROSTER
                   " AND " SQL_CO_ORGANISER_STANDS("$1", "t")
                   " ORDER BY player DESC, tournament DESC LIMIT 1)"
                   ") AS both_kinds) AS latest WHERE pk > 0",
                   ARGS(INT(player), INT(before_key))),
        found);
}
/* clang-format on */

/* Of the tournament $1, whose creator is $2, for the actor $3; and that of $4. */
/* clang-format off */
#define MADE_BY(player) \
    "SELECT * FROM (SELECT pk, roster_version FROM tournaments WHERE organiser = " player \
    " AND roster_version > 0 ORDER BY organiser DESC, pk DESC LIMIT 1000) AS made"
#define LATEST_NAMING(player) \
    "(SELECT tournament, has_sent_list FROM co_organisers WHERE player = " player \
    " ORDER BY player DESC, tournament DESC LIMIT 1000) AS named"
#define SHARED_WITH(player) \
    "SELECT t.pk, roster_version FROM " LATEST_NAMING(player) \
    THEN_JOIN "tournaments t WHERE t.pk = named.tournament" \
    " AND " UNINDEXED("roster_version") " > 0 AND " SQL_CO_ORGANISER_STANDS(player, "t") \
    " AND (has_sent_list = 1 OR (SELECT may_enrol FROM players WHERE pk = t.organiser) = 1" \
    " OR (SELECT count(*) FROM co_organisers c WHERE c.tournament = $1" \
    " AND c.player = t.organiser) > 0)"
#define KNOWN_ROSTERS \
    "(SELECT pk, roster_version FROM tournaments WHERE pk IN ($1, $4)" \
    " UNION " MADE_BY("$2") " UNION " MADE_BY("$3") \
    " UNION " SHARED_WITH("$2") " UNION " SHARED_WITH("$3") ") AS known"
/* clang-format on */

static const Table ROSTER_VERSIONS = {
    .columns = COLUMNS({"pk", MEMBER(RosterVersion, tournament)},
                       {"roster_version", MEMBER(RosterVersion, version)})};

RosterVersions store_list_known_rosters(Store *store, const TournamentRecord *tournament,
                                        PlayerKey actor, int64_t source) {
    RosterVersions rosters = {0};
    ROWS_COLLECT(rows_query(store, &ROSTER_VERSIONS,
                            "SELECT {columns} FROM " KNOWN_ROSTERS " ORDER BY 1 DESC",
                            ARGS(INT(tournament->key), INT(tournament->organiser.key), INT(actor),
                                 INT(source))),
                 &rosters);
    return rosters;
}

void store_note_list_sent(Store *store, int64_t tournament, PlayerKey actor) {
    sql_write(store,
              "UPDATE co_organisers SET has_sent_list = 1 WHERE tournament = $1 AND player = $2",
              ARGS(INT(tournament), INT(actor)));
}

/* Its tournament, or 0. */
static int64_t find_holding_roster(Store *store, const TournamentRecord *tournament,
                                   PlayerKey actor, PlayerKey player) {
    return sql_scalar(
        store,
        "SELECT max(pk) FROM " KNOWN_ROSTERS " WHERE (SELECT is_held FROM rosters r"
        " WHERE r.tournament = known.pk AND r.player = $5) = 1",
        ARGS(INT(tournament->key), INT(tournament->organiser.key), INT(actor), INT(0), INT(player)),
        0);
}

enum { OWN_PLACES = 2 }; /* those of the creator and the actor among the colleagues */

static void add_colleagues_of(Store *store, PlayerKey player, PlayerKeys *colleagues) {
    /* clang-format off */
    const char *sql =
        "SELECT t.organiser FROM " LATEST_NAMING("$1") THEN_JOIN "tournaments t"
        " WHERE t.pk = named.tournament AND " SQL_CO_ORGANISER_STANDS("$1", "t")
        " UNION SELECT c.player FROM (" MADE_BY("$1") ") AS own" THEN_JOIN "co_organisers c"
        " WHERE c.tournament = own.pk AND has_sent_list = 1"
        " AND " SQL_NO_BLOCK_BETWEEN("c.player", "$1");
    /* clang-format on */
    for (SqlRows rows = sql_query(store, sql, ARGS(INT(player))); sql_next(&rows);)
        *LIST_ADD(colleagues) = sql_integer(&rows);
}

PlayerKeys store_list_colleagues(Store *store, const TournamentRecord *tournament,
                                 PlayerKey actor) {
    PlayerKeys colleagues = {0};
    *LIST_ADD(&colleagues) = tournament->organiser.key;
    *LIST_ADD(&colleagues) = actor;
    add_colleagues_of(store, tournament->organiser.key, &colleagues);
    if (actor != tournament->organiser.key)
        add_colleagues_of(store, actor, &colleagues);
    return colleagues;
}

/* Whoever made the account holds it whatever has been erased. */
bool pupil_is_held(const PlayerRecord *player, bool is_held_on_roster,
                   const PlayerKeys *colleagues) {
    int count = is_held_on_roster ? colleagues->count : OWN_PLACES;
    for (int i = 0; player->enrolled_by && i < count; i++)
        if (colleagues->items[i] == player->enrolled_by)
            return true;
    return false;
}

bool store_holds_pupil(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       const PlayerRecord *player) {
    PlayerKeys colleagues = store_list_colleagues(store, tournament, actor);
    bool is_held = pupil_is_held(player, false, &colleagues) ||
                   (pupil_is_held(player, true, &colleagues) &&
                    find_holding_roster(store, tournament, actor, player->person.key));
    free(colleagues.items);
    return is_held;
}

void store_copy_roster_entry(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                             PlayerKey player) {
    int64_t from = find_holding_roster(store, tournament, actor, player);
    if (!from)
        return;
    sql_write(store,
              INSERT_COPIES
              " SELECT $1, player, label, external_id, 0, is_held"
              " FROM rosters r WHERE tournament = $2 AND player = $3 ON CONFLICT DO NOTHING",
              ARGS(INT(tournament->key), INT(from), INT(player)));
    store_touch_roster(store, tournament->key);
}
