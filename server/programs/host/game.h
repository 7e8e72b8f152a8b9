/* A task that is a tournament's game. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_GAME_H
#define MORPION_SERVER_PROGRAMS_HOST_GAME_H

#include "server/programs/host/task.h"

TaskOutcome game_do(Task *task);

#endif
