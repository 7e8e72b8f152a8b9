/* The computer's turns, and analysis. Searches run on threads of low priority, outside any
 * transaction; the move found then takes the same way as anybody's. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_COMPUTER_H
#define MORPION_SERVER_FEATURES_COMPUTER_COMPUTER_H

#include "rules/engine/engine.h"
#include "server/site/commit/txn.h"

/* The numbers of its kinds of work. The subject of each is a match. */
enum { WORK_COMPUTER_TURN = 0, WORK_REVIEW = 6 };

/* It takes no setting, and cannot fail. */
bool computer_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]);
/* Once the site is halting, and in this order with the writer's close between. */
void computer_stop(void);
void computer_free(void);

/* Starts a search if the turn is a computer's. The second is the step of WORK_COMPUTER_TURN. */
void computer_take_turn(Txn *txn, Snapshot *match);
bool computer_take_turn_again(Txn *txn, Work *work);

/* Each job's worker is an Engine. Its threads give way to all others. */
Pool *computer_reviewers(void);

/* Its queue is short. Each job's worker is an Engine. */
Pool *computer_analysts(void);
void computer_analyse(Engine *engine, const Match *position, int64_t time_ms,
                      EngineAnalysis *analysis);

#endif
