#include "server/site/calls/limits.h"

#include "api/names.h"

enum { PLACES_PER_PLAYER = 128, PLACES_PER_ADDRESS = 256 };

/* Places have no rate. */
static uint64_t key_of(const Call *call, const Rate *rate, const char *name) {
    struct {
        const Rate *rate;
        PlayerKey player;
        Address address;
        char name[NAME_FOLDED_SIZE];
    } who = {rate, rate && rate->by_address ? 0 : call_player(call)};
    if (!who.player)
        who.address = address_of_subscriber(call_client_address(call));
    if (name && !name_fold(name, who.name))
        *who.name = '\0';
    return limiter_key(call->site->limiter, &who, sizeof who - sizeof who.name + strlen(who.name));
}

bool limits_spend(Call *call, const Rate *rate, const char *name, int units) {
    Limiter *limiter = call->site->limiter;
    int64_t refill_ms = rate->refill_ms;
    int64_t wait_ms = limiter ? limiter_spend(limiter, key_of(call, rate, name), units * refill_ms,
                                              rate->burst * refill_ms, now_steady_ms())
                              : 0;
    if (!wait_ms)
        return true;
    if (units > rate->burst)
        return problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                           "That is %d %s, and %d at once is the most. Send them in parts.", units,
                           rate->what, rate->burst);
    int wait_s = (int)((wait_ms + 999) / 1000);
    problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                "Too many %s in a short time. Try again in %d s.", rate->what, wait_s);
    call->problem.retry_after_s = wait_s;
    return false;
}

bool limits_take_place(Call *call) {
    if (!call->site->limiter)
        return true;
    int most = call->caller ? PLACES_PER_PLAYER : PLACES_PER_ADDRESS;
    uint64_t key = key_of(call, NULL, NULL);
    if (!limiter_enter(call->site->limiter, key, most))
        return problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                           "%s %d streams, exports and long polls open. Close one first; "
                           "/v1/me/events follows all of a player's matches at once.",
                           call->caller ? "You have" : "Your address has", most);
    call->place = key;
    return true;
}
