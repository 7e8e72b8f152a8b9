/* One task as a job has it, and the steps that trials and games have in common. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_TASK_H
#define MORPION_SERVER_PROGRAMS_HOST_TASK_H

#include "server/programs/bout.h"
#include "server/programs/host/hosting.h"

typedef struct {
    Host *host;
    Client *client;
    int cancel; /* an eventfd, written when the task is no longer this host's */

    json_t *json;              /* as the server listed it; the job's own copy */
    const char *id, *kind;     /* in `json` */
    char path[HOST_PATH_SIZE]; /* where its reports go */
} Task;

typedef enum {
    TASK_DONE,      /* and the server has its result */
    TASK_CLOSED,    /* the server had closed it, perhaps on a report whose answer was lost */
    TASK_DROPPED,   /* it is cancelled, or the host is stopping */
    TASK_TRY_AGAIN, /* after trouble of which the server has seen nothing */
} TaskOutcome;

/* Ends the line of a task that was seen through. */
static inline const char *task_remark(TaskOutcome outcome) {
    return outcome == TASK_CLOSED ? " (the server had closed this task already)" : "";
}

/* Where it begins. */
size_t task_find_last_line(const char *log);

/* Says what the host's own trouble is, and makes the jobs rest or the host give up. */
__attribute__((format(printf, 2, 3))) TaskOutcome task_meet_trouble(Task *task, const char *format,
                                                                    ...);

/* Waits so long at most. */
bool task_is_cancelled(const Task *task, int wait_ms);
/* Comes before a program is blamed for having died. False if the host is being stopped. */
bool task_may_blame(const Task *task);

/* From an object with a game, options and a clock. False has met trouble. */
bool task_read_settings(Task *task, const json_t *from, MatchSettings *settings);
/* The task's `opening` as moves are stored, for complete options. False has met trouble. */
bool task_read_opening(Task *task, const MatchSettings *settings, Buffer *moves);

/* Fetches and builds one of the task's programs. The caller releases it. NULL, unless the task is
 * cancelled, has met trouble; else it is ready, has failed, or lacks its language. */
const Build *task_build(Task *task, const json_t *program);
/* The player of a program that is ready. It lasts as long as both. */
Player task_player(const json_t *program, const Build *build, Side side);

/* Plays it until it ends, or the task is cancelled. */
void task_play(const Task *task, Bout *bout);

/* Sends a report until the server answers. TASK_TRY_AGAIN, when it is refused, has met trouble. */
TaskOutcome task_report(Task *task, const char *body);

#endif
