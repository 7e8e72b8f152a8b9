#include "server/features/erasure/store.h"

#include "db/rows.h"

/* Fewer of those that will all have to be changed, since a slice has room for only so many. */
enum { LISTED_AT_ONCE = 64, NOTED_AT_ONCE = 16 };

static const Column FORMER_NAME_COLUMNS[] = {
    {"player", MEMBER(FormerName, player), KEY},
    {"number", MEMBER(FormerName, number), KEY},
    {"name", MEMBER(FormerName, name), FIXED},
    {"since_at", MEMBER(FormerName, since_at), FIXED},
    {"until_at", MEMBER(FormerName, until_at), FIXED},
    {0},
};
static const Table FORMER_NAMES = {"former_names", FORMER_NAME_COLUMNS};
static const Table TITLE_AUTHORS = {"title_authors",
                                    COLUMNS({"tournament"}, {"player"}, {"written_at"})};

void store_load_former_names(Store *store, PlayerKey player, FormerNames *names) {
    names->count = 0;
    for (SqlRows rows = rows_query(store, &FORMER_NAMES,
                                   "SELECT {columns} FROM former_names WHERE player = $1"
                                   " ORDER BY player, number LIMIT $2",
                                   ARGS(INT(player), INT(MAX_FORMER_NAMES)));
         sql_next(&rows);)
        rows_read(&rows, &names->items[names->count++]);
}

void store_add_former_name(Store *store, const FormerName *name) {
    rows_write(store, &FORMER_NAMES, "{insert}", name, NO_ARGS);
}

void store_remove_former_name(Store *store, const FormerName *name) {
    sql_write(store, "DELETE FROM former_names WHERE player = $1 AND number = $2",
              ARGS(INT(name->player), INT(name->number)));
}

void store_remove_former_names(Store *store, PlayerKey player) {
    sql_write(store, "DELETE FROM former_names WHERE player = $1", ARGS(INT(player)));
}

static const Column NOTES_COLUMNS[] = {
    {"place", MEMBER(MatchNotes, place)},
    {"pk", MEMBER(MatchNotes, key)},
    {"id", MEMBER(MatchNotes, id)},
    {"ended_by", MEMBER(MatchNotes, ended_by)},
    {"corrected_by", MEMBER(MatchNotes, corrected_by)},
    {"finished_at", MEMBER(MatchNotes, finished_at)},
    {"corrected_at", MEMBER(MatchNotes, corrected_at)},
    {"note", MEMBER(MatchNotes, notes.ending), OPTIONAL},
    {"correction_note", MEMBER(MatchNotes, notes.correction), OPTIONAL},
    {"annulled_at", MEMBER(MatchNotes, annulled_at)},
    {"annulment_note", MEMBER(MatchNotes, notes.annulment), OPTIONAL},
    {0},
};
static const Table NOTES = {.columns = NOTES_COLUMNS};

/* clang-format off */
#define NOTES_OF(places) \
    "SELECT {columns} FROM (" places " LIMIT $3" FENCE ") AS found" THEN_JOIN "matches" \
    " WHERE pk = match_pk ORDER BY place"
#define MATCHES_BY(column, condition) \
    "SELECT pk AS place, pk AS match_pk FROM matches WHERE " condition " AND " column " = $1" \
    " AND pk > $2 ORDER BY " column ", pk"

static const char *const NOTES_QUERIES[] = {
    [MATCHES_ENDED_WITH_A_NOTE] = NOTES_OF(MATCHES_BY("ended_by", "note <> '' AND ended_by > 0")),
    [MATCHES_CORRECTED] = NOTES_OF(MATCHES_BY("corrected_by", "corrected_by > 0")),
    [MATCHES_PLAYED] = NOTES_OF("SELECT number AS place, match_pk FROM news"
                                " WHERE player = $1 AND number > $2 ORDER BY player, number"),
};
/* clang-format on */

MatchNotesList store_list_notes(Store *store, NotesSource source, PlayerKey player, int64_t after) {
    MatchNotesList list = {0};
    int limit = source == MATCHES_ENDED_WITH_A_NOTE ? NOTED_AT_ONCE : LISTED_AT_ONCE;
    ROWS_COLLECT(
        rows_query(store, &NOTES, NOTES_QUERIES[source], ARGS(INT(player), INT(after), INT(limit))),
        &list);
    return list;
}

static SqlValue text_or_empty(const char *text) {
    return TEXT(text ? text : "");
}

void store_save_notes(Store *store, int64_t match, Notes notes) {
    sql_write_one(
        store,
        "UPDATE matches SET note = $2, correction_note = $3, annulment_note = $4 WHERE pk = $1",
        ARGS(INT(match), text_or_empty(notes.ending), text_or_empty(notes.correction),
             text_or_empty(notes.annulment)));
}

/* A title that was never changed has no row: its tournament's creator wrote it, at the start. */
#define OF_TITLE(column, otherwise)                                                                \
    "coalesce((SELECT " column " FROM title_authors WHERE tournament = t.pk), " otherwise ")"

static const Column TITLE_COLUMNS[] = {
    {"pk", MEMBER(Title, tournament)},
    {"name", MEMBER(Title, text)},
    {OF_TITLE("player", "organiser"), MEMBER(Title, author), COMPUTED},
    {OF_TITLE("written_at", "created_at"), MEMBER(Title, written_at), COMPUTED},
    {"finished_at", MEMBER(Title, finished_at)},
    {0},
};
static const Table TITLES = {.columns = TITLE_COLUMNS};

