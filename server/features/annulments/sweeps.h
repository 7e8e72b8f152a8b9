/* A sweep annuls all of a player's rated wins. They may have any number, so it is due work.
 *
 * It walks the player's news (db/news.h), which lists their matches in the order in which they
 * ended. It begins with the last at the time of the request, and goes back. So it covers just those
 * that had finished by then, and the most recent are refunded first.
 *
 * Each request has a row of its own, and a player's one piece of work takes them in turn. So a
 * second request loses nothing of the first. A row stays afterwards, for its request's answer.
 *
 * A sweep enters the log of moderation together with its first annulment. Only then is it known to
 * change anything. */
#ifndef MORPION_SERVER_FEATURES_ANNULMENTS_SWEEPS_H
#define MORPION_SERVER_FEATURES_ANNULMENTS_SWEEPS_H

#include "server/features/annulments/store.h"
#include "server/site/commit/txn.h"

/* Of a player. */
enum { WORK_SWEEP = 29 };

/* The sweep needs only its player, asker, date and note. Returns its key, which is that of an
 * earlier one if the request is a repeat. */
int64_t sweeps_begin(Txn *txn, Sweep sweep);

bool sweeps_step(Txn *txn, Work *work);

/* A sweep that goes on must not write a removed player's name into further matches. */
void sweeps_follow_removal(Txn *txn, const Event *event);

#endif
