#include "server/site/players/token_uses.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/memory.h"
#include "db/tokens.h"
#include "server/site/commit/writer.h"

enum { MAX_WAITING = 65536, STORED_AT_ONCE = 32 };

typedef struct Use {
    struct Use *prev, *next;
    char hash[RECORD_DIGEST_SIZE];
    int64_t hour_at;
} Use;

static struct {
    pthread_mutex_t lock;
    Use *waiting;
    int count;
    bool is_writing; /* whoever sets this has the members below */

    Site *site;
    Use *taken;
    Write write;
    Problem problem;
} uses = {PTHREAD_MUTEX_INITIALIZER};

static void store_taken(Write *write, Txn *txn) {
    (void)write;
    for (const Use *use = uses.taken; use; use = use->next)
        store_set_token_last_used(txn->store, use->hash, use->hour_at);
}

/* False, with the writing given up, if none was waiting. */
static bool take_some(void) {
    pthread_mutex_lock(&uses.lock);
    for (int i = 0; i < STORED_AT_ONCE && uses.waiting; i++, uses.count--) {
        Use *use = uses.waiting;
        DL_DELETE(uses.waiting, use);
        LL_PREPEND(uses.taken, use);
    }
    bool has_taken = uses.is_writing = uses.taken;
    pthread_mutex_unlock(&uses.lock);
    return has_taken;
}

static void write_next(Write *last) {
    (void)last;
    for (Use *next; uses.taken; uses.taken = next) {
        next = uses.taken->next;
        free(uses.taken);
    }
    if (!take_some())
        return;
    uses.problem.code = 0;
    uses.write = (Write){store_taken,
                         write_next,
                         &uses.problem,
                         LANE_OTHER,
                         .awake_ms = play_clock_awake_ms(uses.site->clock),
                         .is_own = true};
    writer_submit(uses.site->writer, &uses.write);
}

void token_uses_note(Site *site, Identity *identity) {
    int64_t hour_at = token_uses_hour_of(calendar_now_at(&site->calendar));
    pthread_mutex_lock(&uses.lock);
    bool is_added = identity->last_used_at < hour_at && uses.count < MAX_WAITING;
    bool begins = is_added && !uses.is_writing;
    if (is_added) {
        Use *use = memory_new(sizeof *use);
        memcpy(use->hash, identity->token.hash, sizeof use->hash);
        identity->last_used_at = use->hour_at = hour_at;
        DL_APPEND(uses.waiting, use);
        uses.count++;
        uses.is_writing = true;
    }
    pthread_mutex_unlock(&uses.lock);
    if (begins) {
        uses.site = site;
        write_next(NULL);
    }
}
