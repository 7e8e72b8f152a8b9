/* Telling the server of a game. While it is played, a thread sends the latest moves a few times a
 * second. That is only for spectators: the game never waits for it. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_REPORTS_H
#define MORPION_SERVER_PROGRAMS_HOST_REPORTS_H

#include "server/programs/host/task.h"

typedef struct Reports Reports;

/* Comes before the bout is played. The task's client is not to be used until reports_end. */
Reports *reports_begin(Task *task, Bout *bout);
/* Comes after. If the bout has a result, it sends that at once, with the logs and all the moves
 * that are left. */
TaskOutcome reports_end(Reports *reports);

/* Has a game played again, by any host. `not_built` is the side whose program does not build here,
 * or SIDE_NONE. */
void reports_give_back(Task *task, Side not_built);

#endif
