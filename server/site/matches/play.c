#include "server/site/matches/play.h"

#include <inttypes.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/matches.h"
#include "server/site/matches/pestering.h"
#include "server/site/matches/saving.h"

bool play_require_player(Txn *txn, const Match *match, PlayerKey player) {
    const Seat *seat = match_seat_of(match, player);
    return (seat && seat->taken) ||
           problem_set(txn->problem, PROBLEM_NOT_A_PLAYER,
                       seat ? "You are invited to this match, but have not joined it."
                            : "You do not play in this match, and only its players may do that.");
}

/* For a move, a resignation or a draw. */
static bool require_free_player(Txn *txn, const Match *match, PlayerKey player) {
    return play_require_player(txn, match, player) &&
           (!match->is_hosted ||
            problem_set(txn->problem, PROBLEM_HOSTED,
                        "Only a host plays in this match, with the programs that were handed in. "
                        "To give up, withdraw from the tournament."));
}

bool play_require_not_over(Txn *txn, const Match *match) {
    if (match->status == MATCH_ABORTED)
        return problem_set(txn->problem, PROBLEM_MATCH_OVER, "This match was aborted.");
    return match->status != MATCH_FINISHED ||
           problem_set(txn->problem, PROBLEM_MATCH_OVER, "This match is over: %s won (%s).",
                       match->winner == SIDE_NONE ? "nobody" : side_name(match->winner),
                       match->reason);
}

static bool require_active(Txn *txn, const Match *match) {
    if (match_awaits_start(match))
        return problem_set(txn->problem, PROBLEM_NOT_STARTED,
                           "This match is full, and starts when its creator sends \"join\".");
    if (match->status == MATCH_WAITING)
        return problem_set(txn->problem, PROBLEM_NOT_STARTED,
                           "This match starts when its last seat is taken. Until then it can only "
                           "be joined or aborted.");
    return play_require_not_over(txn, match);
}

/* Whether that ply holds this move, in any spelling, by this side. */
static bool is_repeat(const MatchRecord *record, Side side, const char *text, int ply) {
    if (ply < record->match.opening_plies || ply >= record->match.ply || ply % 2 != (int)side)
        return false;
    Match before = record->match, after = record->match;
    match_rewind(&before);
    match_rewind(&after);
    GameMove move;
    char reason[GAME_REASON_SIZE];
    return match_replay(&before, record->moves, ply) &&
           match_replay(&after, record->moves, ply + 1) &&
           before.game->parse_move(&before.state, text, &move, reason) && move == after.last_move;
}

static bool require_ply(Txn *txn, const Match *match, int ply) {
    return ply == PLY_UNSTATED || ply == match->ply ||
           problem_set(txn->problem, PROBLEM_STALE_PLY,
                       "The move was meant for ply %d, but the match is at ply %d, so it was not "
                       "played. Choose again from the position in \"match\".",
                       ply, match->ply);
}

static bool require_turn(Txn *txn, const Match *match, PlayerKey player) {
    return match_may_move(match, player) ||
           problem_set(txn->problem, PROBLEM_NOT_YOUR_TURN,
                       match_side_of(match, player) == match_turn(match)
                           ? "It is %s's turn, but your team rotates and a teammate is next."
                           : "It is %s's turn. Wait for that move.",
                       side_name(match_turn(match)));
}

static bool require_legal(Txn *txn, const Match *match, const char *text, GameMove *move) {
    char reason[GAME_REASON_SIZE];
    return match->game->parse_move(&match->state, text, move, reason) ||
           problem_set(txn->problem, PROBLEM_ILLEGAL_MOVE, "That move is not legal: %s.", reason) ||
           problem_name_rule(txn->problem, game_name_rule(match->game, reason));
}

/* A flag stops the clock at its deadline, so the clock still tells how late a move is. */
static void say_how_late(Txn *txn, const Match *match, Side side) {
    bool has_flagged = match_is_over(match) && (int)side == match->ply % 2 &&
                       clock_is_timed(&match->clock.control) && !match->clock.left_ms[side];
    if (!has_flagged || txn->arrived_ms < match->clock.started_ms)
        return;
    int64_t late_ms = txn->arrived_ms - match->clock.started_ms + 1;
    problem_set(txn->problem, PROBLEM_MATCH_OVER, "%s Your move arrived %" PRId64 " ms too late.",
                txn->problem->detail, late_ms);
    txn->problem->late_ms = late_ms;
}

