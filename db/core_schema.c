/* What every site stores, whatever its features: players and matches. */
#include "db/records.h"
#include "db/schema.h"
#include "db/sql.h"

static const char *const CHECKS[] = {
    "SELECT 'match ' || m.id || ': a seat''s copy of its status or settings differs'"
    " FROM seats s JOIN matches m ON m.pk = s.match_pk WHERE s.status <> m.status"
    " OR s.game <> m.game OR s.rated <> m.rated OR s.created_at <> m.created_at"
    " OR s.tournament <> m.tournament",
    GAP_QUERY("players", "pk", "players"), GAP_QUERY("matches", "pk", "matches"),
    GAP_QUERY("results", "seq", "matches WHERE seq > 0"), NULL};

/* The site's own row differs between the kinds of store, and so is not among these. */
static const Table *const CORE_TABLES[] = {
    &(Table){"players"},  &(Table){"outlines"}, &(Table){"tokens"}, &(Table){"receipts"},
    &(Table){"matches"},  &(Table){"seats"},    &(Table){"scores"}, &(Table){"rivalries"},
    &(Table){"refusals"}, &(Table){"work"},     &(Table){"news"},   NULL};

static const Term TERMS[] = {{"plies", 0, GAME_MAX_PLIES},
                             {"team sizes", 1, MATCH_MAX_TEAM},
                             {"match statuses", 0, MATCH_STATUS_COUNT - 1},
                             {"reasons for aborting", 0, ABORT_REASON_COUNT - 1},
                             {"causes of resigning", 0, RESIGN_CAUSE_COUNT - 1},
                             {"kinds of timer", 0, TIMER_KIND_COUNT - 1},
                             {"rules of rating", 0, RATING_RULE_COUNT - 1},
                             {0}};

const Schema CORE_SCHEMA = {
    .tables = CORE_TABLES,
    .constants = CONSTANTS(CONSTANT(MATCH_WAITING), CONSTANT(MATCH_ACTIVE),
                           CONSTANT(MATCH_FINISHED), CONSTANT(MATCH_ABORTED), CONSTANT(SIDE_NONE),
                           CONSTANT(SIDE_X), CONSTANT(SIDE_O), CONSTANT(TIMER_NONE)),
    .terms = TERMS,
    .checks = CHECKS,
};

bool store_is_shut_out(Store *store, int64_t refuser, int64_t refused) {
    return sql_scalar(store, "SELECT 1 FROM {GATE} WHERE refuser = $1 AND refused = $2",
                      ARGS(INT(refuser), INT(refused)), 0);
}
