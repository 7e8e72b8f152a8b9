#include "server/features/webhooks/owners.h"

#include <string.h>

#include "db/gate.h"
#include "db/tokens.h"
#include "server/features/webhooks/deliveries.h"
#include "server/site/commit/carrying.h"

static bool load_next(Txn *txn, const Event *event, Webhook *webhook) {
    return store_load_next_webhook(txn->store, event->player, webhook->key, webhook);
}

void owners_follow_token(Txn *txn, const Event *event) {
    if (event->ends_all_others)
        owners_follow_password(txn, event); /* which ends them too */
    for (Webhook webhook = {0}; load_next(txn, event, &webhook);)
        if ((event->signed_out && !strcmp(webhook.token, event->signed_out)) ||
            !store_is_present(txn->store, event->player))
            deliveries_remove_webhook(txn, &webhook);
}

void owners_follow_password(Txn *txn, const Event *event) {
    for (Webhook webhook = {0}; load_next(txn, event, &webhook);)
        if (!store_find_token(txn->store, webhook.token, &(TokenRecord){0}))
            deliveries_remove_webhook(txn, &webhook);
}

/* Thousands of messages may wait, which are too many to delete here. Raising the count marks them
 * all at once, so none is sent even if the suspension is lifted before they are cleared away. */
void owners_follow_suspension(Txn *txn, const Event *event) {
    if (store_may_hear(txn->store, event->player))
        return; /* it was lifted */
    for (Webhook webhook = {0}; load_next(txn, event, &webhook);) {
        webhook.suspensions++;
        store_save_webhook(txn->store, &webhook);
        deliveries_look_again(txn, &webhook);
    }
}

void owners_remove_webhooks(Txn *txn, const Event *event) {
    for (Webhook webhook = {0}; load_next(txn, event, &webhook);)
        deliveries_remove_webhook(txn, &webhook);
}

static void carry_deletions(Carrying *carrying, PlayerKey owner, const char *name) {
    Txn *txn = carrying->txn;
    for (Webhook webhook = {0};
         store_load_next_webhook(txn->store, owner, webhook.key, &webhook);) {
        Webhook later;
        bool stays = store_load_webhook(carrying->from, webhook.key, &later) &&
                     !strcmp(later.id, webhook.id) && later.state != WEBHOOK_REMOVED;
        if (!carrying_was_read(carrying, "webhooks", name) || stays ||
            !carrying_knew(carrying, webhook.created_at))
            continue;
        deliveries_remove_webhook(txn, &webhook);
        carrying_count(carrying, "webhooks deleted", name);
    }
}

void owners_carry_over_player(Carrying *carrying, const PlayerRecord *player) {
    carry_deletions(carrying, player->person.key, player->person.name);
}

void owners_carry_over_admin(Carrying *carrying) {
    if (!carrying->newer_count)
        carry_deletions(carrying, WEBHOOK_ADMIN, "the admin");
}
