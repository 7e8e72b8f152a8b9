#include "server/features/annulments/store.h"

#include "db/rows.h"

static const Column SWEEP_COLUMNS[] = {
    {"pk", MEMBER(Sweep, key), KEY},
    {"player", MEMBER(Sweep, player), FIXED},
    {"asked_by", MEMBER(Sweep, asked_by), FIXED},
    {"since_at", MEMBER(Sweep, since_at), FIXED},
    {"note", MEMBER(Sweep, note)},
    {"newest_news", MEMBER(Sweep, newest_news), FIXED},
    {"next_news", MEMBER(Sweep, next_news)},
    {"annulled", MEMBER(Sweep, annulled)},
    {"skipped", MEMBER(Sweep, skipped)},
    {0},
};
static const Table SWEEPS = {"sweeps", SWEEP_COLUMNS};
static const Table SWEPT_OPPONENTS = {"swept_opponents", COLUMNS({"sweep"}, {"player"})};

const Schema ANNULMENTS_SCHEMA = {
    .tables = TABLES(&SWEEPS, &SWEPT_OPPONENTS),
    .withheld = WITHHELD({"sweeps swept_opponents",
                          "the progress of work, which shows in the matches and the acts"}),
};

int64_t store_last_ending_news(Store *store, PlayerKey player) {
    return sql_scalar(store, "SELECT max(number) FROM news WHERE player = $1", ARGS(INT(player)),
                      0);
}

void store_save_sweep(Store *store, Sweep *sweep) {
    if (!sweep->key)
        sweep->key = sql_scalar(store, "SELECT max(pk) FROM sweeps", NO_ARGS, 0) + 1;
    rows_write(store, &SWEEPS, "{upsert}", sweep, NO_ARGS);
}

bool store_load_sweep(Store *store, int64_t key, Sweep *sweep) {
    return rows_first(
        rows_query(store, &SWEEPS, "SELECT {columns} FROM sweeps WHERE pk = $1", ARGS(INT(key))),
        sweep);
}

#define UNDER_WAY " FROM sweeps WHERE next_news > 0 AND player = $1"

static const char NEXT_SWEEP[] =
    "SELECT {columns}" UNDER_WAY
    " AND " UNINDEXED("pk") " > $2 ORDER BY " UNINDEXED("pk") " LIMIT 1";

bool store_load_later_sweep(Store *store, PlayerKey player, int64_t after_key, Sweep *sweep) {
    return rows_first(rows_query(store, &SWEEPS, NEXT_SWEEP, ARGS(INT(player), INT(after_key))),
                      sweep);
}

bool store_load_next_sweep(Store *store, PlayerKey player, Sweep *sweep) {
    return store_load_later_sweep(store, player, 0, sweep);
}

int64_t store_find_same_sweep(Store *store, const Sweep *like) {
    return sql_scalar(store,
                      "SELECT pk" UNDER_WAY
                      " AND asked_by = $2 AND since_at = $3 AND note = $4 AND newest_news = $5",
                      ARGS(INT(like->player), INT(like->asked_by), INT(like->since_at),
                           TEXT(like->note), INT(like->newest_news)),
                      0);
}

bool store_note_swept_opponent(Store *store, int64_t sweep, PlayerKey opponent) {
    if (sql_scalar(store, "SELECT 1 FROM swept_opponents WHERE sweep = $1 AND player = $2",
                   ARGS(INT(sweep), INT(opponent)), 0))
        return false;
    sql_write_one(store, "INSERT INTO swept_opponents VALUES ($1, $2)",
                  ARGS(INT(sweep), INT(opponent)));
    return true;
}

/* A win counts whether it was played, and so moved the ratings, or was given by a correction. */
/* clang-format off */
#define IS_WANTED                                                                                  \
    "(SELECT count(*) FROM matches m WHERE m.pk = n.match_pk AND n.is_result = 1"                  \
    " AND " UNINDEXED("m.rated") " = 1 AND m.annulled_at = 0"                                      \
    " AND " UNINDEXED("m.finished_at") " >= $3"                                                    \
    " AND (SELECT side FROM seats WHERE match_pk = n.match_pk AND player = $1)"                    \
    " IN (m.winner, CASE WHEN m.corrected_at > 0 THEN m.corrected_winner ELSE m.winner END))"
/* clang-format on */

static const Table PAST_MATCHES = {
    .columns = COLUMNS({"n.number", MEMBER(PastMatch, news), COMPUTED},
                       {"n.match_pk", MEMBER(PastMatch, key), COMPUTED},
                       {IS_WANTED, MEMBER(PastMatch, is_wanted), COMPUTED})};

PastMatches store_list_past_matches(Store *store, const Sweep *sweep, size_t limit) {
    PastMatches matches = {0};
    ROWS_COLLECT(rows_query(store, &PAST_MATCHES,
                            "SELECT {columns} FROM news n WHERE n.player = $1 AND n.number <= $2"
                            " ORDER BY n.number DESC LIMIT $4",
                            ARGS(INT(sweep->player), INT(sweep->next_news), INT(sweep->since_at),
                                 INT((int64_t)limit))),
                 &matches);
    return matches;
}
