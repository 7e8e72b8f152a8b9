/* Turning events into messages, in their own transaction. Each does nothing on a server without
 * webhooks. See announcing_rulings.h too. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_H

#include "server/site/commit/txn.h"

void announce_invitation(Txn *txn, const Event *event);
void announce_draw_offer(Txn *txn, const Event *event);
void announce_correction(Txn *txn, const Event *event);
void announce_end(Txn *txn, const Event *event);
void announce_round(Txn *txn, const Event *event);
void announce_finish(Txn *txn, const Event *event);

/* A turn is announced only if it is still unplayed a few seconds later. */
void announce_turn_later(Txn *txn, const Event *event);
/* The step of WORK_REMINDER. */
bool announce_turn(Txn *txn, Work *work);

/* Up to 1,024 are invited to a tournament, one event at a time. They are noted, and a second later
 * all share one message. */
void announce_invitee_later(Txn *txn, const Event *event);
/* The step of WORK_INVITEES. */
bool announce_invitees(Txn *txn, Work *work);

#endif
