/* Who may have to be told of each event. These only store notices: news.h has the last word. */
#ifndef MORPION_SERVER_FEATURES_PUSH_NOTING_H
#define MORPION_SERVER_FEATURES_PUSH_NOTING_H

#include "server/features/push/store.h"
#include "server/site/commit/txn.h"

void note_invitation(Txn *txn, const Event *event);
void note_acceptance(Txn *txn, const Event *event);
void note_turn(Txn *txn, const Event *event);
void note_draw_offer(Txn *txn, const Event *event);
void note_ending(Txn *txn, const Event *event);
void note_correction(Txn *txn, const Event *event);
void note_tournament_invitation(Txn *txn, const Event *event);

void note_round_later(Txn *txn, const Event *event);
/* The step of WORK_ROUND_WARNING. */
bool note_round(Txn *txn, Work *work);

/* For a new subscription: the clocks that are running against its player already. */
void note_running_clocks(Txn *txn, const Subscription *subscription);

#endif
