#include "api/match_view.h"

#include "api/clock_fields.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "db/outcome.h"

static void emit_sides(Buffer *out, const char *name, const MatchRecord *record, bool ids) {
    const Match *match = &record->match;
    emit_object(out, name);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        emit_list(out, side_name(side));
        for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
            const Person *person = match_record_person(record, seat->player);
            if (seat->taken && seat->side == side)
                emit_text(out, NULL, ids ? person->id : person->name);
        }
        emit_list_end(out);
    }
    emit_object_end(out);
}

void match_emit_players(Buffer *out, const MatchRecord *record) {
    emit_sides(out, "players", record, false);
    emit_sides(out, "player_ids", record, true);
}

static bool is_invited(const Match *match, PlayerKey player) {
    return !match_seat_of(match, player)->taken;
}

static void emit_names(Buffer *out, const char *name, const MatchRecord *record,
                       bool (*belongs)(const Match *, PlayerKey)) {
    emit_list(out, name);
    for (int i = 0; i < record->match.seat_count; i++)
        if (belongs(&record->match, record->match.seats[i].player))
            emit_text(out, NULL, match_record_person(record, record->match.seats[i].player)->name);
    emit_list_end(out);
}

static void emit_invitations(Buffer *out, const MatchRecord *record) {
    const Match *match = &record->match;
    emit_list(out, "invitations");
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (seat->taken)
            continue;
        const Person *person = match_record_person(record, seat->player);
        emit_object(out, NULL);
        emit_text(out, "id", person->id);
        emit_text(out, "name", person->name);
        emit_text(out, "side", side_name(seat->side));
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_people(Buffer *out, const MatchRecord *record) {
    const Match *match = &record->match;
    match_emit_players(out, record);
    emit_text(out, "creator", record->people[0].name);
    emit_names(out, "invited", record, is_invited);
    emit_invitations(out, record);
    /* The computer fills a whole side from one seat. */
    int x_places = match->places[SIDE_X], o_places = match->places[SIDE_O];
    emit_integer(out, "team_size", x_places > o_places ? x_places : o_places);
    emit_text(out, "team_order", match->rotate ? "rotate" : "any");
    emit_names(out, "to_move", record, match_may_move);
}

static void emit_position(Buffer *out, const Match *match, bool playable) {
    game_emit_state(out, match->game, &match->state);
    if (playable)
        game_emit_legal_moves(out, match->game, &match->state);
    else
        emit_literal(out, "legal_moves", "[]");
    char move[GAME_MOVE_TEXT_SIZE] = "";
    if (match->ply > 0)
        match->game->format_move(match->last_move, move);
    emit_text_or_null(out, "last_move", move);
}

static void emit_programs(Buffer *out, const MatchRecord *record) {
    if (!emit_object_or_null(out, "programs", record->match.is_hosted))
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        emit_text_or_null(out, side_name(side), record->programs[side]);
    emit_object_end(out);
}

void match_emit_occasion(Buffer *out, const MatchRecord *record) {
    emit_integer(out, "opening_plies", record->match.opening_plies);
    emit_bool(out, "rated", record->rated);
    emit_text_or_null(out, "tournament", record->tournament_id);
    emit_positive(out, "round", record->round);
    emit_programs(out, record);
    emit_time(out, "created_at", record->created_at);
    emit_time(out, "finished_at", record->finished_at);
}

const char *const ABORT_REASON_NAMES[ABORT_REASON_COUNT] = {
    "unknown",     "declined", "cancelled", "expired", "tournament_cancelled",
    "player_left", "no_show",  "host_lost"};

const char *const RESIGN_CAUSE_NAMES[] = {NULL, "crash", "illegal_move", "no_answer", NULL};

void match_emit_result(Buffer *out, const MatchRecord *record) {
    GameResult result = match_result(&record->match);
    game_emit_result(out, result);
    if (!result.reason || (!record->resign_cause && !record->note))
        return;
    out->size--; /* opens the object again */
    emit_text(out, "cause", RESIGN_CAUSE_NAMES[record->resign_cause]);
    emit_text(out, "detail", record->note);
    emit_object_end(out);
}

static void emit_annulment(Buffer *out, const Annulment *annulment) {
    if (!emit_object_or_null(out, "annulled", annulment->at))
        return;
    emit_text(out, "note", annulment->note);
    emit_time(out, "at", annulment->at);
    emit_object_end(out);
}

void match_emit_correction(Buffer *out, const MatchRecord *record) {
    emit_text(out, "final_winner", side_name(final_winner(record)));
    emit_annulment(out, &record->annulment);
    const Correction *correction = &record->correction;
    if (!emit_object_or_null(out, "correction", correction->at))
        return;
    emit_text(out, "winner", side_name(correction->winner));
    emit_text(out, "note", correction->note);
    emit_text(out, "by", correction->by ? match_record_person(record, correction->by)->name : NULL);
    emit_time(out, "at", correction->at);
    emit_object_end(out);
}

static void emit_aborted(Buffer *out, const MatchRecord *record) {
    if (!emit_object_or_null(out, "aborted", record->match.status == MATCH_ABORTED))
        return;
    const Person *by = match_record_person(record, record->ended_by);
    emit_text(out, "reason", ABORT_REASON_NAMES[record->abort_reason]);
    emit_text(out, "by", by->key == record->ended_by ? by->name : NULL);
    emit_text(out, "note", record->note);
    emit_object_end(out);
}

/* Which member of a team acted for it. */
static void emit_actor(Buffer *out, const char *name, const MatchRecord *record, PlayerKey player) {
    bool has_seat = match_seat_of(&record->match, player);
    emit_text(out, name, has_seat ? match_record_person(record, player)->name : NULL);
}

static void emit_rating_change(Buffer *out, const MatchRecord *record) {
    if (!emit_object_or_null(out, "rating_change", record->rating_rule))
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        emit_real(out, side_name(side), record->rating_changes[side], 2);
    emit_object_end(out);
}

void match_emit_fixed(Buffer *out, const MatchRecord *record, const Match *past) {
    const Match *match = &record->match;
    emit_object(out, NULL);
    emit_text(out, "id", record->id);
    emit_text(out, "game", match->game->word.id);
    game_emit_options(out, match->game, &match->options);
    emit_text(out, "status", MATCH_STATUS_NAMES[match->status]);
    emit_integer(out, "version", record->version);
    emit_integer(out, "ply", past ? past->ply : match->ply);
    emit_text(out, "turn", side_name(match_turn(match)));
    emit_people(out, record);
    emit_position(out, past ? past : match, !past && match->status == MATCH_ACTIVE);
    emit_text(out, "draw_offer", side_name(match->draw_offer));
    emit_actor(out, "draw_offered_by", record,
               match->draw_offer == SIDE_NONE ? 0 : record->draw_offered_by);
    match_emit_result(out, record);
    emit_actor(out, "resigned_by", record,
               match_ended_by(match, MATCH_BY_RESIGNATION) ? record->ended_by : 0);
    match_emit_correction(out, record);
    emit_rating_change(out, record);
    emit_aborted(out, record);
    emit_text_or_null(out, "rematch", record->rematch);
    match_emit_occasion(out, record);
    emit_bool(out, "listed", !record->is_unlisted);
    emit_bool(out, "host_confirms", match->starter);
    emit_time(out, "expires_at", record->expires_at);
}

void match_emit_live(Buffer *out, const MatchRecord *record, const Viewpoint *viewpoint) {
    const Match *match = &record->match;
    emit_text(out, "you", side_name(match_side_of(match, viewpoint->viewer)));
    if (emit_object_or_null(out, "clock", clock_is_timed(&match->clock.control))) {
        clock_fields_emit_members(out, &match->clock.control);
        emit_integer(out, "x_ms", match_left_ms(match, SIDE_X, viewpoint->now_ms));
        emit_integer(out, "o_ms", match_left_ms(match, SIDE_O, viewpoint->now_ms));
        emit_time(out, "deadline_at",
                  match_clock_runs(match)
                      ? viewpoint->now_at + match_deadline_ms(match) - viewpoint->now_ms
                      : 0);
        emit_object_end(out);
    }
    emit_object_end(out);
}

void match_emit_move(Buffer *out, const MatchRecord *record, int ply, const char *move,
                     const MoveTiming *timing) {
    emit_integer(out, "ply", ply);
    emit_text(out, "side", side_name((Side)(ply % 2)));
    emit_text(out, "player", match_record_person(record, timing->player)->name);
    emit_text(out, "move", move);
    emit_integer_or_null(out, "think_ms", timing->think_ms >= 0, timing->think_ms);
    emit_integer_or_null(out, "clock_ms", clock_is_timed(&record->match.clock.control),
                         timing->clock_ms);
    emit_time(out, "played_at", timing->played_at);
}

void match_emit_moves(Buffer *out, const MatchRecord *record, const MoveTiming *timings,
                      bool with_states) {
    const char *moves = record->moves;
    Match position = record->match;
    match_rewind(&position);
    emit_object(out, NULL);
    emit_list(out, "items");
    for (int ply = 0; ply < record->match.ply; ply++) {
        char move[GAME_MOVE_TEXT_SIZE];
        match_next_move_text(&moves, move);
        emit_object(out, NULL);
        match_emit_move(out, record, ply, move, &timings[ply]);
        if (with_states && match_replay_move(&position, move, (char[GAME_REASON_SIZE]){0}))
            game_emit_state(out, position.game, &position.state);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_null(out, "next_cursor");
    emit_object_end(out);
}

void match_emit_replay(Buffer *out, const Match *match) {
    GameResult result = match->game->result(&match->state);
    emit_object(out, NULL);
    emit_text(out, "game", match->game->word.id);
    game_emit_options(out, match->game, &match->options);
    emit_integer(out, "ply", match->ply);
    emit_text(out, "turn", result.reason ? NULL : side_name((Side)(match->ply % 2)));
    emit_position(out, match, true);
    game_emit_result(out, result);
    emit_object_end(out);
}
