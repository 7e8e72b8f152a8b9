#include "server/site/matches/schedule.h"

#include <sys/param.h>

#include "db/restores.h"

enum { SOONEST_LOOK_MS = 200, LEAST_OWED_MS = 60000 };

static const int64_t UNWATCHED_LIFE_MS = ONLINE_MEMORY_MS;
static const int64_t WAITING_LIFE_MS = 24 * 3600 * 1000L;
static const int64_t IDLE_LIFE_MS = 30 * 24 * 3600 * 1000L;
static const int64_t LIFE_AFTER_RESTORE_MS = 7 * 24 * 3600 * 1000L;

static int64_t expiry_of(const Txn *txn, const MatchRecord *before, const MatchRecord *after) {
    const Match *match = &after->match;
    if (match_is_over(match) || match_clock_runs(match) || match->is_hosted)
        return 0;
    if (before && before->match.status == match->status && before->match.ply == match->ply)
        return after->expires_at;
    if (match->status == MATCH_ACTIVE)
        return txn->now_at + IDLE_LIFE_MS;
    if (after->expires_at) /* it is new, and its creator has said how long it waits */
        return after->expires_at;
    return txn->now_at + (after->from_matchmaking ? UNWATCHED_LIFE_MS : WAITING_LIFE_MS);
}

/* The play clock runs only while the site is up. It also skips every short stall, and those are not
 * worth moving a date that the players have been shown. */
int64_t schedule_idle_expiry(const Txn *txn, const MatchRecord *record) {
    int64_t idle_ms = MAX(txn->now_ms - record->match.clock.started_ms, 0);
    /* A restore may have undone a move, and its player cannot know. */
    int64_t since_restore_ms = MAX(txn->now_at - store_last_restore_at(txn->store), 0);
    int64_t owed_ms = MAX(IDLE_LIFE_MS - idle_ms, LIFE_AFTER_RESTORE_MS - since_restore_ms);
    return owed_ms < LEAST_OWED_MS ? record->expires_at : txn->now_at + owed_ms;
}

bool schedule_awaits_second(const MatchRecord *record) {
    const Match *match = &record->match;
    return match_clock_runs(match) && match->first_move_ms && !match_own_plies(match) &&
           !record->second_showed_up;
}

void schedule_look_for_second(const Txn *txn, MatchRecord *record) {
    const Match *match = &record->match;
    for (int i = 0; schedule_awaits_second(record) && i < match->seat_count; i++) {
        PlayerKey player = match->seats[i].player;
        record->second_showed_up = match->seats[i].side == match_second_side(match) &&
                                   (match_record_person(record, player)->computer_level ||
                                    presence_seen_ms(&txn->site->seen_players, player,
                                                     txn->now_ms) >= match->clock.started_ms);
    }
}

/* Who has been seen is known only in memory. So the timer looks for the second side several times
 * before the first forfeits, and what it finds survives a restart. */
int64_t schedule_next_look(const Txn *txn, const MatchRecord *record) {
    if (!match_clock_runs(&record->match))
        return record->expires_at;
    int64_t deadline_ms = match_deadline_ms(&record->match);
    int64_t look_ms =
        txn->now_ms + SOONEST_LOOK_MS + (txn->now_ms - record->match.clock.started_ms) / 4;
    return schedule_awaits_second(record) && look_ms < deadline_ms ? look_ms : deadline_ms;
}

/* A timer is only ever brought forward here. One that fires early is put back then, which is far
 * rarer than a move, and so most moves leave the timers' index alone. */
void schedule_arm(const Txn *txn, const MatchRecord *before, MatchRecord *after) {
    after->expires_at = expiry_of(txn, before, after);
    schedule_look_for_second(txn, after);
    TimerKind kind = match_clock_runs(&after->match) ? TIMER_BY_PLAY_CLOCK
                     : after->expires_at             ? TIMER_BY_DATE
                                                     : TIMER_NONE;
    int64_t due = schedule_next_look(txn, after);
    if (kind != after->timer || due < after->timer_due)
        after->timer_due = due;
    after->timer = kind;
}

Seeking schedule_seeking(const MatchRecord *record) {
    if (!record->from_matchmaking || record->match.status != MATCH_WAITING)
        return (Seeking){0};
    return (Seeking){record->key, record->people[0].key, record->created_at, record->expires_at};
}

int64_t schedule_watched_expiry(const Txn *txn, const Seeking *seeking) {
    Site *site = txn->site;
    int64_t match_ms = presence_seen_ms(&site->seen_matches, seeking->match, txn->now_ms);
    int64_t creator_ms = online_last_wait_ms(site->online, seeking->creator, txn->now_ms);
    int64_t seen_ms = MAX(match_ms, creator_ms);
    seen_ms = MAX(seen_ms, site->opened_ms); /* a restart cuts every watcher off */
    int64_t expires_at = txn->now_at + UNWATCHED_LIFE_MS - (txn->now_ms - seen_ms);
    if (site->is_shared && expires_at < seeking->expires_at)
        return seeking->expires_at; /* another server has seen more */
    return MIN(expires_at, seeking->created_at + WAITING_LIFE_MS);
}
