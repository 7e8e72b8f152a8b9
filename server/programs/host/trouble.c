#include "server/programs/host/trouble.h"

#include <sys/param.h>

#include "common/now.h"

enum { FIRST_REST_MS = 500, LONGEST_REST_MS = 16000, FORGOTTEN_AFTER_MS = 5 * 60 * 1000 };

/* A success does not shorten the next rest, or a task that always meets trouble would be tried at
 * full speed beside others that go well. */
bool trouble_note(Trouble *trouble) {
    int64_t now_ms = now_steady_ms();
    pthread_mutex_lock(&trouble->lock);
    if (now_ms > trouble->rests_until_ms + FORGOTTEN_AFTER_MS)
        trouble->rest_ms = trouble->since_ms = 0;
    if (now_ms >= trouble->rests_until_ms) { /* or else another job has just met the same */
        trouble->rest_ms = MIN(MAX(2 * trouble->rest_ms, FIRST_REST_MS), LONGEST_REST_MS);
        trouble->rests_until_ms = now_ms + trouble->rest_ms;
    }
    if (!trouble->since_ms)
        trouble->since_ms = now_ms;
    bool is_bearable = now_ms - trouble->since_ms < TROUBLE_PATIENCE_S * 1000L;
    pthread_mutex_unlock(&trouble->lock);
    return is_bearable;
}

void trouble_note_success(Trouble *trouble) {
    pthread_mutex_lock(&trouble->lock);
    trouble->since_ms = 0;
    pthread_mutex_unlock(&trouble->lock);
}

int trouble_rest_ms(Trouble *trouble) {
    pthread_mutex_lock(&trouble->lock);
    int64_t left_ms = trouble->rests_until_ms - now_steady_ms();
    pthread_mutex_unlock(&trouble->lock);
    return (int)MAX(left_ms, 0);
}
