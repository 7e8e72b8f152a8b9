/* Finding who is to hear of something, and storing the message for them. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_POSTING_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_POSTING_H

#include "server/features/tournaments/store/records.h"
#include "server/features/webhooks/store.h"
#include "server/site/commit/txn.h"

/* The webhooks of its organiser, its entrants and the admin that want the event. */
Listeners posting_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                            WebhookEvent event);
/* Takes a body that webhook_begin_message began and that has its data. For `ruled_on`, see Message.
 */
void posting_post(Txn *txn, const Listeners *listeners, Buffer *body, int64_t ruled_on);

#endif