MoveOutcome play_move(Txn *txn, Snapshot *match, PlayerKey player, const char *move, int ply) {
    const Match *now = &match->record.match;
    GameMove legal;
    if (!require_free_player(txn, now, player))
        return (MoveOutcome){MOVE_REFUSED, match};
    if (is_repeat(&match->record, match_side_of(now, player), move, ply))
        return (MoveOutcome){MOVE_REPEATED, match};
    if (!require_active(txn, now) || !require_ply(txn, now, ply) ||
        !require_turn(txn, now, player) || !require_legal(txn, now, move, &legal)) {
        say_how_late(txn, now, match_side_of(now, player));
        return (MoveOutcome){MOVE_REFUSED, match};
    }
    Snapshot *after = snapshot_copy(match);
    char text[GAME_MOVE_TEXT_SIZE];
    now->game->format_move(legal, text);
    match_record_add_move(&after->record, text);
    MoveTiming timing = {player, txn->now_at,
                         match_play(&after->record.match, legal, txn->arrived_ms, txn->now_ms),
                         MAX(txn->arrived_ms - now->clock.started_ms, 0)};
    return (MoveOutcome){MOVE_PLAYED, saving_change(txn, match, after, &timing)};
}

static Snapshot *end_as(Txn *txn, Snapshot *match, Snapshot *after, PlayerKey player, Side winner,
                        const char *reason) {
    after->record.ended_by = player;
    match_finish(&after->record.match, winner, reason, txn->arrived_ms);
    return saving_change(txn, match, after, NULL);
}

Snapshot *play_end(Txn *txn, Snapshot *match, PlayerKey player, Side winner, const char *reason) {
    return end_as(txn, match, snapshot_copy(match), player, winner, reason);
}

static bool has_ended(const MatchRecord *record, PlayerKey player, const char *reason) {
    return record->ended_by == player && match_ended_by(&record->match, reason);
}

Snapshot *play_resign(Txn *txn, Snapshot *match, PlayerKey player, ResignCause cause,
                      const char *detail) {
    const Match *now = &match->record.match;
    if (!require_free_player(txn, now, player) ||
        has_ended(&match->record, player, MATCH_BY_RESIGNATION) || !require_active(txn, now))
        return match;
    Snapshot *after = snapshot_copy(match);
    after->record.resign_cause = cause;
    after->record.note = detail && *detail ? memory_copy_text(detail) : NULL;
    return end_as(txn, match, after, player, side_other(match_side_of(now, player)),
                  MATCH_BY_RESIGNATION);
}

Snapshot *play_set_draw_offer(Txn *txn, Snapshot *match, PlayerKey player) {
    Side side = match_side_of(&match->record.match, player);
    if (match->record.match.draw_offer == side)
        return match;
    Snapshot *after = snapshot_copy(match);
    after->record.match.draw_offer = side;
    after->record.draw_offered_by = player;
    return saving_change(txn, match, after, NULL);
}

static Snapshot *offer_draw(Txn *txn, Snapshot *match, PlayerKey player, Side side) {
    const Match *now = &match->record.match;
    for (const Seat *seat = now->seats;
         now->draw_offer != side && seat < now->seats + now->seat_count; seat++)
        if (seat->side != side &&
            !pestering_allows(txn, player, match_record_person(&match->record, seat->player),
                              OFFER_OF_A_DRAW))
            return match;
    return play_set_draw_offer(txn, match, player);
}

/* An offer is a whole side's. */
static Snapshot *decline_draw(Txn *txn, Snapshot *match, PlayerKey player) {
    const Match *now = &match->record.match;
    for (const Seat *seat = now->seats; seat < now->seats + now->seat_count; seat++)
        if (seat->side == now->draw_offer)
            store_add_refusal(txn->store, &(Refusal){seat->player, player, OFFER_OF_A_DRAW},
                              txn->now_at);
    return play_set_draw_offer(txn, match, 0);
}

Snapshot *play_draw(Txn *txn, Snapshot *match, PlayerKey player, DrawAction action) {
    const Match *now = &match->record.match;
    if (!require_free_player(txn, now, player) ||
        (action != DRAW_DECLINE && has_ended(&match->record, player, MATCH_BY_AGREEMENT)) ||
        !require_active(txn, now))
        return match;
    Side side = match_side_of(now, player);
    if (now->draw_offer == side_other(side)) /* two offers that cross are an agreement too */
        return action == DRAW_DECLINE ? decline_draw(txn, match, player)
                                      : play_end(txn, match, player, SIDE_NONE, MATCH_BY_AGREEMENT);
    if (action == DRAW_OFFER)
        return offer_draw(txn, match, player, side);
    problem_set(txn->problem, PROBLEM_NO_DRAW_OFFER,
                "The other side is not offering a draw. To offer one, send the action \"offer\".");
    return match;
}
