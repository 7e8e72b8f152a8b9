#include "server/features/tournaments/carrying.h"

#include <stdlib.h>

#include "db/sql.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/titles.h"
#include "server/features/tournaments/tournaments.h"

/* Of a database that is behind, only what a moderator has taken away can be trusted. */
static void carry_title(Carrying *carrying, TournamentRecord *tournament,
                        const TournamentRecord *later) {
    bool is_behind = carrying->descent.is_behind;
    bool takes_name = is_behind ? later->name_locked && !tournament->name_locked
                                : strcmp(tournament->name, later->name) != 0 ||
                                      tournament->name_locked != later->name_locked;
    bool takes_hidden = tournament->hidden != later->hidden && (later->hidden || !is_behind);
    if (takes_name) {
        memcpy(tournament->name, later->name, sizeof tournament->name);
        tournament->name_locked = later->name_locked;
        carrying_count(carrying, "tournaments renamed", tournament->id);
    }
    if (takes_hidden) {
        tournament->hidden = later->hidden;
        carrying_count(carrying, later->hidden ? "tournaments hidden" : "tournaments shown again",
                       tournament->id);
    }
    if (takes_name || takes_hidden)
        tournament_save_title(carrying->txn, tournament, 0);
}

void tournament_carry_title(Carrying *carrying, int64_t key) {
    TournamentRecord tournament, later;
    if (store_load_tournament(carrying->txn->store, key, &tournament) &&
        store_load_tournament(carrying->from, key, &later))
        carry_title(carrying, &tournament, &later);
}

static int64_t load_roster_version(Store *store, int64_t tournament) {
    return sql_scalar(store, "SELECT roster_version FROM tournaments WHERE pk = $1",
                      ARGS(INT(tournament)), 0);
}

/* Nothing but an erasure takes people off a roster, though it may have been sent again since. */
static void carry_roster(Carrying *carrying, const TournamentRecord *tournament) {
    Store *store = carrying->txn->store;
    int64_t version = load_roster_version(store, tournament->key);
    if (!version)
        return;
    int64_t later_version = load_roster_version(carrying->from, tournament->key);
    RosterEntries entries = store_load_roster(store, tournament->key);
    RosterEntries later_entries = store_load_roster(carrying->from, tournament->key);
    bool is_erased =
        entries.count && later_version && !later_entries.count && !carrying->descent.is_behind;
    for (int i = 0; i < entries.count && later_version > version; i++)
        is_erased |= !roster_entries_find(&later_entries, entries.items[i].player) &&
                     carrying_has_player(carrying, entries.items[i].player);
    if (carrying_was_read(carrying, "the rosters of tournaments", tournament->id) && is_erased) {
        store_erase_roster(store, tournament->key);
        carrying_count(carrying, "rosters erased", tournament->id);
    }
    roster_entries_free(&entries);
    roster_entries_free(&later_entries);
}

static void carry_organisers(Carrying *carrying, const TournamentRecord *tournament) {
    Txn *txn = carrying->txn;
    bool has_changed = false;
    Entrants named = store_load_co_organisers(txn->store, tournament->key);
    for (int i = 0; i < (int)named.count; i++) {
        PlayerKey player = named.items[i].person.key;
        bool has_left = carrying_has_player(carrying, player) &&
                        !store_is_named_co_organiser(carrying->from, tournament->key, player);
        if (carrying_was_read(carrying, "the organisers of tournaments", tournament->id) &&
            has_left) {
            has_changed |= store_remove_co_organiser(txn->store, tournament->key, player);
            carrying_count(carrying, "co-organisers taken off tournaments", tournament->id);
        }
    }
    free(named.items);
    if (has_changed)
        tournament_follow_new_organisers(txn, tournament->key);
}

void tournaments_carry_over(Carrying *carrying) {
    Store *store = carrying->txn->store;
    TournamentRecord tournament, later;
    for (int64_t key = sql_scalar(store, "SELECT max(pk) FROM tournaments", NO_ARGS, 0); key > 0;
         key--) {
        bool is_found = store_load_tournament(store, key, &tournament) &&
                        carrying_decides(carrying, "tournaments", key, tournament.id) &&
                        store_load_tournament(carrying->from, key, &later);
        if (!carrying_was_read(carrying, "tournaments", tournament.id) || !is_found)
            continue;
        carry_title(carrying, &tournament, &later);
        carry_roster(carrying, &tournament);
        carry_organisers(carrying, &tournament);
    }
}
