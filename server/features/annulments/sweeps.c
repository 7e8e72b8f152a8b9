#include "server/features/annulments/sweeps.h"

#include <stdio.h>
#include <stdlib.h>

#include "db/acts.h"
#include "db/players.h"
#include "server/features/annulments/annulling.h"
#include "server/features/erasure/former_names.h"
#include "server/site/commit/due.h"
#include "server/site/matches/deadlines.h"

enum { MATCHES_AT_ONCE = 32 };

int64_t sweeps_begin(Txn *txn, Sweep sweep) {
    sweep.newest_news = sweep.next_news = store_last_ending_news(txn->store, sweep.player);
    int64_t same = store_find_same_sweep(txn->store, &sweep);
    if (same)
        return same;
    store_save_sweep(txn->store, &sweep);
    due_add_work(txn, WORK_SWEEP, sweep.player);
    return sweep.key;
}

/* A rated match has one player on each side. */
static PlayerKey opponent_in(const Match *match, PlayerKey player) {
    return match->seats[match->seats[0].player == player].player;
}

/* A moderator's matches are for the admin alone to annul. */
static bool may_annul_against(Store *store, const Sweep *sweep, PlayerKey opponent) {
    PlayerRecord record;
    return !sweep->asked_by || (store_load_player(store, opponent, &record) && !record.moderator);
}

static void annul_win(Txn *txn, Sweep *sweep, int64_t key) {
    const Snapshot *match = deadlines_load_by_key(txn, key); /* NULL if it is damaged */
    PlayerKey opponent = match ? opponent_in(&match->record.match, sweep->player) : 0;
    if (!match || !may_annul_against(txn->store, sweep, opponent)) {
        sweep->skipped++;
        return;
    }
    if (!sweep->annulled)
        store_add_act(txn->store, (Act){"annul_player", sweep->player, .reason = sweep->note,
                                        .at = txn->now_at, .by = sweep->asked_by});
    bool is_first = store_note_swept_opponent(txn->store, sweep->key, opponent);
    annulling_do(txn, match, sweep->note, &(Series){sweep->annulled, is_first ? opponent : 0});
    sweep->annulled++;
}

bool sweeps_step(Txn *txn, Work *work) {
    Sweep sweep;
    if (!store_load_next_sweep(txn->store, work->subject, &sweep))
        return false;
    PastMatches matches = store_list_past_matches(txn->store, &sweep, MATCHES_AT_ONCE);
    size_t done = 0;
    for (bool has_room = true; has_room && done < matches.count; done++) {
        const PastMatch *match = &matches.items[done];
        sweep.next_news = match->news - 1;
        if (match->is_wanted) {
            annul_win(txn, &sweep, match->key);
            has_room = txn_has_room(txn);
        }
    }
    if (done == matches.count && matches.count < MATCHES_AT_ONCE)
        sweep.next_news = 0;
    if (!sweep.next_news)
        *sweep.note = '\0'; /* the matches and the log have it */
    store_save_sweep(txn->store, &sweep);
    free(matches.items);
    /* The rest is for a later batch. PostgreSQL carries out some writes only at the commit, so the
     * slice's time would not stop them. */
    work->due_ms++;
    return true;
}

void sweeps_follow_removal(Txn *txn, const Event *event) {
    FormerNames names;
    store_load_former_names(txn->store, event->player, &names);
    for (Sweep sweep = {0}; store_load_later_sweep(txn->store, event->player, sweep.key, &sweep);) {
        char *shorter = former_names_take_out(&names, sweep.note, (Writing){txn->now_at, true});
        if (shorter) {
            snprintf(sweep.note, sizeof sweep.note, "%s", shorter);
            store_save_sweep(txn->store, &sweep);
        }
        free(shorter);
    }
}
