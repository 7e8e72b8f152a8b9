#include "server/features/tournaments/unplayed.h"

#include "server/features/tournaments/store/tournaments.h"

enum {
    AT_ONCE = 5000,
    EVERY_MS = 1000,
    BYTES_PER_GAME = 1024, /* about what one takes on the disk */
    /* More than one withdrawal forfeits in a round, so that it does not stop a real event. */
    STOPPING_LEAD = 200,
    SUSPENDED_PAUSE_MS = 24 * 3600 * 1000,
};

static void charge(Txn *txn, const TournamentRecord *tournament, int64_t games) {
    if (txn->site->limiter && games)
        store_charge_organiser(txn->store, tournament->organiser.key, games * EVERY_MS,
                               txn->now_ms);
}

static bool has_a_person(const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!match_record_person(record, seat->player)->computer_level)
            return true;
    return false;
}

void unplayed_count_new_game(Txn *txn, const TournamentRecord *tournament) {
    charge(txn, tournament, 1);
}

void unplayed_count_ended_game(Txn *txn, const TournamentRecord *tournament,
                               const MatchRecord *record) {
    /* A host can lose the same game any number of times. */
    bool is_played = match_own_plies(&record->match) >= MATCH_ABORT_PLIES && has_a_person(record) &&
                     record->abort_reason != ABORT_HOST_LOST;
    store_add_to_unplayed_lead(txn->store, tournament->key, is_played ? -1 : 1);
    if (is_played)
        charge(txn, tournament, -1);
}

void unplayed_count_bytes(Txn *txn, const TournamentRecord *tournament, size_t size) {
    charge(txn, tournament, (int64_t)(size / BYTES_PER_GAME));
}

Permission unplayed_load_permission(Store *store, const TournamentRecord *tournament,
                                    int64_t now_ms) {
    Unplayed unplayed = store_load_unplayed(store, tournament->key);
    if (unplayed.lead >= STOPPING_LEAD &&
        (unplayed.organiser_is_suspended || unplayed.organiser_is_removed))
        return (Permission){GAMES_WAIT_FOR_ORGANISER, now_ms + SUSPENDED_PAUSE_MS,
                            unplayed.organiser_is_removed};
    /* Each game puts `paid_ms` off by a second, so the allowance is how far ahead that may be. */
    int64_t room_ms = unplayed.paid_ms - (int64_t)(AT_ONCE - 1) * EVERY_MS;
    if (room_ms > now_ms)
        return (Permission){GAMES_WAIT_FOR_ALLOWANCE, room_ms};
    return (Permission){GAMES_GO_ON};
}

Permission unplayed_ask_for_game(Txn *txn, const TournamentRecord *tournament) {
    Permission permission = unplayed_load_permission(txn->store, tournament, txn->now_ms);
    bool is_waived = permission.wait == GAMES_WAIT_FOR_ALLOWANCE && !txn->site->limiter;
    return is_waived ? (Permission){GAMES_GO_ON} : permission;
}
