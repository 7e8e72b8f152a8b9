/* Turning what happens into messages, in its own transaction. Each function does nothing on a
 * server without webhooks, and all but the last are hooks. See announcing_rulings.h too. */
#ifndef MORPION_SERVER_SITE_WEBHOOKS_ANNOUNCING_H
#define MORPION_SERVER_SITE_WEBHOOKS_ANNOUNCING_H

#include "db/tournament_records.h"
#include "db/webhooks.h"
#include "db/work.h"
#include "server/site/commit/txn.h"

void announce_invitation(Txn *txn, const MatchRecord *record);
void announce_end(Txn *txn, const MatchRecord *record);
void announce_tournament(Txn *txn, const TournamentRecord *tournament, WebhookEvent event);
void announce_turn_later(Txn *txn, const Snapshot *match);
/* The WorkStep of WORK_REMINDER. */
bool announce_turn(Txn *txn, Work *work);

#endif
