#include "db/integrity.h"

#include "db/driver.h"
#include "db/work.h"

_Static_assert(WORK_GAMES == 2 && WORK_OVERDUE == 11, "as in the queries below");

/* These records are numbered in order and never deleted, so a gap is a loss. */
#define MISSING(column) "(max(" column ") - min(" column ") + 1 - count(*))"
#define GAP_QUERY(what, column, rows)                                                              \
    "SELECT 'the numbering shows that " what                                                       \
    " are missing: ' || " MISSING(column) " FROM " rows " HAVING " MISSING(column) " > 0"

void store_check_integrity(Store *store, void (*report)(void *context, const char *damage),
                           void *context) {
    const char *const queries[] = {
        store->driver->damage_query,
        "SELECT 'match ' || m.id || ': a seat''s copy of its status or settings differs'"
        " FROM seats s JOIN matches m ON m.pk = s.match_pk WHERE s.status <> m.status"
        " OR s.game <> m.game OR s.rated <> m.rated OR s.created_at <> m.created_at"
        " OR s.tournament <> m.tournament",
        "SELECT DISTINCT 'tournament ' || t.id || ': its games are due, and nothing will make them'"
        " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.need > 0"
        " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = 2 AND subject = t.pk)",
        "SELECT 'tournament ' || id || ': it waits for its entrants, and nothing looks for them'"
        " FROM tournaments t WHERE overdue = 1"
        " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = 11 AND subject = t.pk)",
        GAP_QUERY("players", "pk", "players"),
        GAP_QUERY("matches", "pk", "matches"),
        GAP_QUERY("results", "seq", "matches WHERE seq > 0"),
        GAP_QUERY("tournaments", "pk", "tournaments"),
        NULL};
    for (const char *const *query = queries; *query; query++)
        for (SqlRows rows = sql_query(store, *query, NO_ARGS); sql_next(&rows);)
            report(context, sql_text(&rows));
}
