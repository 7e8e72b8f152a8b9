#include "server/features/submissions/store.h"

#include "db/columns.h"
#include "db/rows.h"

#define LATEST_OF_ENTRANT(column)                                                                  \
    "(SELECT " column " FROM latest_programs l"                                                    \
    " WHERE l.tournament = g.tournament AND l.player = g.player)"

static const Column PROGRAM_COLUMNS[] = {
    {"pk", MEMBER(ProgramRecord, key), KEY},
    {"id", MEMBER(ProgramRecord, id), FIXED},
    {"tournament", MEMBER(ProgramRecord, tournament), FIXED},
    {"player", MEMBER(ProgramRecord, player.key), FIXED | WRITE_ONLY},
    JOINED("p", ProgramRecord, player, PERSON_GROUP),
    {"payer", MEMBER(ProgramRecord, payer), FIXED},
    {"file", MEMBER(ProgramRecord, file)},
    {"sha256", MEMBER(ProgramRecord, sha256), FIXED},
    {"size", MEMBER(ProgramRecord, size), FIXED, WITHIN(1, PROGRAM_MAX_SIZE)},
    {"filename", MEMBER(ProgramRecord, filename)},
    {"protocol", MEMBER(ProgramRecord, protocol), FIXED,
     TERM("protocols of programs", 0, SPEAKS_CODINGAME)},
    {"language", MEMBER(ProgramRecord, language)},
    {"status", MEMBER(ProgramRecord, status), TERM("statuses of programs", 0, PROGRAM_FAILED)},
    {"remark", MEMBER(ProgramRecord, remark), TERM("remarks on programs", 0, REMARK_COUNT - 1)},
    {"round", MEMBER(ProgramRecord, round), FIXED},
    {"is_kept", MEMBER(ProgramRecord, is_kept)},
    {"created_at", MEMBER(ProgramRecord, created_at), FIXED},
    {"(SELECT id FROM tournaments WHERE pk = g.tournament)", MEMBER(ProgramRecord, tournament_id),
     COMPUTED},
    {"CASE WHEN g.pk = " LATEST_OF_ENTRANT("playing") " THEN 1 ELSE 0 END",
     MEMBER(ProgramRecord, plays), COMPUTED},
    {0},
};
const Table PROGRAMS = {"programs", PROGRAM_COLUMNS, .alias = "g"};
const Table LATEST_PROGRAMS = {
    "latest_programs",
    COLUMNS({"tournament", .use = KEY}, {"player", .use = KEY}, {"newest"}, {"playing"})};

/* clang-format off */
#define SELECT_FROM(rows) "SELECT {columns} FROM " rows THEN_JOIN "players p WHERE p.pk = g.player"
#define SELECT_BY_KEY(key) SELECT_FROM("programs g") " AND g.pk = " key
/* `keys` is a query for a page of them, as the column `pk`. */
#define SELECT_NEWEST_FIRST(keys) \
    SELECT_FROM("(" keys " ORDER BY pk DESC LIMIT $3" FENCE ") AS picked" THEN_JOIN "programs g") \
    " AND g.pk = picked.pk ORDER BY picked.pk DESC"

#define IS_UNTRIED "status <= {PROGRAM_WAITING}" /* as the partial indexes have it */
#define IS_WAITING IS_UNTRIED " AND " UNINDEXED("status") " = {PROGRAM_WAITING}"
#define IS_SHOWN UNINDEXED("status") " > {PROGRAM_ARRIVING}"
#define IS_PAID_BY(payer) "payer = " payer " AND file > 0"
#define IS_SPARE \
    "(is_kept = 0 AND status > {PROGRAM_WAITING} AND pk <> " LATEST_OF_ENTRANT("playing") \
    " AND pk <> " LATEST_OF_ENTRANT("newest") ")"
/* clang-format on */

