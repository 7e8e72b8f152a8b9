/* Listing, making and lifting blocks. */
#include "db/players.h"
#include "server/features/blocks/openapi.h"
#include "server/features/blocks/store.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/paging.h"
#include "server/site/players/accounts.h"
#include "server/site/players/routes/account_steps.h"

enum { MAX_BLOCKS = 1000 };

void blocks_read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "blocks", &page))
        return;
    Cursor last = page.after;
    PlayerRecord player;
    bool more;
    for (size_t shown = 0;; shown++) {
        PlayerKey next = store_next_blocked(reading->store, call_player(call), last.keys[0]);
        more = store_load_player(reading->store, next, &player);
        if (!more || shown == page.limit)
            break;
        account_emit(call, reading->store, &player, false, NULL);
        last.keys[0] = player.person.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

void blocks_write_block(Call *call, Txn *txn) {
    PlayerRecord player;
    PlayerKey me = call_player(call);
    if (!account_find_managed(call, txn->store, &player) ||
        store_is_blocked(txn->store, me, player.person.key))
        return;
    if (player.person.key == me) {
        problem_set(&call->problem, PROBLEM_FORBIDDEN, "You cannot block yourself.");
    } else if (store_count_blocks(txn->store, me) >= MAX_BLOCKS) {
        problem_set(&call->problem, PROBLEM_FORBIDDEN,
                    "You have blocked %d players, which is the most. Unblock one first.",
                    MAX_BLOCKS);
    } else {
        store_set_blocked(txn->store, me, player.person.key, true);
        features_tell(txn, (Event){EVENT_PLAYER_BLOCKED, me, player.person.key});
    }
}

void blocks_answer_block(Call *call) {
    account_await_aftermath(call, call_player(call), answer_no_content);
}

void blocks_write_unblock(Call *call, Txn *txn) {
    PlayerRecord player;
    if (account_find(txn->store, call->parameters[0], &player, &call->problem))
        store_set_blocked(txn->store, call_player(call), player.person.key, false);
}
