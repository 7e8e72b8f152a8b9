#include "server/site/matches/allowances.h"

#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/pestering.h"

enum {
    MAX_UNFINISHED = 200,
    MADE_AT_ONCE = 600,
    MADE_EVERY_MS = 200,
    MAX_INVITATIONS = 1000,
    TRIMMED_AT_ONCE = 2, /* so that a surplus from before this limit dwindles too */
};

bool allowance_to_sit(Txn *txn, PlayerKey player) {
    if (!txn->site->limiter || store_count_unfinished(txn->store, player) < MAX_UNFINISHED)
        return true;
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "You have %d unfinished matches. Finish or abort one first.", MAX_UNFINISHED);
    txn->problem->retry_after_s = 10;
    return false;
}

static bool spend(Txn *txn, PlayerKey creator) {
    Limiter *limiter = txn->site->limiter;
    if (!limiter ||
        !limiter_spend(limiter, limiter_key(limiter, &creator, sizeof creator), MADE_EVERY_MS,
                       (int64_t)MADE_AT_ONCE * MADE_EVERY_MS, now_steady_ms()))
        return true;
    return problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                       "Too many new matches in a short time. Try again in 1 s.");
}

bool allowance_to_make(Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    PlayerKey creator = record->people[0].key;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!seat->taken &&
            !pestering_allows(txn, creator, match_record_person(record, seat->player),
                              OFFER_OF_A_MATCH))
            return false;
    return spend(txn, creator);
}

static void trim(Txn *txn, PlayerKey player) {
    int64_t surplus = store_count_invitations(txn->store, player) - MAX_INVITATIONS;
    for (int i = 0; i < surplus && i < TRIMMED_AT_ONCE; i++) {
        Snapshot *oldest =
            deadlines_load_by_key(txn, store_find_surplus_invitation(txn->store, player));
        if (oldest)
            aborting_do(txn, oldest, ABORT_EXPIRED, 0, NULL);
    }
}

void allowance_trim_invitations(Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!seat->taken)
            trim(txn, seat->player);
}
