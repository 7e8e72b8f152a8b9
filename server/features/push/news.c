#include "server/features/push/news.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/gate.h"
#include "db/matches.h"
#include "db/outcome.h"
#include "db/players.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/store/byes.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/schedule.h"

enum {
    LONG_CLOCK_MS = 3600 * 1000,
    LOW_CLOCK_SHARE = 5,                         /* a clock is low in its last fifth, */
    LONGEST_LOW_CLOCK_MS = 2 * 24 * 3600 * 1000, /* and in its last two days at most */
    TOURNAMENT_INVITATION_LIFE_MS = 7 * 24 * 3600 * 1000,
};

bool news_has_long_clock(const Match *match) {
    return clock_budget_ms(&match->clock.control) >= LONG_CLOCK_MS;
}

/* Of the turn, in a match that is under way. */
static int64_t time_left_ms(const Txn *txn, const MatchRecord *record) {
    if (match_clock_runs(&record->match))
        return match_deadline_ms(&record->match) - txn->now_ms;
    return schedule_idle_expiry(txn, record) - txn->now_at;
}

int64_t news_low_clock_ms(const Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    if (!match_clock_runs(match)) {
        bool can_be_lost = match_own_plies(match) >= MATCH_ABORT_PLIES;
        return can_be_lost ? txn->now_ms + time_left_ms(txn, record) - LONGEST_LOW_CLOCK_MS : 0;
    }
    int64_t whole_ms = clock_budget_ms(&match->clock.control);
    if (match->first_move_ms && match_own_plies(match) < MATCH_ABORT_PLIES)
        whole_ms = MIN(whole_ms, match->first_move_ms);
    int64_t low_ms =
        match_deadline_ms(match) - MIN(whole_ms / LOW_CLOCK_SHARE, LONGEST_LOW_CLOCK_MS);
    /* A turn that begins with a low clock says so in its own message. */
    return whole_ms >= LONG_CLOCK_MS && low_ms > match->clock.started_ms ? low_ms : 0;
}

/* Whether the match ended by the player's request, or by their move. */
static bool has_ended_it(Store *store, const MatchRecord *record, PlayerKey player) {
    const Match *match = &record->match;
    if (final_is_forfeit(record))
        return store_load_withdrawal(store, record->tournament, player) == WITHDRAWN_BY_OWN_WILL;
    if (record->ended_by || !match->game->result(&match->state).reason)
        return record->ended_by == player;
    MoveTiming *timings = store_load_timings(store, record);
    bool has_moved_last = timings && timings[match->ply - 1].player == player;
    free(timings);
    return has_moved_last;
}

static bool read_ending(Txn *txn, News *news) {
    const MatchRecord *record = news->match;
    const Correction *correction = &record->correction;
    int64_t revised_at = MAX(correction->at, record->annulment.at);
    news->left_ms = MAX(record->finished_at, revised_at) + NEWS_LIFE_MS - txn->now_at;
    if (record->annulment.at > correction->at)
        return true;
    if (record->abort_reason == ABORT_DECLINED)
        news->other = *match_record_person(record, record->ended_by);
    if (correction->at)
        return correction->by != news->player;
    return match_is_over(&record->match) && !has_ended_it(txn->store, record, news->player);
}

static bool read_invitation(Txn *txn, const Seat *seat, News *news) {
    const MatchRecord *record = news->match;
    news->other = record->people[0];
    news->left_ms = record->expires_at - txn->now_at;
    return !seat->taken && record->match.status == MATCH_WAITING &&
           store_is_present(txn->store, news->other.key) &&
           store_barrier_to_seat(txn->store, record, news->player) == BARRIER_NONE;
}

static bool read_acceptance(Txn *txn, News *news) {
    const MatchRecord *record = news->match;
    news->left_ms = record->expires_at - txn->now_at;
    news->is_urgent = true; /* the other is there now */
    return match_awaits_start(&record->match) &&
           !store_find_absentee_in_match(txn->store, record->key) &&
           !store_find_block_in_match(txn->store, record->key, &(PlayerKey){0}, &(PlayerKey){0});
}

