#include "server/features/submissions/room.h"

#include <stdio.h>
#include <stdlib.h>

#include "db/players.h"
#include "server/features/submissions/store/usage.h"

enum { MIB = 1024 * 1024, MOST_MEGABYTES = 1 << 30 };
enum { SHARES = 16, SHARES_WITH_SPARES = 4 * SHARES };
/* Each version counts for so much besides its file, which bounds the rows that a sum reads. */
enum { VERSION_COST = 64 * 1024 };

/* A quarter of the whole. Logs have one, anybody's files two, and trusted organisers' one more. */
static int64_t quarter;

bool room_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    (void)site;
    const char *megabytes = values[0];
    char *end;
    int64_t number = strtoll(megabytes ? megabytes : ROOM_USUAL_MEGABYTES, &end, 10);
    if (*end || number < 1 || number > MOST_MEGABYTES) {
        snprintf(error, STORE_ERROR_SIZE,
                 "--program-storage-mb takes a number from 1 to %d, not \"%s\"", MOST_MEGABYTES,
                 megabytes);
        return false;
    }
    quarter = number * MIB / 4;
    return true;
}

int64_t room_for_logs(void) {
    return quarter;
}

static int64_t free_for_files(Store *store, bool is_trusted) {
    return (is_trusted ? 3 : 2) * quarter - store_load_usage(store, (Usage){USAGE_SITE_FILES});
}

static int64_t cost_of(Holding holding) {
    return holding.bytes + holding.versions * VERSION_COST;
}

static bool is_trusted(Txn *txn, const TournamentRecord *tournament) {
    PlayerRecord creator;
    return !txn->site->limiter ||
           (store_load_player(txn->store, tournament->organiser.key, &creator) &&
            creator.may_enrol);
}

bool room_require(Txn *txn, const TournamentRecord *tournament, const ProgramRecord *program) {
    int64_t share = free_for_files(txn->store, is_trusted(txn, tournament)), held = 0;
    if (txn->site->limiter) {
        share /= SHARES;
        held = cost_of(store_load_needed_holding(txn->store, program->payer, program->sha256));
    }
    int64_t left = share - held - VERSION_COST;
    return program->size <= left ||
           problem_set(txn->problem, PROBLEM_FORBIDDEN,
                       "There is no room for this file: %lld KiB are left for you, since every "
                       "version that plays, has played or waits is kept. Hand in a smaller one, or "
                       "ask the site's operator to raise --program-storage-mb.",
                       (long long)(left > 0 ? left / 1024 : 0));
}

bool room_is_tight(Txn *txn, PlayerKey payer) {
    int64_t free = free_for_files(txn->store, false);
    if (!txn->site->limiter)
        return free < 0;
    return cost_of(store_load_holding(txn->store, payer)) > free / SHARES_WITH_SPARES;
}
