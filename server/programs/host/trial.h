/* A task that is a trial: a new version is built, and plays one game against random moves. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_TRIAL_H
#define MORPION_SERVER_PROGRAMS_HOST_TRIAL_H

#include "server/programs/host/task.h"

TaskOutcome trial_do(Task *task);

#endif
