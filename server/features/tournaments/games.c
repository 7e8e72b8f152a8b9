#include "server/features/tournaments/games.h"

#include <stdio.h>

#include "db/outcome.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/openings.h"
#include "server/features/tournaments/queue.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/unplayed.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/seating.h"

/* The side that a pairing's place has in its next game; and so also the place that has a side. */
static int alternate(const Pairing *pairing, int place_or_side) {
    return place_or_side ^ (pairing->games % 2);
}

/* A suspension forfeits only new games. In one that is under way, the clock runs on. */
static bool forfeits(const Entrant *entrant, bool is_under_way) {
    return is_under_way ? entrant->withdrawn : !entrant_can_play(entrant);
}

/* If one of them forfeits, or both do. */
static Side forfeit_winner(bool x_forfeits, bool o_forfeits) {
    if (x_forfeits && o_forfeits)
        return SIDE_NONE;
    return x_forfeits ? SIDE_O : SIDE_X;
}

/* A time for the first move that the organiser gave is not cut short by the clock, which gets an
 * extra for that move. A budget for the whole game is left whole, or one who came just in time
 * would have nothing to play with. */
MatchSettings games_settings(const TournamentRecord *tournament) {
    MatchSettings settings = tournament->settings;
    ClockControl *clock = &settings.clock;
    if (tournament->first_move_is_given &&
        tournament->first_move_ms > clock_budget_ms(clock) + clock->first_move_extra_ms)
        clock->first_move_extra_ms = tournament->first_move_ms - clock->per_move_ms;
    return settings;
}

/* `last` is the pairing's last match, or NULL. `programs` are by side, and either may be NULL. */
static Snapshot *start_game(Txn *txn, const TournamentRecord *tournament, const NeedyPairing *needy,
                            const Entrant sides[2], const Snapshot *last,
                            const char *const programs[2]) {
    MatchSettings settings = games_settings(tournament);
    Snapshot *match = seating_draft(&settings, &tournament->organiser);
    MatchRecord *record = &match->record;
    record->match.first_move_ms = tournament->first_move_ms;
    record->match.is_hosted = tournament->hosted;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        record->rated &= !sides[side].person.computer_level && !sides[side].suspended;
        if (programs[side])
            snprintf(record->programs[side], RECORD_SHA256_SIZE, "%s", programs[side]);
    }
    record->tournament = tournament->key;
    memcpy(record->tournament_id, tournament->id, RECORD_ID_SIZE);
    record->round = needy->pairing.round;
    record->board = needy->board;
    openings_begin_game(txn, tournament, record, needy->pairing.games, last ? &last->record : NULL);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        seating_seat(txn, record, &sides[side].person, side);
    unplayed_count_new_game(txn, tournament);
    return saving_new(txn, match);
}

static Snapshot *load_last_game(Txn *txn, int64_t tournament, const NeedyPairing *needy) {
    char id[RECORD_ID_SIZE];
    if (needy->need == NEED_FIRST_GAME ||
        !store_find_last_game(txn->store, tournament, needy->pairing.round, needy->board, id))
        return NULL;
    return txn_match_unchecked(txn, id);
}

static bool load_sides(Txn *txn, int64_t tournament, const Pairing *pairing, Entrant sides[2]) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_entrant(txn->store, tournament, pairing->entrants[alternate(pairing, side)],
                                &sides[side]))
            return false;
    return true;
}

/* False if a flag that has fallen ends it first. */
static bool is_in_time(Txn *txn, const Snapshot *game) {
    Snapshot *match = deadlines_load_and_flag(txn, game->record.id);
    return match && !match_is_over(&match->record.match);
}

/* Makes, ends or queues one game. Its result gives the pairing its next need, so nothing here
 * recurses. */
