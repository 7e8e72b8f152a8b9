#include "db/integrity.h"

#include "db/driver.h"
#include "db/work.h"

_Static_assert(WORK_GAMES == 2, "as in the query below");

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
        NULL};
    for (const char *const *query = queries; *query; query++)
        for (SqlRows rows = sql_query(store, *query, NO_ARGS); sql_next(&rows);)
            report(context, sql_text(&rows));
}
