/* Blocks: a player can shut another out. Neither can then invite the other, join a match with the
 * other in it, or meet the other in matchmaking. Whoever is blocked also cannot reach the other's
 * sync by inviting them to a tournament.
 *
 * None of those places knows of blocks. Each asks the site's one gate (db/gate.h), to which this
 * feature's schema adds its table. */
#include "server/site/feature.h"
#include "server/features/blocks/openapi.h"
#include "server/features/blocks/store.h"
#include "server/site/commit/carrying.h"

/* A block that has been lifted since the backup stays, and can be lifted again. */
static void carry_blocks(Carrying *carrying, const PlayerRecord *player) {
    Txn *txn = carrying->txn;
    PlayerKey by = player->person.key;
    for (PlayerKey other = 0; (other = store_next_blocked(carrying->from, by, other));) {
        if (store_is_blocked(txn->store, by, other) || !carrying_has_player(carrying, other))
            continue;
        store_set_blocked(txn->store, by, other, true);
        features_tell(txn, (Event){EVENT_PLAYER_BLOCKED, by, other});
        carrying_count(carrying, "blocks made", NULL);
    }
    carrying_was_read(carrying, "the blocks of players", player->person.name);
}

const Feature BLOCKS_FEATURE = {
    "blocks",
    .routes = BLOCKS_ROUTES,
    .schema = &BLOCKS_SCHEMA,
    .carry_over_player = carry_blocks,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = nothing,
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
