/* Listing, following and unfollowing. */
#include <stdlib.h>

#include "db/players.h"
#include "server/features/follows/openapi.h"
#include "server/features/follows/store.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/offers.h"
#include "server/site/players/accounts.h"
#include "server/site/players/routes/account_steps.h"

enum { MAX_FOLLOWED = 1000 };

/* Whether the query wants this one, who is then loaded. The home page asks again and again for
 * those who are online, so the others cost it no look-up. */
static bool load_if_wanted(Call *call, Store *store, PlayerKey key, PlayerRecord *player) {
    if (field_bool(call->query, "online", false) &&
        !online_has(call->site->online, key, ACCOUNT_ONLINE_GAP_MS))
        return false;
    if (!store_load_player(store, key, player) || player->deleted)
        return false;
    bool is_online = account_is_online(call, player);
    return field_bool(call->query, "online", is_online) == is_online;
}

void follows_read_list(Call *call, Reading *reading) {
    const char *name = field_text(call->query, "player");
    PlayerRecord named, player;
    Page page;
    if ((name && !account_find(reading->store, name, &named, &call->problem)) ||
        !page_begin(call, "follows", &page))
        return;
    Cursor last = page.after;
    Followed followed = store_list_followed(reading->store, call_player(call), last.keys[0]);
    bool more = false;
    size_t shown = 0;
    for (int i = 0; i < followed.count; i++) {
        PlayerKey key = followed.items[i];
        if ((name && key != named.person.key) ||
            !load_if_wanted(call, reading->store, key, &player))
            continue;
        more = shown++ == page.limit;
        if (more)
            break;
        account_emit(call, reading->store, &player, false, NULL);
        last.keys[0] = key;
    }
    free(followed.items);
    page_end(call, &page, more ? &last : NULL);
}

void follows_write_follow(Call *call, Txn *txn) {
    PlayerRecord caller, player;
    PlayerKey me = call_player(call);
    if (!account_load_caller(txn->store, me, &caller, &call->problem) ||
        !account_find_managed(call, txn->store, &player) ||
        store_is_following(txn->store, me, player.person.key) ||
        !account_passes(store_block_between(txn->store, me, player.person.key), &player.person,
                        &call->problem))
        return;
    if (player.person.key == me) {
        problem_set(&call->problem, PROBLEM_FORBIDDEN, "You cannot follow yourself.");
    } else if (store_count_followed(txn->store, me) >= MAX_FOLLOWED) {
        problem_set(&call->problem, PROBLEM_FORBIDDEN,
                    "You follow %d players, which is the most. Unfollow one first.", MAX_FOLLOWED);
        problem_name_rule(&call->problem, "too_many_follows");
    } else {
        store_set_following(txn->store, me, player.person.key, true);
    }
}

void follows_write_unfollow(Call *call, Txn *txn) {
    PlayerRecord caller, player;
    PlayerKey me = call_player(call);
    if (!account_load_caller(txn->store, me, &caller, &call->problem) ||
        !account_find(txn->store, call->parameters[0], &player, &call->problem) ||
        !store_is_following(txn->store, me, player.person.key))
        return;
    store_set_following(txn->store, me, player.person.key, false);
    if (caller.invitations_from == INVITATIONS_FROM_FOLLOWED)
        offers_ask_for_review(txn, me);
}

void follows_answer_unfollow(Call *call) {
    account_await_aftermath(call, call_player(call), answer_no_content);
}
