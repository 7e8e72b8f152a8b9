/* Sync: one request that tells a client all that it has missed, however long it slept.
 *
 * Whatever is unfinished is simply sent again each time. What is over is sent once, by its place in
 * the news: each ending, and each later change, gets the next number, and the client's cursor holds
 * the last number that it has seen. The site numbers the news of matches (db/news.h), since its own
 * lists need that too. This feature numbers those of tournaments.
 *
 * A restore takes the numbers back, so the cursor also says when it was given (db/restores.h). */
#include "server/site/feature.h"
#include "server/features/sync/openapi.h"
#include "server/features/sync/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/due.h"

/* Of a player. `cursor` is the last of their tournaments that is done. */
enum { WORK_RENAMING_IN_TOURNAMENTS = 15 };

static void add_news(Txn *txn, const Event *event) {
    store_add_tournament_news(txn->store, event->tournament->key);
}

static void begin_renaming(Txn *txn, const Event *event) {
    due_save_work(txn, &(Work){WORK_RENAMING_IN_TOURNAMENTS, event->player, .due_ms = txn->now_ms});
}

/* A tournament that is over shows the present names of its organisers, entrants and guests. */
static bool rename_in_tournament(Txn *txn, Work *work) {
    work->cursor = store_next_tournament_naming(txn->store, work->subject, work->cursor);
    if (work->cursor)
        store_add_tournament_news(txn->store, work->cursor);
    return work->cursor;
}

static bool is_renaming(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_RENAMING_IN_TOURNAMENTS, player, &(Work){0});
}

const Feature SYNC_FEATURE = {
    "sync",
    .routes = SYNC_ROUTES,
    .work = {{WORK_RENAMING_IN_TOURNAMENTS, "the news of tournaments that name player",
              rename_in_tournament, "one for an account, which a further rename begins again"}},
    .is_renaming = is_renaming,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = begin_renaming, [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,      [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,      [EVENT_PLAYER_REMOVED] = begin_renaming,
            [EVENT_PLAYER_BLOCKED] = nothing,        [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,          [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,          [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,         [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,    [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,       [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = add_news,     [EVENT_TOURNAMENT_REVISED] = add_news,
            [EVENT_TITLE_CHANGED] = add_news,        [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
