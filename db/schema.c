#include "db/schema.h"

#include <stdio.h>
#include <string.h>

#include "db/query.h"

enum { MAX_PARTS = 32, SHUT_OUT_SIZE = 512 };

static const char *const CHECKS[] = {
    "SELECT 'match ' || m.id || ': a seat''s copy of its status or settings differs'"
    " FROM seats s JOIN matches m ON m.pk = s.match_pk WHERE s.status <> m.status"
    " OR s.game <> m.game OR s.rated <> m.rated OR s.created_at <> m.created_at"
    " OR s.tournament <> m.tournament",
    GAP_QUERY("players", "pk", "players"), GAP_QUERY("matches", "pk", "matches"),
    GAP_QUERY("results", "seq", "matches WHERE seq > 0"), NULL};

/* The site's own row differs between the kinds of store, and so is not among these. */
static const char *const TABLES[] = {"players",  "outlines", "tokens", "receipts",
                                     "matches",  "seats",    "scores", "rivalries",
                                     "refusals", "work",     "news",   NULL};

static const Term TERMS[] = {{"plies", 0, GAME_MAX_PLIES},
                             {"team sizes", 1, MATCH_MAX_TEAM},
                             {"match statuses", 0, MATCH_STATUS_COUNT - 1},
                             {"reasons for aborting", 0, ABORT_REASON_COUNT - 1},
                             {"causes of resigning", 0, RESIGN_CAUSE_COUNT - 1},
                             {"kinds of timer", 0, TIMER_KIND_COUNT - 1},
                             {"rules of rating", 0, RATING_RULE_COUNT - 1},
                             {0}};

static const Schema CORE = {TABLES, TERMS, CHECKS};

static const Schema *parts[MAX_PARTS + 1] = {&CORE};
static int part_count = 1;
static char shut_out[SHUT_OUT_SIZE];

void schema_add(const Schema *schema) {
    parts[part_count++] = schema;
    if (!schema->shut_out)
        return;
    size_t length = strlen(shut_out);
    snprintf(shut_out + length, sizeof shut_out - length, "%s%s", length ? " UNION ALL " : "",
             schema->shut_out);
}

const Schema *const *schema_parts(void) {
    return parts;
}

const char *schema_shut_out(void) {
    return *shut_out ? shut_out : "SELECT 0 AS refuser, 0 AS refused";
}

bool store_is_shut_out(Store *store, int64_t refuser, int64_t refused) {
    Query query = {0};
    query_add(&query, "SELECT 1 FROM (");
    query_add(&query, schema_shut_out());
    query_add(&query, ") gate WHERE refuser = $1 AND refused = $2");
    return sql_scalar(store, query.sql, ARGS(INT(refuser), INT(refused)), 0);
}
