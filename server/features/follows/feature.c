/* Following: a private list of the players whom one likes to play, and which of them are online.
 *
 * It goes one way, and nobody is told that they are followed. It gives the follower nothing that
 * is not public already. It does let the one who is followed invite a follower who takes
 * invitations only from such players: this feature's schema tells the gate (db/gate.h) so. */
#include "server/site/feature.h"

#include <stdlib.h>

#include "server/features/follows/openapi.h"
#include "server/features/follows/store.h"
#include "server/site/commit/carrying.h"
#include "server/site/commit/due.h"
#include "server/site/matches/offers.h"

enum { WORK_FORGETTING_FOLLOWS = 30 };

/* The block itself has the invitations between the two reviewed. */
static void end_both_ways(Txn *txn, const Event *event) {
    store_set_following(txn->store, event->player, event->other, false);
    store_set_following(txn->store, event->other, event->player, false);
}

/* A player may have any number of followers. Their lists leave out a removed player meanwhile. */
static void begin_forgetting(Txn *txn, const Event *event) {
    if (store_forget_some_follows(txn->store, event->player))
        due_save_work(txn, &(Work){WORK_FORGETTING_FOLLOWS, event->player, .due_ms = txn->now_ms});
}

static bool forget(Txn *txn, Work *work) {
    while (store_forget_some_follows(txn->store, work->subject))
        if (!txn_has_room(txn))
            return true;
    return false;
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_FORGETTING_FOLLOWS, player, &(Work){0});
}

/* Following somebody may let them invite you, so a restore must not begin it again. */
static void carry_unfollows(Carrying *carrying, const PlayerRecord *player) {
    Txn *txn = carrying->txn;
    PlayerKey me = player->person.key;
    Followed followed = store_list_followed(txn->store, me, 0);
    for (int i = 0; i < followed.count; i++) {
        PlayerKey other = followed.items[i];
        bool has_ended =
            carrying_has_player(carrying, other) && !store_is_following(carrying->from, me, other);
        if (!carrying_was_read(carrying, "the follows of players", player->person.name) ||
            !has_ended)
            continue;
        store_set_following(txn->store, me, other, false);
        offers_ask_for_review(txn, me);
        carrying_count(carrying, "follows ended", NULL);
    }
    free(followed.items);
}

const Feature FOLLOWS_FEATURE = {
    "follows",
    .routes = FOLLOWS_ROUTES,
    .schema = &FOLLOWS_SCHEMA,
    .work = {{WORK_FORGETTING_FOLLOWS, "the forgetting of the follows of player", forget,
              "once for an account; each row that it deletes was counted against its follower"}},
    .is_removing = is_removing,
    .carry_over_player = carry_unfollows,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,       [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,     [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,     [EVENT_PLAYER_REMOVED] = begin_forgetting,
            [EVENT_PLAYER_BLOCKED] = end_both_ways, [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,         [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,         [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,        [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,   [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,      [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,     [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,        [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
