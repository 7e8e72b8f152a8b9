/* Sync: one request that tells a client all that it has missed, however long it slept.
 *
 * Whatever is unfinished is simply sent again each time. What is over is sent once, by its place in
 * the news: each ending, and each later change, gets the next number, and the client's cursor holds
 * the last number that it has seen. The site numbers the news of matches (db/news.h), since its own
 * lists need that too. This feature numbers those of tournaments. */
#include "server/site/feature.h"
#include "server/features/sync/openapi.h"
#include "server/features/sync/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

static void add_news(Txn *txn, const Event *event) {
    store_add_tournament_news(txn->store, event->tournament->key);
}

const Feature SYNC_FEATURE = {
    "sync",
    .routes = SYNC_ROUTES,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,      [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,    [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,    [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,      [EVENT_MATCH_MADE] = nothing,
            [EVENT_TURN_BEGAN] = nothing,          [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing,         [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,  [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,         [EVENT_TOURNAMENT_ENDED] = add_news,
            [EVENT_TOURNAMENT_REVISED] = add_news, [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
