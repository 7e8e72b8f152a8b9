#include "rules/match.h"

#include <string.h>

const char *const MATCH_STATUS_NAMES[] = {"waiting", "active", "finished", "aborted", NULL};

Match match_new(const Game *game, const GameOptions *options, ClockControl control) {
    Match match = {.game = game,
                   .options = *options,
                   .places = {1, 1},
                   .clock = clock_new(control),
                   .draw_offer = SIDE_NONE,
                   .winner = SIDE_NONE};
    match_rewind(&match);
    return match;
}

const Seat *match_seat_of(const Match *match, PlayerKey player) {
    for (int i = 0; i < match->seat_count; i++)
        if (match->seats[i].player == player)
            return &match->seats[i];
    return NULL;
}

Side match_side_of(const Match *match, PlayerKey player) {
    const Seat *seat = match_seat_of(match, player);
    return seat && seat->taken ? seat->side : SIDE_NONE;
}

int match_open_places(const Match *match, Side side) {
    int open = match->places[side];
    for (int i = 0; i < match->seat_count; i++)
        open -= match->seats[i].side == side;
    return open;
}

void match_reserve(Match *match, PlayerKey player, Side side) {
    match->seats[match->seat_count++] = (Seat){.player = player, .side = side};
}

void match_take_seat(Match *match, PlayerKey player, int64_t now_ms) {
    int place = (int)(match_seat_of(match, player) - match->seats);
    Seat seat = match->seats[place];
    for (; place > 0 && !match->seats[place - 1].taken; place--)
        match->seats[place] = match->seats[place - 1];
    seat.taken = true;
    match->seats[place] = seat;
    bool is_left_to_another =
        player != match->starter && match_side_of(match, match->starter) != SIDE_NONE;
    if (match_awaits_start(match) && !is_left_to_another)
        match_start(match, now_ms);
}

bool match_awaits_start(const Match *match) {
    int places = match->places[SIDE_X] + match->places[SIDE_O];
    return match->status == MATCH_WAITING && match->seat_count == places &&
           match->seats[places - 1].taken;
}

void match_start(Match *match, int64_t now_ms) {
    match->status = MATCH_ACTIVE;
    match->clock.started_ms = now_ms;
}

void match_give_up_seat(Match *match, PlayerKey player) {
    int place = (int)(match_seat_of(match, player) - match->seats);
    for (match->seat_count--; place < match->seat_count; place++)
        match->seats[place] = match->seats[place + 1];
}

Side match_turn(const Match *match) {
    return match->status == MATCH_ACTIVE ? (Side)(match->ply % 2) : SIDE_NONE;
}

bool match_may_move(const Match *match, PlayerKey player) {
    Side side = match_turn(match);
    if (side == SIDE_NONE || match->is_hosted)
        return false;
    int due = match_own_plies(match) / 2 % match->places[side];
    for (int i = 0, rank = 0; i < match->seat_count; i++) {
        if (match->seats[i].side != side)
            continue;
        if (match->seats[i].player == player)
            return !match->rotate || rank == due;
        rank++;
    }
    return false;
}

static void advance(Match *match, GameMove move) {
    match->game->play(&match->state, move);
    match->last_move = move;
    match->ply++;
}

int64_t match_play(Match *match, GameMove move, int64_t arrived_ms, int64_t now_ms) {
    Side side = match_turn(match);
    int64_t kept_ms = match_own_plies(match) < 2
                          ? clock_press_first(&match->clock, side, arrived_ms)
                          : clock_press(&match->clock, side, arrived_ms);
    match->clock.started_ms = now_ms;
    if (match->draw_offer == side_other(side))
        match->draw_offer = SIDE_NONE;
    advance(match, move);
    GameResult result = match->game->result(&match->state);
    if (result.reason)
        match_finish(match, result.winner, result.reason, now_ms);
    return kept_ms;
}

bool match_next_move_text(const char **moves, char text[GAME_MOVE_TEXT_SIZE]) {
    size_t length = strcspn(*moves, " ");
    size_t kept = length < GAME_MOVE_TEXT_SIZE ? length : 0;
    memcpy(text, *moves, kept);
    text[kept] = '\0';
    bool found = **moves;
    *moves += length + ((*moves)[length] == ' ');
    return found;
}

bool match_replay_move(Match *match, const char *text, char reason[GAME_REASON_SIZE]) {
    GameMove move;
    bool legal = match->game->parse_move(&match->state, text, &move, reason);
    if (legal)
        advance(match, move);
    return legal;
}

bool match_replay(Match *match, const char *moves, int limit) {
    char text[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (; limit > 0 && match_next_move_text(&moves, text); limit--)
        if (!match_replay_move(match, text, reason))
            return false;
    return true;
}

void match_rewind(Match *match) {
    match->ply = 0;
    match->game->start(&match->state, &match->options);
}

int64_t match_left_ms(const Match *match, Side side, int64_t now_ms) {
    bool is_running = side == match_turn(match) && !match->is_hosted;
    return is_running ? clock_running_left_ms(&match->clock, side, now_ms)
                      : match->clock.left_ms[side];
}

static bool awaits_first_move(const Match *match) {
    return match->first_move_ms > 0 && match_own_plies(match) < 2;
}

int64_t match_deadline_ms(const Match *match) {
    int64_t allowed_ms = match->clock.left_ms[match->ply % 2];
    if (awaits_first_move(match) && match->first_move_ms < allowed_ms)
        allowed_ms = match->first_move_ms;
    return match->clock.started_ms + allowed_ms;
}

static void stop(Match *match, MatchStatus status, int64_t now_ms) {
    if (match->status == MATCH_ACTIVE && !match->is_hosted)
        clock_charge(&match->clock, match_turn(match), now_ms);
    match->status = status;
    match->draw_offer = SIDE_NONE;
}

void match_finish(Match *match, Side winner, const char *reason, int64_t now_ms) {
    stop(match, MATCH_FINISHED, now_ms);
    match->winner = winner;
    memcpy(match->reason, reason, strnlen(reason, MATCH_REASON_SIZE - 1));
}

void match_abort(Match *match, int64_t now_ms) {
    stop(match, MATCH_ABORTED, now_ms);
}

void match_time_out(Match *match, bool second_is_present) {
    bool forfeit = awaits_first_move(match);
    bool both = forfeit && match_own_plies(match) == 0 && !second_is_present;
    match_finish(match, both ? SIDE_NONE : side_other(match_turn(match)),
                 forfeit ? MATCH_BY_FORFEIT : MATCH_BY_TIMEOUT, match_deadline_ms(match));
}

Outcome match_outcome(const Match *match, Side side) {
    if (match->winner == SIDE_NONE)
        return match_ended_by(match, MATCH_BY_FORFEIT) ? OUTCOME_LOST : OUTCOME_DRAWN;
    return match->winner == side ? OUTCOME_WON : OUTCOME_LOST;
}

bool match_ended_by(const Match *match, const char *reason) {
    return strcmp(match->reason, reason) == 0;
}

bool match_is_no_show(const Match *match) {
    return match_ended_by(match, MATCH_BY_FORFEIT) && match_own_plies(match) < MATCH_ABORT_PLIES;
}

void match_void(Match *match) {
    match->status = MATCH_ABORTED;
    match->winner = SIDE_NONE;
    memset(match->reason, 0, sizeof match->reason);
}

GameResult match_result(const Match *match) {
    return (GameResult){match->status == MATCH_FINISHED ? match->reason : NULL, match->winner};
}