Titles store_list_titles(Store *store, int64_t after) {
    Titles titles = {0};
    ROWS_COLLECT(
        rows_query(store, &TITLES,
                   "SELECT {columns} FROM tournaments t WHERE pk > $1 ORDER BY pk LIMIT $2",
                   ARGS(INT(after), INT(LISTED_AT_ONCE))),
        &titles);
    return titles;
}

PlayerKey store_find_title_author(Store *store, int64_t tournament) {
    return sql_scalar(store,
                      "SELECT " OF_TITLE("player", "organiser") " FROM tournaments t WHERE pk = $1",
                      ARGS(INT(tournament)), 0);
}

int64_t store_find_title_date(Store *store, int64_t tournament) {
    return sql_scalar(
        store, "SELECT " OF_TITLE("written_at", "created_at") " FROM tournaments t WHERE pk = $1",
        ARGS(INT(tournament)), 0);
}

void store_save_title_author(Store *store, int64_t tournament, PlayerKey player, int64_t at) {
    sql_write(store,
              "INSERT INTO title_authors VALUES ($1, $2, $3) ON CONFLICT (tournament)"
              " DO UPDATE SET player = excluded.player, written_at = excluded.written_at",
              ARGS(INT(tournament), INT(player), INT(at)));
}

#define OR_IN(table) " UNION ALL SELECT 1 FROM " table " WHERE tournament = $1 AND player = $2"

bool store_is_named_in(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM tournaments WHERE pk = $1 AND organiser = $2" OR_IN("entrants")
                          OR_IN("guests") OR_IN("co_organisers") OR_IN("rosters"),
                      ARGS(INT(tournament), INT(player)), 0);
}

bool store_has_roster(Store *store, int64_t tournament) {
    return sql_scalar(store, "SELECT 1 FROM rosters WHERE tournament = $1 LIMIT 1",
                      ARGS(INT(tournament)), 0);
}

static const Table ACT_TEXTS = {
    .columns = COLUMNS({"pk", MEMBER(ActTexts, key)}, {"done_at", MEMBER(ActTexts, at)},
                       {"player", MEMBER(ActTexts, player)}, {"action", MEMBER(ActTexts, action)},
                       {"tournament_id", MEMBER(ActTexts, tournament_id)},
                       {"reason", MEMBER(ActTexts, reason)}, {"detail", MEMBER(ActTexts, detail)})};

ActTextsList store_list_act_texts(Store *store, int64_t after) {
    ActTextsList list = {0};
    ROWS_COLLECT(rows_query(store, &ACT_TEXTS,
                            "SELECT {columns} FROM acts WHERE pk > $1 ORDER BY pk LIMIT $2",
                            ARGS(INT(after), INT(LISTED_AT_ONCE))),
                 &list);
    return list;
}

void store_save_act_texts(Store *store, int64_t act, const char *reason, const char *detail) {
    sql_write_one(store, "UPDATE acts SET reason = $2, detail = $3 WHERE pk = $1",
                  ARGS(INT(act), TEXT(reason), TEXT(detail)));
}

bool store_remove_some_receipts(Store *store, PlayerKey player) {
    if (!sql_scalar(store, "SELECT 1 FROM receipts WHERE player = $1 LIMIT 1", ARGS(INT(player)),
                    0))
        return false;
    sql_write(store,
              "DELETE FROM receipts WHERE player = $1 AND request_key IN (SELECT request_key"
              " FROM receipts WHERE player = $1 ORDER BY player, request_key LIMIT $2)",
              ARGS(INT(player), INT(LISTED_AT_ONCE)));
    return true;
}

static void erase_those_removed_earlier(Store *store) {
    sql_write(store,
              "INSERT INTO work (kind, subject, stage, leases, due_ms)"
              " SELECT {WORK_ERASING}, pk, 0, 0, 0 FROM players WHERE deleted = 1",
              NO_ARGS);
}

/* clang-format off */
#define IS_ERASED(player) \
    "(SELECT deleted FROM players WHERE pk = " player ") = 1" \
    " AND " NONE_IN("work WHERE kind = {WORK_ERASING} AND subject = " player)

static const char *const CHECKS[] = {
    "SELECT 'match ' || id || ': it keeps the note of a player who was removed' FROM matches m"
    " WHERE correction_note <> '' AND " IS_ERASED("m.corrected_by")
    " OR note <> '' AND " IS_ERASED("m.ended_by"),

    "SELECT 'tournament ' || id || ': it keeps the title of a player who was removed'"
    " FROM (SELECT id, " OF_TITLE("player", "organiser") " AS author FROM tournaments t) AS titles"
    " WHERE " IS_ERASED("author"),

    "SELECT DISTINCT 'player number ' || player || ' was removed, and a former name is kept'"
    " FROM former_names f WHERE " IS_ERASED("f.player"),
    NULL};
/* clang-format off */
static const Share SHARED[] = {
    {"former_names", "former_names s WHERE player = $1", BY({"number"}),
     SHOWN({"name"}, {"since_at", AS_TIME}, {"until_at", AS_TIME})},
    {0},
};
/* clang-format on */

/* clang-format on */

const Schema ERASURE_SCHEMA = {
    .tables = TABLES(&FORMER_NAMES, &TITLE_AUTHORS),
    .constants = CONSTANTS(CONSTANT(WORK_ERASING)),
    .steps = (const MigrationStep[]){{30, erase_those_removed_earlier}, {0}},
    .checks = CHECKS,
    .shares = SHARED,
    .withheld = WITHHELD(
        {"title_authors", "it serves only to erase a title, which the tournament itself shows"}),
};