static bool find(Store *store, const char *sql, SqlArguments arguments, ProgramRecord *program) {
    return rows_first(rows_query(store, &PROGRAMS, sql, arguments), program);
}

static ProgramRecords list(Store *store, const char *sql, SqlArguments arguments) {
    ProgramRecords programs = {0};
    ROWS_COLLECT(rows_query(store, &PROGRAMS, sql, arguments), &programs);
    return programs;
}

bool store_load_program(Store *store, int64_t key, ProgramRecord *program) {
    return find(store, SELECT_BY_KEY("$1"), ARGS(INT(key)), program);
}

bool store_find_program(Store *store, const char *id, ProgramRecord *program) {
    return find(store, SELECT_FROM("programs g") " AND g.id = $1", ARGS(TEXT(id)), program);
}

bool store_find_playing_program(Store *store, int64_t tournament, PlayerKey player,
                                ProgramRecord *program) {
    return find(store,
                SELECT_BY_KEY(
                    "(SELECT playing FROM latest_programs WHERE tournament = $1 AND player = $2)"),
                ARGS(INT(tournament), INT(player)), program);
}

/* Versions may be stored or tried out of order, so the higher key wins. */
static void update_latest(Store *store, const ProgramRecord *program) {
    bool can_play = program->status == PROGRAM_READY && program->file;
    sql_write(store,
              "INSERT INTO latest_programs AS l VALUES ($1, $2, $3, $4)"
              " ON CONFLICT (tournament, player) DO UPDATE"
              " SET newest = CASE WHEN $3 > l.newest THEN $3 ELSE l.newest END,"
              " playing = CASE WHEN $4 > l.playing OR $3 = l.playing THEN $4 ELSE l.playing END",
              ARGS(INT(program->tournament), INT(program->player.key), INT(program->key),
                   INT(can_play ? program->key : 0)));
}

void store_save_program(Store *store, ProgramRecord *program) {
    if (!program->key)
        program->key = sql_scalar(store, "SELECT max(pk) FROM programs", NO_ARGS, 0) + 1;
    rows_write(store, &PROGRAMS, "{upsert}", program, NO_ARGS);
    if (program->status != PROGRAM_ARRIVING)
        update_latest(store, program);
}

void store_save_program_language(Store *store, int64_t key, const char *language) {
    sql_write(store, "UPDATE programs SET language = $2 WHERE pk = $1",
              ARGS(INT(key), TEXT(language)));
}

void store_remove_program(Store *store, int64_t key) {
    sql_write_one(store, "DELETE FROM programs WHERE pk = $1", ARGS(INT(key)));
}

void store_keep_playing_program(Store *store, int64_t tournament, PlayerKey player,
                                const char *sha256) {
    sql_write(store,
              "UPDATE programs SET is_kept = 1 WHERE is_kept = 0 AND sha256 = $3"
              " AND pk = (SELECT playing FROM latest_programs WHERE tournament = $1"
              " AND player = $2)",
              ARGS(INT(tournament), INT(player), TEXT(sha256)));
}

/* clang-format off */
#define SHOWN_KEYS(condition) "SELECT pk FROM programs WHERE " condition " AND pk < $2 AND " IS_SHOWN
#define LATEST_KEYS(column) \
    "SELECT " column " AS pk FROM latest_programs WHERE tournament = $1" \
    " AND $4 IN (0, " UNINDEXED("player") ") AND " column " BETWEEN 1 AND $2 - 1"

ProgramRecords store_list_programs(Store *store, ProgramFilter filter, int64_t before_key,
                                   int limit) {
    SqlArguments arguments =
        ARGS(INT(filter.tournament), INT(before_key), INT(limit), INT(filter.player));
    if (filter.only_latest)
        return list(store,
                    SELECT_NEWEST_FIRST(LATEST_KEYS("newest") " UNION " LATEST_KEYS("playing")),
                    arguments);
    if (filter.player)
        return list(store, SELECT_NEWEST_FIRST(SHOWN_KEYS("tournament = $1 AND player = $4")),
                    arguments);
    return list(store, SELECT_NEWEST_FIRST(SHOWN_KEYS("tournament = $1")),
                ARGS(INT(filter.tournament), INT(before_key), INT(limit)));
}

