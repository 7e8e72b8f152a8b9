#include "server/site/matches/pestering.h"

enum { MAX_REFUSALS = 10 };

/* 0 if the limit is not reached. */
static int seconds_to_wait(Txn *txn, Refusal refusal) {
    if (!txn->site->limiter)
        return 0;
    int64_t wait_ms =
        store_find_refusal(txn->store, &refusal, MAX_REFUSALS) + REFUSAL_LIFE_MS - txn->now_at;
    return wait_ms > 0 ? (int)((wait_ms + 999) / 1000) : 0;
}

bool pestering_allows(Txn *txn, PlayerKey sender, const Person *receiver, Offer offer) {
    int wait_s = seconds_to_wait(txn, (Refusal){sender, receiver->key, offer});
    if (!wait_s)
        return true;
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "%s has declined %d of your %s within an hour. Try again in %d s, or let them ask.",
                receiver->name, MAX_REFUSALS,
                offer == OFFER_OF_A_DRAW ? "offers of a draw" : "invitations", wait_s);
    txn->problem->retry_after_s = wait_s;
    return false;
}

bool pestering_allows_rated_pairing(Txn *txn, PlayerKey player) {
    int wait_s = seconds_to_wait(txn, (Refusal){player, player, OFFER_OF_A_RATED_PAIRING});
    if (!wait_s)
        return true;
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "You have aborted %d rated matches from matchmaking within an hour. Try again in "
                "%d s, or play unrated.",
                MAX_REFUSALS, wait_s);
    txn->problem->retry_after_s = wait_s;
    return false;
}