static void meet_need(Txn *txn, const TournamentRecord *tournament, const NeedyPairing *needy,
                      PlayerKey canceller) {
    Snapshot *game = load_last_game(txn, tournament->key, needy);
    bool is_under_way = game && !match_is_over(&game->record.match);
    Entrant sides[2];
    if (tournament->status != TOURNAMENT_RUNNING ||
        !load_sides(txn, tournament->key, &needy->pairing, sides)) {
        if (is_under_way && is_in_time(txn, game))
            aborting_do(txn, game, ABORT_TOURNAMENT_CANCELLED, canceller, NULL);
        store_set_need(txn->store, tournament->key, needy, NEED_NOTHING);
        return;
    }
    bool x_forfeits = forfeits(&sides[SIDE_X], is_under_way);
    bool o_forfeits = forfeits(&sides[SIDE_O], is_under_way);
    bool is_forfeited = x_forfeits || o_forfeits;
    if (!is_under_way && !is_forfeited && needy->need != NEED_PLACE &&
        queue_must_wait(txn->store, tournament)) {
        store_set_need(txn->store, tournament->key, needy, NEED_PLACE);
        return;
    }
    /* A request that waits for an ending is answered only once the whole pairing is forfeited. So
     * that need stays until the last result closes the pairing. */
    if (!is_forfeited || needy->need != NEED_ENDING)
        store_set_need(txn->store, tournament->key, needy, NEED_NOTHING);
    if (!is_under_way)
        game = start_game(txn, tournament, needy, sides, game, (const char *[2]){0});
    if (is_forfeited && is_in_time(txn, game))
        play_end(txn, game, 0, forfeit_winner(x_forfeits, o_forfeits), MATCH_BY_FORFEIT);
}

Snapshot *games_begin_hosted(Txn *txn, const TournamentRecord *tournament,
                             const NeedyPairing *needy, const char *const sha256[2]) {
    Entrant sides[2];
    if (!load_sides(txn, tournament->key, &needy->pairing, sides))
        return NULL;
    bool is_absent[2];
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        is_absent[side] = !entrant_can_play(&sides[side]) ||
                          (!sha256[side] && !sides[side].person.computer_level);
    const Snapshot *last = load_last_game(txn, tournament->key, needy);
    store_set_need(txn->store, tournament->key, needy, NEED_NOTHING);
    Snapshot *game = start_game(txn, tournament, needy, sides, last, sha256);
    if (!is_absent[SIDE_X] && !is_absent[SIDE_O])
        return game;
    return play_end(txn, game, 0, forfeit_winner(is_absent[SIDE_X], is_absent[SIDE_O]),
                    MATCH_BY_FORFEIT);
}

bool games_have_closed(const Txn *txn, const TournamentRecord *tournament) {
    const Pace *pace = format_of(tournament)->pace;
    return pace->has_closed && pace->has_closed(txn, tournament);
}

/* For a pairing whose game has waited until it is too late. */
static void call_off(Txn *txn, TournamentRecord *tournament, NeedyPairing *needy) {
    const Pace *pace = format_of(tournament)->pace;
    needy->pairing.state = PAIRING_CLOSED;
    store_save_pairing(txn->store, tournament->key, needy->board, &needy->pairing, NEED_NOTHING);
    pace->follow_call_off(txn, tournament, &needy->pairing);
    pace->move_on(txn, tournament);
}

/* As meet_need, while no game may be made. One that is under way is still ended. Any other need is
 * put off, so that the request which caused it is answered. */
static void put_off_need(Txn *txn, const TournamentRecord *tournament, const NeedyPairing *needy) {
    const Snapshot *game = load_last_game(txn, tournament->key, needy);
    if (game && !match_is_over(&game->record.match))
        meet_need(txn, tournament, needy, 0);
    else
        store_set_need(txn->store, tournament->key, needy, NEED_NEXT_GAME);
}

static void show_wait(Txn *txn, TournamentRecord *tournament, GamesWait wait) {
    if (tournament->games_wait != wait)
        store_set_games_wait(txn->store, tournament->key, wait);
    tournament->games_wait = wait;
}

/* The most urgent need that can be met. The queue comes last, and only while it can move. */
static bool find_next(Txn *txn, const TournamentRecord *tournament, NeedyPairing *needy) {
    if (!store_find_neediest_pairing(txn->store, tournament->key, needy))
        return false;
    if (needy->need != NEED_PLACE || games_have_closed(txn, tournament))
        return true;
    return queue_count_places(txn->store, tournament) &&
           store_find_first_waiting(txn->store, tournament->key, needy);
}

