/* A host's jobs. Each has a thread and a connection, and does one task at a time. Only the thread
 * that holds the lease calls these, and none of them but crew_stop waits for a job. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_CREW_H
#define MORPION_SERVER_PROGRAMS_HOST_CREW_H

#include "server/programs/host/hosting.h"

typedef struct Crew Crew;

Crew *crew_start(Host *host);
/* Cancels every task, and waits until no program is left. */
void crew_stop(Crew *crew);

/* An eventfd that a job writes when it has finished a task. */
int crew_finished_event(const Crew *crew);
/* Forgets the tasks that are finished. It comes before asking for the list, and not after: a list
 * that was made just before a task's last report still has that task. */
void crew_clear_finished(Crew *crew);
/* Cancels the tasks that are not in the list, and begins the new ones for which a job is idle. NULL
 * is an empty list. */
void crew_follow(Crew *crew, const char *host_id, const json_t *tasks);

#endif
