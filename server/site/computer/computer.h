/* The computer's turns, and analysis. Searches run on threads of low priority, outside any
 * transaction; the move found then takes the same way as anybody's. */
#ifndef MORPION_SERVER_SITE_COMPUTER_COMPUTER_H
#define MORPION_SERVER_SITE_COMPUTER_COMPUTER_H

#include "rules/engine/engine.h"
#include "server/site/commit/txn.h"

typedef struct Computer Computer;

/* `thread_count` is for each kind of long search. */
Computer *computer_start(Site *site, int thread_count);
/* Once the site is halting, and in this order with the writer's close between. Both take NULL. */
void computer_stop(Computer *computer);
void computer_free(Computer *computer);

/* The hook `turn_began`, and the WorkStep of WORK_COMPUTER_TURN. */
void computer_take_turn(Txn *txn, Snapshot *match);
bool computer_take_turn_again(Txn *txn, Work *work);

/* Each job's worker is an Engine. Its threads give way to all others. */
Pool *computer_reviewers(Computer *computer);

/* Its queue is short. Each job's worker is an Engine. */
Pool *computer_analysts(Computer *computer);
void computer_analyse(Computer *computer, Engine *engine, const Match *position, int64_t time_ms,
                      EngineAnalysis *analysis);

#endif