bool games_make(Txn *txn, Work *work) {
    TournamentRecord tournament;
    NeedyPairing needy;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    for (bool is_first = true; find_next(txn, &tournament, &needy); is_first = false) {
        if (!is_first && !txn_has_room(txn))
            return true;
        Permission permission = tournament.status == TOURNAMENT_RUNNING
                                    ? unplayed_ask_for_game(txn, &tournament)
                                    : (Permission){GAMES_GO_ON};
        bool is_queued = needy.need == NEED_PLACE;
        if (is_queued && games_have_closed(txn, &tournament)) {
            call_off(txn, &tournament, &needy);
        } else if (permission.is_abandoned) {
            work->player = tournament.organiser.key;
            tournament_cancel(txn, &tournament, CANCEL_NO_ORGANISER, work->player);
        } else if (!permission.wait && is_queued && tournament.hosted) {
            break; /* only a host begins it */
        } else if (!permission.wait) {
            /* A wait for the allowance is shown until the backlog has gone. */
            if (tournament.games_wait == GAMES_WAIT_FOR_ORGANISER)
                show_wait(txn, &tournament, GAMES_GO_ON);
            meet_need(txn, &tournament, &needy, work->player);
        } else if (needy.need < NEED_NEXT_GAME) {
            show_wait(txn, &tournament, permission.wait);
            put_off_need(txn, &tournament, &needy);
        } else {
            show_wait(txn, &tournament, permission.wait);
            /* Having just had a game, it goes behind the organiser's other events. */
            work->due_ms = permission.until_ms + (is_first ? 0 : 1);
            return true;
        }
    }
    show_wait(txn, &tournament, GAMES_GO_ON);
    return false;
}

bool games_are_owed(Store *store, int64_t tournament, PairingNeed least_urgent) {
    NeedyPairing needy;
    return store_find_neediest_pairing(store, tournament, &needy) && needy.need <= least_urgent;
}

void games_count_in_pairing(Pairing *pairing, const MatchRecord *record, int number, int times) {
    int first_place = number % 2; /* the one that was x in it */
    bool is_forfeit = final_is_forfeit(record);
    Side winner = ruled_winner(record);
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        pairing->won[side ^ first_place] += times * (side == winner);
        pairing->forfeited[side ^ first_place] += times * (is_forfeit && side != winner);
        pairing->failed[side ^ first_place] += times * (final_is_failure(record) && side != winner);
    }
    pairing->drawn += times * (winner == SIDE_NONE && !is_forfeit);
    pairing->games += times;
}

PastResult games_past_result(const MatchRecord *record, const Pairing *pairing, int number) {
    int first_place = number % 2;
    return (PastResult){record->seq,
                        {pairing->entrants[first_place], pairing->entrants[!first_place]},
                        ruled_winner(record),
                        final_is_forfeit(record),
                        match_own_plies(&record->match) >= MATCH_ABORT_PLIES,
                        final_is_failure(record)};
}

void games_decide_ending(Txn *txn, MatchRecord *record) {
    TournamentRecord tournament;
    if (!record->tournament || !match_is_no_show(&record->match) ||
        !store_load_tournament(txn->store, record->tournament, &tournament) ||
        !format_of(&tournament)->excuse_no_show)
        return;
    format_of(&tournament)->excuse_no_show(txn, &tournament, record);
    match_void(&record->match);
    record->abort_reason = ABORT_NO_SHOW;
}

void games_settle_pairing(Txn *txn, TournamentRecord *tournament, Pairing *pairing,
                          const MatchRecord *game) {
    /* The answer is stored, so that no correction opens a pairing again. */
    bool is_over = game->abort_reason == ABORT_NO_SHOW ||
                   pairing_is_decided(tournament->format, tournament->games_per_pairing, pairing);
    pairing->state = is_over ? PAIRING_CLOSED : PAIRING_OPEN;
    const Format *format = format_of(tournament);
    if (format->follow_result)
        format->follow_result(txn, tournament, pairing, game);
    store_save_pairing(txn->store, tournament->key, game->board, pairing, NEED_NEXT_GAME);
    if (pairing->state == PAIRING_OPEN) {
        due_add_work(txn, WORK_GAMES, tournament->key);
    } else if (tournament->status == TOURNAMENT_RUNNING) {
        if (tournament->games_at_once)
            queue_wake(txn, tournament);
        format->pace->move_on(txn, tournament);
    }
}

void games_count_result(Txn *txn, const MatchRecord *record) {
    TournamentRecord tournament;
    Pairing pairing;
    if (!record->tournament || !store_load_tournament(txn->store, record->tournament, &tournament))
        return;
    unplayed_count_ended_game(txn, &tournament, record);
    bool has_result = record->match.status == MATCH_FINISHED;
    bool is_played_again = record->abort_reason == ABORT_HOST_LOST;
    if ((!has_result && !is_played_again && record->abort_reason != ABORT_NO_SHOW) ||
        !store_load_pairing(txn->store, tournament.key, record->round, record->board, &pairing))
        return;
    if (is_played_again) {
        store_save_pairing(txn->store, tournament.key, record->board, &pairing, NEED_NEXT_GAME);
        due_add_work(txn, WORK_GAMES, tournament.key);
        return;
    }
    if (has_result)
        games_count_in_pairing(&pairing, record, pairing.games, 1);
    games_settle_pairing(txn, &tournament, &pairing, record);
}
