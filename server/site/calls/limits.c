#include "server/site/calls/limits.h"

#include "api/names.h"

enum { PLACES_PER_PLAYER = 128, PLACES_PER_ADDRESS = 256, KIND_PLACES = -1 };

static const struct {
    const char *what;
    bool by_address; /* players cost nothing to make, so some limits cannot go by them */
    int burst;
    int64_t refill_ms;
} RATES[] = {
    [RATE_REGISTRATIONS] = {"new players from your address", true, 200, 15000},
    [RATE_PASSWORDS] = {"passwords from your address", true, 200, 1000},
    [RATE_GUESSES] = {"passwords for this name", true, 15, 30000},
    [RATE_ACCOUNT] = {"new tokens and changes to your player", false, 120, 1000},
    [RATE_TOURNAMENTS] = {"new tournaments", false, 30, 60000},
    [RATE_ANALYSIS] = {"analyses", false, 150, 200},
    [RATE_REVIEWS] = {"new reviews", false, 30, 10000},
    [RATE_ROSTERS] = {"class lists", false, 60, 5000},
    [RATE_RULINGS] = {"corrections and disqualifications", false, 600, 1000},
    /* Enough to enter and withdraw the largest field one by one. */
    [RATE_TOURNAMENT_CHANGES] = {"changes to tournaments", false, 3000, 100},
};

static uint64_t key_of(const Call *call, int kind, bool by_address, const char *name) {
    struct {
        int64_t kind;
        PlayerKey player;
        Address address;
        char name[NAME_FOLDED_SIZE];
    } who = {kind, by_address ? 0 : call_player(call)};
    if (!who.player)
        who.address = address_of_subscriber(call_client_address(call));
    if (name && !name_fold(name, who.name))
        *who.name = '\0';
    name_respell(who.name, 0);
    return limiter_key(call->site->limiter, &who, sizeof who - sizeof who.name + strlen(who.name));
}

bool limits_spend(Call *call, Rate rate, const char *name, int units) {
    Limiter *limiter = call->site->limiter;
    int64_t refill_ms = RATES[rate].refill_ms;
    int64_t wait_ms =
        limiter ? limiter_spend(limiter, key_of(call, rate, RATES[rate].by_address, name),
                                units * refill_ms, RATES[rate].burst * refill_ms, now_steady_ms())
                : 0;
    if (!wait_ms)
        return true;
    if (units > RATES[rate].burst)
        return problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                           "That is %d %s, and %d at once is the most. Send them in parts.", units,
                           RATES[rate].what, RATES[rate].burst);
    int wait_s = (int)((wait_ms + 999) / 1000);
    problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                "Too many %s in a short time. Try again in %d s.", RATES[rate].what, wait_s);
    call->problem.retry_after_s = wait_s;
    return false;
}

bool limits_take_place(Call *call) {
    if (!call->site->limiter)
        return true;
    int most = call->caller ? PLACES_PER_PLAYER : PLACES_PER_ADDRESS;
    uint64_t key = key_of(call, KIND_PLACES, false, NULL);
    if (!limiter_enter(call->site->limiter, key, most))
        return problem_set(&call->problem, PROBLEM_RATE_LIMITED,
                           "%s %d streams, exports and long polls open. Close one first; "
                           "/v1/me/events follows all of a player's matches at once.",
                           call->caller ? "You have" : "Your address has", most);
    call->place = key;
    return true;
}
