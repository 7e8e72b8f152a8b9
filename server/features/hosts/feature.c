/* Hosts: the machines that build, try and play the programs of hosted tournaments. The server runs
 * no entrant's code. `morpion host` does, as a client with an organiser's token.
 *
 * A host says how many places it has, and then keeps asking for its tasks. A task is the trial of a
 * new version, or a game, and a game is made only when a host has a place for it. The host plays
 * it to the end by itself, keeping the clock, and reports the moves with the time that each took.
 * So neither the network, nor a busy server, nor a host that stands still is on a program's clock.
 *
 * Asking renews a lease, which runs on the play clock and so outlasts an outage of the server. When
 * it runs out, the host's games are aborted and played again from the start. They cannot go on
 * elsewhere, since what a program remembered of its game has gone.
 *
 *   routes/           coming and going, asking for tasks, and reporting
 *   view.c            hosts and tasks as JSON
 *   game_reports.c    checks reported moves, and adds them to their match
 *   tasks.c           leases; giving tasks, and taking them back
 *   choosing.c        finds what a host should do next
 *   serving.c         which host may serve which tournament, and run which program
 */
#include <stdlib.h>

#include "server/features/hosts/openapi.h"
#include "server/features/hosts/tasks.h"
#include "server/site/feature.h"

static void free_place(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    if (record->match.is_hosted)
        store_remove_task(txn->store, TASK_GAME, record->key);
}

/* What the backup says that they hold, they finished long ago. */
static void dismiss_hosts(Txn *txn, const Event *event) {
    (void)event;
    store_dismiss_all_hosts(txn->store);
    txn->agenda.work_ms = 0; /* work has been changed behind the writer's back */
}

/* Their names are the player's own words, so they do not wait for their leases to run out. */
static void dismiss_own_hosts(Txn *txn, const Event *event) {
    HostRecords hosts = {0};
    store_add_hosts_of(txn->store, event->player, &hosts);
    for (int i = 0; i < hosts.count; i++)
        host_leave(txn, &hosts.items[i]);
    free(hosts.items);
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_count_hosts(store, player);
}

/* A host whose token ends, or whose owner is suspended, can no longer renew its lease.
 * Whether it may still serve a tournament is asked at each of its requests. */
const Feature HOSTS_FEATURE = {
    "hosts",
    .routes = HOSTS_ROUTES,
    .schema = &HOSTS_SCHEMA,
    .work = {{WORK_HOST_LEASE, "the lease of host", host_end_lease,
              "one for a host, within its owner's rate of new ones; the games that it aborts count "
              "against their organiser's allowance"}},
    .is_removing = is_removing,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,      [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,    [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,    [EVENT_PLAYER_REMOVED] = dismiss_own_hosts,
            [EVENT_PLAYER_BLOCKED] = nothing,      [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,        [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,        [EVENT_MATCH_ENDED] = free_place,
            [EVENT_MATCH_REVISED] = nothing,       [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,  [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,     [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,    [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,       [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = dismiss_hosts,
        },
};
