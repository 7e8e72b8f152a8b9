/* A host's own trouble, such as a full disk or a machine that cannot fork. It is likely to meet
 * every task, so all jobs rest together, for longer each time. If it lasts, the host had better
 * leave its tasks to others. Any thread may call these. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_TROUBLE_H
#define MORPION_SERVER_PROGRAMS_HOST_TROUBLE_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

enum { TROUBLE_PATIENCE_S = 30 };

/* Its times are on the steady clock. */
typedef struct {
    pthread_mutex_t lock;
    int64_t rest_ms, rests_until_ms;
    int64_t since_ms; /* of the first trouble since a task went well, or 0 */
} Trouble;

#define NO_TROUBLE ((Trouble){PTHREAD_MUTEX_INITIALIZER})

/* False if nothing has gone well for TROUBLE_PATIENCE_S. */
bool trouble_note(Trouble *trouble);
void trouble_note_success(Trouble *trouble);
/* How much longer the jobs are to rest; or 0. */
int trouble_rest_ms(Trouble *trouble);

#endif
