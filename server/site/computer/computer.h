/* The computer's turns, and analysis. Searches run on threads of low priority, outside any
 * transaction; the move found then takes the same way as anybody's. */
#ifndef MORPION_SERVER_SITE_COMPUTER_COMPUTER_H
#define MORPION_SERVER_SITE_COMPUTER_COMPUTER_H

#include "rules/engine/engine.h"
#include "server/site/commit/txn.h"

typedef struct Computer Computer;

/* `thread_count` is for each kind of long search. */
Computer *computer_start(Site *site, int thread_count);
/* Cuts every search short, from now on. Turns that are dropped are found again by computer_resume.
 */
void computer_halt(Computer *computer);
/* After that, and in this order with the writer's close between them. Both take NULL. */
void computer_stop(Computer *computer);
void computer_free(Computer *computer);

/* A turn has begun, and is committed. Nothing happens unless it is the computer's. */
void computer_notice(Computer *computer, Snapshot *match);
/* The same for a turn that another server may have had in hand, once it has taken too long. */
void computer_notice_if_overdue(Computer *computer, Snapshot *match);
/* Notices every turn that waits for the computer: at the start, and after moves may have been lost.
 */
void computer_resume(Txn *txn);

/* Its queue is short. Each job's worker is an Engine. */
Pool *computer_analysts(Computer *computer);
void computer_analyse(Computer *computer, Engine *engine, const Match *position, int64_t time_ms,
                      EngineAnalysis *analysis);

#endif
