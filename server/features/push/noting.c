#include "server/features/push/noting.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/match_lists.h"
#include "server/features/push/news.h"
#include "server/features/push/posting.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

enum {
    UNPLAYED_TURN_MS = 5000,
    ENTRANTS_AT_ONCE = 128,
    /* A round that is nearer is told of by its games, which begin before anybody could come. */
    SHORTEST_WARNING_MS = 10000,
    GATHERING_MS = 1000, /* so a date that keeps changing is told of once a second at most */
    MOST_RUNNING_CLOCKS = 100,
};

static void add_notice(Txn *txn, const Notice *notice) {
    store_save_notice(txn->store, notice);
    store_wake_subscription(txn->store, notice->subscription, notice->due_ms);
    txn->agenda.work_ms = MIN(txn->agenda.work_ms, notice->due_ms);
}

static void note(Txn *txn, PlayerKey player, NoticeKind kind, int64_t subject) {
    Subscriptions subscriptions = store_list_subscriptions(txn->store, player);
    int64_t due_ms = txn->now_ms + (kind == NOTICE_TURN ? UNPLAYED_TURN_MS : 0);
    for (int i = 0; i < subscriptions.count; i++)
        add_notice(txn, &(Notice){subscriptions.keys[i], subject, kind, due_ms});
}

/* Whose request started a match. A tournament's is nobody's. */
static PlayerKey starter_of(const MatchRecord *record) {
    const Match *match = &record->match;
    if (record->tournament)
        return 0;
    if (match_seat_of(match, match->starter))
        return match->starter;
    PlayerKey last = 0;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!match_record_person(record, seat->player)->computer_level)
            last = seat->player;
    return last;
}

static bool concerns(const MatchRecord *record, const Seat *seat, NoticeKind kind) {
    switch (kind) {
    case NOTICE_INVITATION:
        return !seat->taken;
    case NOTICE_ACCEPTED:
        return seat->player == record->match.starter;
    case NOTICE_BEGUN:
        return seat->player != starter_of(record);
    case NOTICE_TURN:
        return match_may_move(&record->match, seat->player);
    case NOTICE_DRAW_OFFER:
        return seat->side != record->match.draw_offer;
    default:
        return true;
    }
}

static void note_for_seats(Txn *txn, const MatchRecord *record, NoticeKind kind) {
    const Match *match = &record->match;
    if (!push_is_on())
        return;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (concerns(record, seat, kind) &&
            !match_record_person(record, seat->player)->computer_level)
            note(txn, seat->player, kind, record->key);
}

void note_invitation(Txn *txn, const Event *event) {
    note_for_seats(txn, &event->match->record, NOTICE_INVITATION);
}

void note_acceptance(Txn *txn, const Event *event) {
    note_for_seats(txn, &event->match->record, NOTICE_ACCEPTED);
}

void note_turn(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    if (!match_own_plies(&record->match))
        note_for_seats(txn, record, NOTICE_BEGUN);
    note_for_seats(txn, record, NOTICE_TURN);
}

void note_draw_offer(Txn *txn, const Event *event) {
    note_for_seats(txn, &event->match->record, NOTICE_DRAW_OFFER);
}

/* A program may play hundreds of hosted games a day, and its author has no part in them. */
void note_ending(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    const Match *match = &record->match;
    if (!push_is_on() || match->is_hosted)
        return;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        Subscriptions subscriptions = store_list_subscriptions(txn->store, seat->player);
        for (int i = 0; i < subscriptions.count; i++) {
            /* They are stale, but the warning of a low clock might lie there for weeks. */
            store_remove_match_notices(txn->store, subscriptions.keys[i], record->key);
            if (seat->taken)
                add_notice(
                    txn, &(Notice){subscriptions.keys[i], record->key, NOTICE_ENDED, txn->now_ms});
        }
    }
}

/* Of a series of annulments, each opponent hears once. */
void note_correction(Txn *txn, const Event *event) {
    if (!event->series)
        note_for_seats(txn, &event->match->record, NOTICE_ENDED);
    else if (event->series->first_for && push_is_on())
        note(txn, event->series->first_for, NOTICE_ENDED, event->match->record.key);
}

void note_tournament_invitation(Txn *txn, const Event *event) {
    if (push_is_on())
        note(txn, event->player, NOTICE_TOURNAMENT_INVITATION, event->tournament->key);
}

void note_round_later(Txn *txn, const Event *event) {
    const TournamentRecord *tournament = event->tournament;
    if (push_is_on() && news_next_round_at(tournament) - txn->now_at >= SHORTEST_WARNING_MS)
        due_save_work(txn, &(Work){WORK_ROUND_WARNING, tournament->key,
                                   .due_ms = txn->now_ms + GATHERING_MS});
}

/* Returns whether any are left. */
static bool note_for_some_entrants(Txn *txn, const TournamentRecord *tournament, int64_t *cursor) {
    Crosstable crosstable;
    Rounds last = {tournament->round, tournament->round};
    bool is_sound = store_load_crosstable(txn->store, tournament, last, &crosstable);
    int count = is_sound ? crosstable.entrants.count : 0;
    for (int64_t end = MIN(*cursor + ENTRANTS_AT_ONCE, count); *cursor < end; ++*cursor)
        if (!tournament_has_put_out(&crosstable.value, (int)*cursor))
            note(txn, crosstable.entrants.items[*cursor].person.key, NOTICE_ROUND, tournament->key);
    crosstable_free(&crosstable);
    return *cursor < count;
}

bool note_round(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    int64_t left_ms = news_next_round_at(&tournament) - txn->now_at;
    if (left_ms <= ROUND_WARNING_MS)
        return left_ms > 0 && push_is_on() &&
               note_for_some_entrants(txn, &tournament, &work->cursor);
    /* Work goes by the play clock, which falls behind the date at every restart. So it waits for
     * half of the time, and looks again. */
    work->due_ms += MAX((left_ms - ROUND_WARNING_MS) / 2, GATHERING_MS);
    return true;
}

void note_running_clocks(Txn *txn, const Subscription *subscription) {
    MatchList turns = {0};
    store_list_turns(txn->store, subscription->player, NULL, &turns);
    /* Each is put off until its clock is really low. */
    for (size_t i = 0; i < turns.count && i < MOST_RUNNING_CLOCKS; i++)
        add_notice(txn,
                   &(Notice){subscription->key, turns.items[i].key, NOTICE_LOW_CLOCK, txn->now_ms});
    free(turns.items);
}
