#include "server/site/matches/pestering.h"

enum { MAX_REFUSALS = 10 };

bool pestering_allows(Txn *txn, PlayerKey sender, const Person *receiver, Offer offer) {
    if (!txn->site->limiter)
        return true;
    int64_t refused_at =
        store_find_refusal(txn->store, &(Refusal){sender, receiver->key, offer}, MAX_REFUSALS);
    int64_t wait_ms = refused_at + REFUSAL_LIFE_MS - txn->now_at;
    if (wait_ms <= 0)
        return true;
    int wait_s = (int)((wait_ms + 999) / 1000);
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "%s has declined %d of your %s within an hour. Try again in %d s, or let them ask.",
                receiver->name, MAX_REFUSALS,
                offer == OFFER_OF_A_DRAW ? "offers of a draw" : "invitations", wait_s);
    txn->problem->retry_after_s = wait_s;
    return false;
}