bool store_has_programs(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM latest_programs WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

bool store_find_overtaken_program(Store *store, int64_t tournament, PlayerKey player, int kept,
                                  ProgramRecord *program) {
    return find(store,
                SELECT_BY_KEY("(SELECT pk FROM programs WHERE tournament = $1 AND player = $2"
                              " AND " IS_WAITING " ORDER BY pk DESC LIMIT 1 OFFSET $3)"),
                ARGS(INT(tournament), INT(player), INT(kept)), program);
}

bool store_find_waiting_program(Store *store, int64_t tournament, ProgramRecord *program) {
    return find(store,
                SELECT_BY_KEY("(SELECT pk FROM programs WHERE tournament = $1 AND " IS_WAITING
                              " ORDER BY player, pk LIMIT 1)"),
                ARGS(INT(tournament)), program);
}

bool store_find_program_to_erase(Store *store, PlayerKey player, ProgramRecord *program) {
    return find(store,
                SELECT_BY_KEY("(SELECT pk FROM programs WHERE player = $1 AND filename <> ''"
                              " ORDER BY pk LIMIT 1)"),
                ARGS(INT(player)), program);
}

bool store_sources_have_programs(Store *store, int64_t tournament) {
    return sql_scalar(store,
                      "SELECT max((SELECT 1 FROM latest_programs WHERE tournament = s.source"
                      " ORDER BY player LIMIT 1)) FROM sources s WHERE s.tournament = $1",
                      ARGS(INT(tournament)), 0);
}

#define EARLIER_KEY(column) \
    "(SELECT max((SELECT " column " FROM latest_programs WHERE tournament = s.source" \
    " AND player = $2)) FROM sources s WHERE s.tournament = $1)"

ProgramRecords store_list_earlier_programs(Store *store, int64_t tournament, PlayerKey player) {
    return list(store,
                SELECT_FROM("programs g")
                " AND g.pk IN (" EARLIER_KEY("playing") ", " EARLIER_KEY("newest") ")"
                " AND " NONE_IN("latest_programs WHERE tournament = $1 AND player = $2")
                " ORDER BY " UNINDEXED("g.pk"),
                ARGS(INT(tournament), INT(player)));
}

#define SELECT_HOLDING(size, condition) \
    "SELECT sum(bytes), sum(versions) FROM (SELECT max(" size ") AS bytes, count(*) AS versions" \
    " FROM programs g WHERE " IS_PAID_BY("$1") condition " GROUP BY " UNINDEXED("file") ") AS own"

Holding store_load_holding(Store *store, PlayerKey payer) {
    Holding holding = {0};
    sql_integers(store, SELECT_HOLDING("size", ""), ARGS(INT(payer)),
                 INTO(&holding.bytes, &holding.versions));
    return holding;
}

Holding store_load_needed_holding(Store *store, PlayerKey payer, const char *but_sha256) {
    Holding holding = {0};
    sql_integers(store,
                 SELECT_HOLDING("CASE WHEN sha256 = $2 THEN 0 ELSE size END", " AND NOT " IS_SPARE),
                 ARGS(INT(payer), TEXT(but_sha256)), INTO(&holding.bytes, &holding.versions));
    return holding;
}

bool store_find_spare_program(Store *store, PlayerKey payer, ProgramRecord *program) {
    return find(store,
                SELECT_BY_KEY("(SELECT pk FROM programs g WHERE " IS_PAID_BY("$1") " AND " IS_SPARE
                              " ORDER BY pk LIMIT 1)"),
                ARGS(INT(payer)), program);
}
/* clang-format on */
