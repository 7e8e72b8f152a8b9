/* What every site stores, whatever its features: players and matches. Here too are the queries
 * to which every part of the schema may add: the gate, and the checks. */
#include "db/acts.h"
#include "db/carrying.h"
#include "db/gate.h"
#include "db/match_row.h"
#include "db/players.h"
#include "db/schema.h"
#include "db/scores.h"
#include "db/site_texts.h"
#include "db/tokens.h"

static const char *const CHECKS[] = {
    /* First, the faults that the database can find in itself. */
    "{sqlite: SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'"
    " UNION ALL SELECT 'a row of ' || \"table\" || ' refers to a missing one of '"
    " || parent FROM pragma_foreign_key_check}"
    "{postgresql: SELECT 'the index ' || relname || ' is not valid' FROM pg_index"
    " JOIN pg_class c ON c.oid = indexrelid WHERE NOT indisvalid"
    " AND relnamespace = CAST(current_schema() AS regnamespace)}",
    "SELECT 'match ' || m.id || ': a seat''s copy of its status or settings differs'"
    " FROM seats s JOIN matches m ON m.pk = s.match_pk WHERE s.status <> m.status"
    " OR s.game <> m.game OR s.rated <> m.rated OR s.created_at <> m.created_at"
    " OR s.tournament <> m.tournament",
    GAP_QUERY("players", "pk", "players"), GAP_QUERY("matches", "pk", "matches"),
    GAP_QUERY("acts of moderation", "pk", "acts"),
    /* As a GAP_QUERY, less the numbers that restores have skipped. */
    "WITH given AS (SELECT min(seq) AS low, max(seq) AS high, count(*) AS used FROM matches"
    "  WHERE seq > 0),"
    " gaps AS (SELECT high - low + 1 - used - (SELECT coalesce(sum(first_seq - kept_seq - 1), 0)"
    "  FROM restores WHERE kept_seq >= low AND first_seq <= high) AS missing FROM given)"
    " SELECT 'the numbering shows that results are missing: ' || missing FROM gaps"
    " WHERE missing > 0",
    "SELECT 'match ' || m.id || ': it is finished, but has no number among the changes'"
    " FROM matches m LEFT JOIN changes c ON c.match_pk = m.pk WHERE m.seq > 0 AND number IS NULL",
    NULL};

/* Each is defined beside its queries, and only this list needs them all. */
extern const Table TOKENS, RECOVERY_CODES, RECEIPTS, SCORES, RIVALRIES, REFUSALS, WORK, NEWS,
    LATER_NEWS, CHANGES, CHANGE_OFFSETS, RESTORES;
static const Table OUTLINES = {"outlines", COLUMNS({"outline", COLUMN_TEXT}, {"player"})};

/* The tables `site`, `vocabulary`, `journal` and `morpion_format` are about the database itself. */
const Schema CORE_SCHEMA = {
    .tables = TABLES(&PLAYERS, &OUTLINES, &TOKENS, &RECOVERY_CODES, &RECEIPTS, &MATCHES, &SEATS,
                     &SCORES, &RIVALRIES, &REFUSALS, &WORK, &NEWS, &LATER_NEWS, &CHANGES,
                     &CHANGE_OFFSETS, &RESTORES, &LEFT_BEHIND, &ACTS, &SITE_TEXTS),
    .constants = CONSTANTS(
        CONSTANT(MATCH_WAITING), CONSTANT(MATCH_ACTIVE), CONSTANT(MATCH_FINISHED),
        CONSTANT(MATCH_ABORTED), CONSTANT(SIDE_NONE), CONSTANT(SIDE_X), CONSTANT(SIDE_O),
        CONSTANT(TIMER_NONE), CONSTANT(STANDING_PRESENT), CONSTANT(STANDING_SIGNED_OUT),
        CONSTANT(STANDING_LOCKED_OUT), CONSTANT(STANDING_SUSPENDED), CONSTANT(STANDING_REMOVED),
        CONSTANT(INVITATIONS_FROM_ANYBODY), CONSTANT(BARRIER_NONE), CONSTANT(BARRIER_OWN_BLOCK),
        CONSTANT(TOKEN_ID_LENGTH), CONSTANT(BARRIER_THEIR_BLOCK)),
    .steps = (const MigrationStep[]){{12, store_count_old_corrections}, {0}},
    .checks = CHECKS,
    .shares = CORE_SHARES,
    .withheld = CORE_WITHHELD,
};

bool store_is_shut_out(Store *store, int64_t refuser, int64_t refused) {
    return sql_scalar(store, "SELECT 1 FROM {GATE} WHERE refuser = $1 AND refused = $2",
                      ARGS(INT(refuser), INT(refused)), 0);
}

void store_check_integrity(Store *store, void (*report)(void *context, const char *damage),
                           void *context) {
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const char *const *check = (*part)->checks; check && *check; check++)
            for (SqlRows rows = sql_query(store, *check, NO_ARGS); sql_next(&rows);)
                report(context, sql_text(&rows));
}
