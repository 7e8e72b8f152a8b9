/* Reports: any player can tell the moderators of a player, a match or a tournament. A report does
 * nothing by itself. It waits in a queue, oldest first, until a moderator has looked and closed it.
 *
 * Whoever is reported must never learn by whom, and may be a moderator. So a report notes whom its
 * subject names, its parties, and no moderator among them can read it. One that accuses a moderator
 * can be read by the others, but only the admin closes it.
 *
 * Nor may they get rid of the evidence. A name or a title is copied into the report, and the
 * matches that go with it are sought from the moment when it was sent.
 *
 *   routes/sending.c   a new report, repeats, and the limits
 *   routes/queue.c     reading and closing
 *   routes/evidence.c  the players, matches and tournament that are shown with one
 *   erasing.c          what a removal takes out of them
 *   view.c             a report as JSON
 *   store.c            all SQL
 */
#include "server/site/feature.h"
#include "db/sql.h"
#include "server/features/reports/erasing.h"
#include "server/features/reports/openapi.h"
#include "server/features/reports/store.h"
#include "server/site/commit/carrying.h"
#include "server/site/commit/due.h"

static void begin_erasing(Txn *txn, const Event *event) {
    due_save_work(txn, &(Work){WORK_ERASING_IN_REPORTS, event->player, .due_ms = txn->now_ms});
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_ERASING_IN_REPORTS, player, &(Work){0});
}

/* Their subjects may be gone, so they are not carried over. But somebody may be waiting for help.
 */
static void count_lost_reports(Carrying *carrying) {
    if (carrying->newer_count)
        return;
    for (SqlRows rows = sql_query(carrying->from,
                                  "SELECT id FROM reports WHERE closed = 0 ORDER BY pk", NO_ARGS);
         sql_next(&rows);) {
        const char *id = sql_text(&rows);
        if (!sql_scalar(carrying->txn->store, "SELECT 1 FROM reports WHERE id = $1", ARGS(TEXT(id)),
                        0))
            carrying_count(carrying,
                           "open reports that are lost, and that only the replaced database has",
                           id);
    }
    carrying_was_read(carrying, "the list of reports", NULL);
}

static _Atomic int64_t open_reports; /* as they were last counted */

static void read_metrics(Store *store) {
    int64_t count = store_count_open_reports(store);
    if (!store_failed(store))
        open_reports = count;
}

static void write_metrics(Buffer *out) {
    metrics_write_gauge(out, "morpion_open_reports", "Reports that wait for a moderator.",
                        open_reports);
}

const Feature REPORTS_FEATURE = {
    "reports",
    .routes = REPORTS_ROUTES,
    .schema = &REPORTS_SCHEMA,
    .work = {{WORK_ERASING_IN_REPORTS, "the erasing from reports of player", reports_erase_some,
              "once for an account: it reads all reports, a few at a time"}},
    .is_removing = is_removing,
    .carry_over = count_lost_reports,
    .read_metrics = read_metrics,
    .write_metrics = write_metrics,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = begin_erasing,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,       [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,       [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,      [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,    [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,   [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,      [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