static bool read_draw_offer(Txn *txn, const Seat *seat, News *news) {
    const MatchRecord *record = news->match;
    news->other = *match_record_person(record, record->draw_offered_by);
    return record->match.draw_offer == side_other(seat->side) &&
           store_may_hear(txn->store, news->other.key) &&
           !store_is_shut_out(txn->store, news->player, news->other.key);
}

static bool read_play(Txn *txn, const Seat *seat, News *news) {
    const Match *match = &news->match->match;
    if (match->status != MATCH_ACTIVE)
        return false;
    news->left_ms = time_left_ms(txn, news->match);
    news->is_urgent =
        news->kind == NOTICE_LOW_CLOCK || (match_clock_runs(match) && !news_has_long_clock(match));
    if (news->kind == NOTICE_DRAW_OFFER)
        return read_draw_offer(txn, seat, news);
    int moves_before_own = seat->side == match_second_side(match);
    bool side_has_moved = match_own_plies(match) > moves_before_own;
    if (news->kind == NOTICE_BEGUN)
        return !side_has_moved;
    news->is_own_pace = side_has_moved || news->kind == NOTICE_LOW_CLOCK;
    return match_may_move(match, news->player);
}

static Person first_opponent(const MatchRecord *record, Side side) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->side != side)
            return *match_record_person(record, seat->player);
    return (Person){0};
}

static bool read_match(Txn *txn, int64_t key, News *news) {
    const Snapshot *snapshot = deadlines_load_by_key(txn, key);
    const Seat *seat = snapshot ? match_seat_of(&snapshot->record.match, news->player) : NULL;
    if (!seat)
        return false;
    news->match = &snapshot->record;
    news->other = first_opponent(news->match, seat->side);
    switch (news->kind) {
    case NOTICE_INVITATION:
        return read_invitation(txn, seat, news);
    case NOTICE_ACCEPTED:
        return read_acceptance(txn, news);
    case NOTICE_ENDED:
        return read_ending(txn, news);
    default:
        return read_play(txn, seat, news);
    }
}

int64_t news_next_round_at(const TournamentRecord *tournament) {
    /* The date of an open one may be that of its end. */
    bool has_date = tournament->status == TOURNAMENT_RUNNING ||
                    (tournament->status == TOURNAMENT_OPEN && tournament->starts_at);
    return has_date && !tournament->hosted ? tournament_next_step_at(tournament) : 0;
}

static bool read_round(Txn *txn, News *news) {
    const TournamentRecord *tournament = &news->tournament;
    Entrant entrant;
    news->left_ms = news_next_round_at(tournament) - txn->now_at;
    news->is_urgent = true;
    return news->left_ms <= ROUND_WARNING_MS &&
           store_find_entrant(txn->store, tournament->key, news->player, &entrant) &&
           entrant_can_play(&entrant) &&
           !store_has_bye(txn->store, tournament->key, tournament->round + 1, news->player);
}

static bool read_tournament(Txn *txn, int64_t key, News *news) {
    TournamentRecord *tournament = &news->tournament;
    if (!store_load_tournament(txn->store, key, tournament))
        return false;
    news->other = tournament->organiser;
    if (news->kind == NOTICE_ROUND)
        return read_round(txn, news);
    news->left_ms = TOURNAMENT_INVITATION_LIFE_MS;
    if (tournament->date_due > txn->now_at)
        news->left_ms = MIN(news->left_ms, tournament->date_due - txn->now_at);
    return entries_require_open(tournament, txn->now_at, &(Problem){0}) &&
           store_admits(txn->store, key, news->player) &&
           store_guest_is_awaited(txn->store, key, news->player);
}

bool news_read(Txn *txn, const Notice *notice, PlayerKey player, News *news) {
    *news = (News){notice->kind, player};
    bool is_true = notice->kind < NOTICE_INVITATION ? read_tournament(txn, notice->subject, news)
                                                    : read_match(txn, notice->subject, news);
    if (!is_true || news->left_ms <= 0 || !store_may_hear(txn->store, player))
        return false;
    /* A match in memory learns of a rename or a removal only once that is committed. */
    PlayerRecord other;
    if (store_load_player(txn->store, news->other.key, &other))
        news->other = other.person;
    return true;
}
