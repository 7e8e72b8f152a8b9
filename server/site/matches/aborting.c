#include "server/site/matches/aborting.h"

#include "common/memory.h"
#include "db/matches.h"
#include "db/news.h"
#include "db/refusals.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"

Snapshot *aborting_do(Txn *txn, Snapshot *match, AbortReason reason, PlayerKey by,
                      const char *note) {
    Snapshot *after = snapshot_copy(match);
    after->record.ended_by = by;
    if (after->record.tournament)
        store_add_match_person(txn->store, &after->record, by);
    after->record.abort_reason = reason;
    after->record.note = note && *note ? memory_copy_text(note) : NULL;
    match_abort(&after->record.match, txn->arrived_ms);
    return saving_change(txn, match, after, NULL);
}

static bool has_aborted(const MatchRecord *record, PlayerKey player) {
    return record->match.status == MATCH_ABORTED && record->ended_by == player;
}

static bool require_abortable(Txn *txn, const MatchRecord *record) {
    if (record->tournament)
        return problem_set(txn->problem, PROBLEM_FORBIDDEN,
                           "A tournament's match cannot be aborted. Resign it, or withdraw.");
    return play_require_not_over(txn, &record->match) &&
           (match_own_plies(&record->match) < MATCH_ABORT_PLIES ||
            problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                        "Both sides have moved, so it is too late to abort. Resign instead."));
}

static void note_declined(Txn *txn, const MatchRecord *record, PlayerKey player) {
    store_add_refusal(txn->store, &(Refusal){record->people[0].key, player, OFFER_OF_A_MATCH},
                      txn->now_at);
}

Snapshot *aborting_ask(Txn *txn, Snapshot *match, PlayerKey player, const char *note) {
    const MatchRecord *record = &match->record;
    const Seat *seat = match_seat_of(&record->match, player);
    if (!seat) {
        play_require_player(txn, &record->match, player);
        return match;
    }
    if (has_aborted(record, player) || !require_abortable(txn, record))
        return match;
    if (!seat->taken)
        note_declined(txn, record, player);
    if (record->from_matchmaking && record->rated && record->match.status == MATCH_ACTIVE)
        store_add_refusal(txn->store, &(Refusal){player, player, OFFER_OF_A_RATED_PAIRING},
                          txn->now_at);
    /* Or anybody could write to anybody, by inviting them and then thinking better of it. */
    bool takes_back_offer = record->match.status == MATCH_WAITING &&
                            record->people[0].key == player && record->match.seat_count > 1;
    return aborting_do(txn, match, seat->taken ? ABORT_CANCELLED : ABORT_DECLINED, player,
                       takes_back_offer ? NULL : note);
}

static bool has_other_player(const MatchRecord *record, PlayerKey player) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->taken && seat->player != player &&
            !match_record_person(record, seat->player)->computer_level)
            return true;
    return false;
}

static bool is_for_two(const Match *match) {
    return match->places[SIDE_X] + match->places[SIDE_O] == 2;
}

Snapshot *aborting_unseat(Txn *txn, Snapshot *match, PlayerKey player, AbortReason reason,
                          PlayerKey by) {
    const MatchRecord *record = &match->record;
    if (is_for_two(&record->match) || !has_other_player(record, player))
        return aborting_do(txn, match, reason, by, NULL);
    Snapshot *after = snapshot_copy(match);
    match_record_remove_seat(&after->record, player);
    snapshot_note_leaver(after, match);
    store_remove_seat(txn->store, record->key, player);
    store_add_leavers_news(txn->store, player, record->key);
    return saving_change(txn, match, after, NULL);
}

static bool require_waiting(Txn *txn, const Match *match) {
    return match->status == MATCH_WAITING ||
           (match->status == MATCH_ABORTED
                ? play_require_not_over(txn, match)
                : problem_set(
                      txn->problem, PROBLEM_ALREADY_STARTED,
                      "This match has begun, so it cannot be left. Abort or resign it instead."));
}

Snapshot *aborting_leave(Txn *txn, Snapshot *match, PlayerKey player) {
    const MatchRecord *record = &match->record;
    const Match *now = &record->match;
    const Seat *seat = match_seat_of(now, player);
    if (!seat) {
        if (!store_has_left(txn->store, record->key, player))
            play_require_player(txn, now, player);
        return match;
    }
    if (has_aborted(record, player) || !require_waiting(txn, now))
        return match;
    if (!seat->taken && is_for_two(now))
        return aborting_ask(txn, match, player, NULL);
    if (!seat->taken)
        note_declined(txn, record, player);
    return aborting_unseat(txn, match, player, ABORT_PLAYER_LEFT, player);
}
