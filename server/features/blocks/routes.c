/* Listing, making and lifting blocks. */
#include "db/players.h"
#include "server/features/blocks/store.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/paging.h"
#include "server/site/players/accounts.h"
#include "server/site/players/routes/account_steps.h"

enum { MAX_BLOCKS = 1000 };

static void read_blocks(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "blocks", &page))
        return;
    Cursor last = page.after;
    PlayerRecord player;
    bool more;
    for (size_t shown = 0;
         (more = store_load_player(
              reading->store, store_next_blocked(reading->store, call_player(call), last.keys[0]),
              &player)) &&
         shown < page.limit;
         shown++) {
        account_emit(call, reading->store, &player, false, NULL);
        last.keys[0] = player.person.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

static void get_blocks(Call *call) {
    call_read(call, read_blocks, answer_json);
}

static void write_block(Call *call, Txn *txn) {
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

static void put_block(Call *call) {
    if (limits_spend(call, RATE_ACCOUNT, NULL, 1))
        call_write(call, write_block, answer_no_content);
    else
        answer_problem(call);
}

static void write_unblock(Call *call, Txn *txn) {
    PlayerRecord player;
    if (account_find(txn->store, call->parameters[0], &player, &call->problem))
        store_set_blocked(txn->store, call_player(call), player.person.key, false);
}

static void delete_block(Call *call) {
    call_write(call, write_unblock, answer_no_content);
}

static const Field BLOCKS_QUERY[] = {PAGING_FIELDS, {0}};

const Route BLOCK_ROUTES[] = {
    {"GET", "/v1/me/blocks", get_blocks, ACCESS_PLAYER, .query = BLOCKS_QUERY},
    {"PUT", "/v1/me/blocks/{name}", put_block, ACCESS_PLAYER},
    {"DELETE", "/v1/me/blocks/{name}", delete_block, ACCESS_PLAYER},
    {0},
};
