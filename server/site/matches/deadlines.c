#include "server/site/matches/deadlines.h"

#include <stdlib.h>

#include "db/match_lists.h"
#include "db/matches.h"
#include "db/tournaments.h"
#include "server/site/matches/saving.h"
#include "server/site/tournaments/rounds.h"

enum { TIMERS_AT_ONCE = 256, SOONEST_LOOK_MS = 200 };

static const int64_t UNWATCHED_LIFE_MS = 60 * 1000L;
static const int64_t WAITING_LIFE_MS = 24 * 3600 * 1000L;
static const int64_t IDLE_LIFE_MS = 30 * 24 * 3600 * 1000L;

static int64_t expiry_of(const Txn *txn, const MatchRecord *before, const MatchRecord *after) {
    const Match *match = &after->match;
    if (match_is_over(match) || match_clock_runs(match))
        return 0;
    if (before && before->match.status == match->status && before->match.ply == match->ply)
        return after->expires_at;
    if (match->status == MATCH_ACTIVE)
        return txn->now_at + IDLE_LIFE_MS;
    return txn->now_at + (after->from_matchmaking ? UNWATCHED_LIFE_MS : WAITING_LIFE_MS);
}

static bool awaits_o(const MatchRecord *record) {
    const Match *match = &record->match;
    return match_clock_runs(match) && match->first_move_ms && !match->ply && !record->o_showed_up;
}

static void look_for_o(const Txn *txn, MatchRecord *record) {
    const Match *match = &record->match;
    for (int i = 0; awaits_o(record) && i < match->seat_count; i++) {
        PlayerKey player = match->seats[i].player;
        record->o_showed_up = match->seats[i].side == SIDE_O &&
                              (match_record_person(record, player)->computer_level ||
                               presence_seen_ms(&txn->site->seen_players, player, txn->now_ms) >=
                                   match->clock.started_ms);
    }
}

/* Who has been seen is known only in memory. So the timer looks for o several times before x
 * forfeits, and what it finds survives a restart. */
static int64_t next_look(const Txn *txn, const MatchRecord *record) {
    if (!match_clock_runs(&record->match))
        return record->expires_at;
    int64_t deadline_ms = match_deadline_ms(&record->match);
    int64_t look_ms =
        txn->now_ms + SOONEST_LOOK_MS + (txn->now_ms - record->match.clock.started_ms) / 4;
    return awaits_o(record) && look_ms < deadline_ms ? look_ms : deadline_ms;
}

/* A timer is only ever brought forward here. One that fires early is put back then, which is far
 * rarer than a move, and so most moves leave the timers' index alone. */
void deadlines_arm(const Txn *txn, const MatchRecord *before, MatchRecord *after) {
    after->expires_at = expiry_of(txn, before, after);
    look_for_o(txn, after);
    TimerKind kind = match_clock_runs(&after->match) ? TIMER_BY_PLAY_CLOCK
                     : after->expires_at             ? TIMER_BY_DATE
                                                     : TIMER_NONE;
    if (kind != after->timer || next_look(txn, after) < after->timer_due)
        after->timer_due = next_look(txn, after);
    after->timer = kind;
}

Snapshot *deadlines_load_and_flag(Txn *txn, const char *id) {
    Snapshot *before = txn_match_unchecked(txn, id);
    const Match *match = before ? &before->record.match : NULL;
    if (!match || !match_clock_runs(match) || txn->arrived_ms < match_deadline_ms(match))
        return before;
    Snapshot *after = snapshot_copy(before);
    look_for_o(txn, &after->record);
    match_time_out(&after->record.match, after->record.o_showed_up);
    return saving_change(txn, before, after, NULL);
}

/* A match from matchmaking lives on while it is watched, or its creator waits for a turn. */
static int64_t watched_expiry(const Txn *txn, const MatchRecord *record) {
    Site *site = txn->site;
    int64_t seen_ms = site->opened_ms; /* a restart cuts every watcher off */
    int64_t match_ms = presence_seen_ms(&site->seen_matches, record->key, txn->now_ms);
    int64_t creator_ms = presence_seen_ms(&site->seen_seekers, record->people[0].key, txn->now_ms);
    seen_ms = match_ms > seen_ms ? match_ms : seen_ms;
    seen_ms = creator_ms > seen_ms ? creator_ms : seen_ms;
    int64_t expires_at = txn->now_at + UNWATCHED_LIFE_MS - (txn->now_ms - seen_ms);
    int64_t latest_at = record->created_at + WAITING_LIFE_MS;
    if (site->is_shared && expires_at < record->expires_at)
        return record->expires_at; /* another server has seen more */
    return expires_at < latest_at ? expires_at : latest_at;
}

static bool is_seeking(const MatchRecord *record) {
    return record->from_matchmaking && record->match.status == MATCH_WAITING;
}

void deadlines_share_presence(Txn *txn, Snapshot *match) {
    const MatchRecord *record = &match->record;
    MatchRecord seen = *record;
    look_for_o(txn, &seen);
    if (is_seeking(record))
        seen.expires_at = watched_expiry(txn, record);
    /* The nearer the expiry, the smaller the gain that is worth a write. */
    if (seen.o_showed_up == record->o_showed_up &&
        (!is_seeking(record) ||
         seen.expires_at - record->expires_at <= llabs(record->expires_at - txn->now_at) / 10))
        return;
    saving_quietly(txn, match, snapshot_new(match_record_copy(&seen)));
}

static void run_timer(Txn *txn, const char *id) {
    Snapshot *before = deadlines_load_and_flag(txn, id);
    if (!before || !before->record.timer) {
        store_clear_match_timer(txn->store, id);
        return;
    }
    Snapshot *after = snapshot_copy(before);
    MatchRecord *record = &after->record;
    if (is_seeking(record))
        record->expires_at = watched_expiry(txn, record);
    if (record->expires_at && record->expires_at <= txn->now_at) {
        match_abort(&record->match, txn->now_ms);
        saving_change(txn, before, after, NULL);
    } else {
        look_for_o(txn, record);
        record->timer_due = next_look(txn, record);
        saving_quietly(txn, before, after);
    }
}

void deadlines_run_due(Txn *txn) {
    const int64_t now[] = {[TIMER_BY_DATE] = txn->now_at, [TIMER_BY_PLAY_CLOCK] = txn->arrived_ms};
    /* Flags come first, since one may end a round and so make the next due. */
    for (TimerKind kind = TIMER_BY_PLAY_CLOCK; kind > TIMER_NONE; kind--) {
        if (txn->timer_due[kind] > now[kind])
            continue;
        MatchList due = {0};
        store_list_due_matches(txn->store, kind, now[kind], TIMERS_AT_ONCE, &due);
        for (size_t i = 0; i < due.count; i++)
            run_timer(txn, due.items[i].id);
        free(due.items);
        if (kind == TIMER_BY_DATE)
            rounds_run_due(txn);
        deadlines_find_next(txn->store, txn->timer_due);
    }
}

void deadlines_find_next(Store *store, int64_t timer_due[TIMER_KIND_COUNT]) {
    for (TimerKind kind = TIMER_BY_DATE; kind < TIMER_KIND_COUNT; kind++)
        timer_due[kind] = store_next_match_timer(store, kind);
    TournamentRecord tournament;
    if (store_load_next_tournament(store, &tournament) &&
        tournament.next_round_at < timer_due[TIMER_BY_DATE])
        timer_due[TIMER_BY_DATE] = tournament.next_round_at;
}
