/* Web Push: a player's browser is told what waits for them, even with the page closed.
 *
 * A browser subscribes with an address at its maker's push service, and keys that let only it read
 * what is sent there (routes.c). At an event, noting.c stores a notice for each browser that it may
 * concern. A notice has no words: only a kind, a match or a tournament, and a time. deliveries.c
 * takes them as due work, and holds them back while the player is looking. At the last moment
 * news.c asks whether each is still true, and message.c puts it into words. posting.c then has a
 * courier encrypt it (crypto.c) and send it.
 *
 * So most events need no answer here. A rename, a block or a suspension shows when a notice is
 * read, and the database itself deletes a subscription together with its token. */
#include "server/site/feature.h"
#include "server/features/push/deliveries.h"
#include "server/features/push/noting.h"
#include "server/features/push/openapi.h"
#include "server/features/push/posting.h"
#include "server/features/push/store.h"
#include "server/site/commit/carrying.h"

static bool start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    const char *public_url = values[0], *allowed = values[1];
    if (!push_start(public_url, allowed, error))
        return false;
    site->wants_looking |= push_is_on();
    return true;
}

/* The date has moved on, and the play clock has not. */
static void look_at_rounds_again(Txn *txn, const Event *event) {
    (void)event;
    if (!push_is_on())
        return;
    store_wake_round_warnings(txn->store);
    txn->agenda.work_ms = 0;
}

/* What waited when the backup was made has long since been sent. */
static void follow_restore(Txn *txn, const Event *event) {
    store_clear_push_backlog(txn->store);
    look_at_rounds_again(txn, event);
}

/* For those that were switched off, and whose tokens still work. */
static void carry_unsubscribing(Carrying *carrying, const PlayerRecord *player) {
    Store *store = carrying->txn->store;
    Subscriptions all = store_list_subscriptions(store, player->person.key);
    for (int i = 0; i < all.count && !carrying->descent.is_behind; i++) {
        Subscription subscription, later;
        bool stays = !store_load_subscription(store, all.keys[i], &subscription) ||
                     (store_find_subscription(carrying->from, subscription.token, &later) &&
                      !strcmp(later.endpoint, subscription.endpoint));
        if (!carrying_was_read(carrying, "push subscriptions", player->person.name) || stays)
            continue;
        store_remove_subscription(store, all.keys[i]);
        carrying_count(carrying, "push subscriptions ended", NULL);
    }
}

const Feature PUSH_FEATURE = {
    "push",
    .routes = PUSH_ROUTES,
    .schema = &PUSH_SCHEMA,
    .work = {{WORK_PUSH, "the push messages of subscription", push_deliver,
              "one attempt at a time for each of a player's few subscriptions, and so many an hour "
              "from any one account"},
             {WORK_ROUND_WARNING, "the warning of a round in tournament", note_round,
              "one a second for a tournament, a few of its entrants at a time"}},
    .flags = {{"public-url", "URL", "where players open the site; it switches push messages on"},
              {"push-allow", "LIST",
               "send them only to these; default: the services of the four main browsers",
               .is_list = true}},
    .descriptors = COURIER_DESCRIPTORS,
    .start = start,
    .stop = push_stop,
    .free = push_free,
    .carry_over_player = carry_unsubscribing,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,
            [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = note_invitation,
            [EVENT_MATCH_FILLED] = note_acceptance,
            [EVENT_TURN_BEGAN] = note_turn,
            [EVENT_DRAW_OFFERED] = note_draw_offer,
            [EVENT_MATCH_ENDED] = note_ending,
            [EVENT_MATCH_REVISED] = note_correction,
            [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = note_tournament_invitation,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = note_round_later,
            [EVENT_ROUND_BEGAN] = nothing, /* each of its games tells its own players */
            [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,
            [EVENT_SITE_RETURNED] = look_at_rounds_again,
            [EVENT_SITE_RESTORED] = follow_restore,
        },
};
