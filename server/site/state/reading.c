#include "server/site/state/reading.h"

#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"
#include "db/acts.h"
#include "db/players.h"
#include "db/site_texts.h"
#include "db/tokens.h"
#include "server/base/log.h"

void problem_set_storage(Problem *problem) {
    problem_set(problem, PROBLEM_STORAGE_UNAVAILABLE,
                "The server cannot use its database just now, so the request was not acknowledged. "
                "Send it again shortly.");
}

void problem_set_damage(Problem *problem) {
    problem_set(problem, PROBLEM_INTERNAL,
                "A stored record that this request needs is damaged. The server's log has more.");
}

void problem_set_suspended(Problem *problem, Store *store, PlayerKey player) {
    Ruling suspension = store_load_suspension(store, player);
    char *contact = store_load_site_text(store, "contact");
    Buffer detail = {0};
    buffer_text(&detail, "This player is suspended");
    if (*suspension.reason)
        buffer_format(&detail, " (%s)", suspension.reason);
    buffer_format(&detail, ". Ask whoever runs the site%s%s", *contact ? ": " : ".", contact);
    problem_set(problem, PROBLEM_SUSPENDED, "%s", detail.data);
    wording_fit(problem->reason, sizeof problem->reason, suspension.reason);
    wording_fit(problem->contact, sizeof problem->contact, contact);
    buffer_free(&detail);
    free(contact);
}

Reading reading_begin(Site *site, Store *store, Problem *problem) {
    Reading reading = {site,
                       store,
                       problem,
                       cache_generation(site->matches),
                       cache_generation(site->identities),
                       now_steady_us()};
    store_begin(store);
    return reading;
}

void reading_end(Reading *reading) {
    if (store_end(reading->store))
        return;
    log_line("a read failed: %s", store_error(reading->store));
    (store_met_damage(reading->store) ? problem_set_damage : problem_set_storage)(reading->problem);
}

static void destroy_identity(Shared *shared) {
    free(shared);
}

static Identity *find_identity(Reading *reading, const char *token_hash, bool may_be_suspended) {
    TokenRecord token;
    PlayerRecord player;
    if (!store_find_token(reading->store, token_hash, &token) ||
        !store_load_player(reading->store, token.player, &player)) {
        problem_set(reading->problem, PROBLEM_UNAUTHORIZED,
                    "This token is unknown, or has been ended. POST /v1/tokens with a name and "
                    "password gives a new one, and POST /v1/players makes a new player.");
        return NULL;
    }
    if (player.suspended && !may_be_suspended) {
        problem_set_suspended(reading->problem, reading->store, token.player);
        return NULL;
    }
    Identity *identity = memory_new(sizeof *identity);
    *identity = (Identity){{1, destroy_identity}, token,
                           player.person,         player.moderator && !player.suspended,
                           player.suspended,      token.last_used_at};
    /* Any route takes a token that is in the cache. */
    if (!player.suspended)
        cache_offer(reading->site->identities, token_hash, identity, reading->identity_generation);
    return identity;
}

Identity *reading_identity(Reading *reading, const char *token_hash) {
    return find_identity(reading, token_hash, false);
}

Identity *reading_identity_even_if_suspended(Reading *reading, const char *token_hash) {
    return find_identity(reading, token_hash, true);
}

Snapshot *reading_match(Reading *reading, const char *id) {
    Snapshot *snapshot = snapshot_from_cache(reading->site->matches, id);
    if (snapshot)
        return snapshot;
    snapshot = snapshot_load(reading->store, id, reading->problem);
    /* With other servers it could be ahead of the journal, and its change would go unannounced. */
    if (snapshot && !reading->site->is_shared)
        cache_offer(reading->site->matches, id, snapshot, reading->match_generation);
    return snapshot;
}

Snapshot *reading_listed_match(Reading *reading, const MatchPlace *place) {
    Reading lenient = *reading;
    lenient.problem = &(Problem){0};
    Snapshot *match = reading_match(&lenient, place->id);
    store_forgive_damage(reading->store);
    return match;
}

Snapshots reading_listed_matches(Reading *reading, const MatchList *list) {
    Snapshots found = {memory_new(list->count * sizeof(Snapshot *))};
    for (size_t i = 0; i < list->count; i++)
        if ((found.items[found.count] = reading_listed_match(reading, &list->items[i])))
            found.count++;
    return found;
}

void snapshots_free(Snapshots *snapshots) {
    for (size_t i = 0; i < snapshots->count; i++)
        shared_release(snapshots->items[i]);
    free(snapshots->items);
    *snapshots = (Snapshots){0};
}
