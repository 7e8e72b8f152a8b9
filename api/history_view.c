#include "api/history_view.h"

#include <inttypes.h>

#include "api/clock_fields.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "api/match_view.h"
#include "api/opening.h"
#include "api/times.h"
#include "db/outcome.h"
#include "rules/options.h"

void history_emit_members(Buffer *out, const MatchRecord *record, const MoveTiming *timings) {
    const Match *match = &record->match;
    emit_integer(out, "seq", record->seq);
    emit_text(out, "id", record->id);
    emit_text(out, "game", match->game->word.id);
    game_emit_options(out, match->game, &match->options);
    match_emit_players(out, record);
    moves_emit(out, "moves", record->moves);
    match_emit_result(out, record);
    match_emit_correction(out, record);
    match_emit_occasion(out, record);
    clock_fields_emit(out, &match->clock.control);
    emit_list(out, "think_ms");
    for (int ply = 0; ply < match->ply; ply++)
        emit_integer_or_null(out, NULL, timings[ply].think_ms >= 0, timings[ply].think_ms);
    emit_list_end(out);
}

static void emit_match(Buffer *out, const MatchRecord *record, const MoveTiming *timings) {
    emit_object(out, NULL);
    history_emit_members(out, record, timings);
    emit_integer(out, "change", record->change);
    buffer_text(out, "}\n");
}

static void emit_moves(Buffer *out, const MatchRecord *record, const MoveTiming *timings) {
    const char *moves = record->moves;
    char move[GAME_MOVE_TEXT_SIZE];
    for (int ply = 0; ply < record->match.ply && match_next_move_text(&moves, move); ply++) {
        emit_object(out, NULL);
        emit_integer(out, "seq", record->seq);
        emit_text(out, "id", record->id);
        match_emit_move(out, record, ply, move, &timings[ply]);
        emit_integer(out, "change", record->change);
        buffer_text(out, "}\n");
    }
}

static void write_team(Csv *csv, const MatchRecord *record, Side side, bool ids) {
    char team[MATCH_MAX_TEAM * RECORD_NAME_SIZE], *end = team;
    *end = '\0';
    for (int i = 0; i < record->match.seat_count; i++) {
        const Person *person = match_record_person(record, record->match.seats[i].player);
        if (record->match.seats[i].side == side)
            end = stpcpy(stpcpy(end, end == team ? "" : "+"), ids ? person->id : person->name);
    }
    csv_text(csv, team);
}

/* An empty cell for 0, which is no time. */
static void write_time(Csv *csv, int64_t time_at) {
    char text[TIME_TEXT_SIZE];
    time_format(time_at, text);
    csv_plain(csv, time_at ? text : NULL);
}

/* An empty cell unless it applies. */
static void write_number(Csv *csv, bool applies, int64_t number) {
    if (applies)
        csv_integer(csv, number);
    else
        csv_plain(csv, NULL);
}

/* As --clock takes it. */
static void write_clock(Csv *csv, const ClockControl *control) {
    const struct {
        const char *name;
        int64_t ms;
    } times[] = {{"initial_ms", control->initial_ms},
                 {"increment_ms", control->increment_ms},
                 {"per_move_ms", control->per_move_ms},
                 {"first_move_extra_ms", control->first_move_extra_ms}};
    Buffer text = {0};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        if (times[i].ms)
            buffer_format(&text, "%s%s=%" PRId64, text.size ? "," : "", times[i].name, times[i].ms);
    csv_text(csv, text.size ? text.data : "");
    buffer_free(&text);
}

static void write_think_times(Csv *csv, const MoveTiming *timings, int count) {
    csv_plain(csv, NULL); /* begins the cell, which the loop fills */
    for (int ply = 0; ply < count; ply++) {
        buffer_text(csv->out, ply ? " " : "");
        if (timings[ply].think_ms < 0)
            buffer_text(csv->out, "?");
        else
            buffer_integer(csv->out, timings[ply].think_ms);
    }
}

static void write_correction(Csv *csv, const MatchRecord *record) {
    const Correction *correction = &record->correction;
    const char *winner = correction->winner == SIDE_NONE ? "draw" : side_name(correction->winner);
    csv_plain(csv, correction->at ? winner : NULL);
    csv_text(csv, correction->note ? correction->note : "");
    csv_text(csv, correction->by ? match_record_person(record, correction->by)->name : "");
    write_time(csv, correction->at);
}

static void write_match(Csv *csv, const MatchRecord *record, const MoveTiming *timings) {
    const Match *match = &record->match;
    csv_integer(csv, record->seq);
    csv_plain(csv, record->id);
    csv_plain(csv, match->game->word.id);
    write_team(csv, record, SIDE_X, false);
    write_team(csv, record, SIDE_O, false);
    csv_plain(csv, side_name(match->winner));
    csv_plain(csv, match->reason);
    csv_plain(csv, record->moves);
    csv_integer(csv, match->ply);
    csv_plain(csv, record->rated ? "true" : "false");
    csv_plain(csv, record->tournament_id);
    write_number(csv, record->round, record->round);
    write_time(csv, record->created_at);
    write_time(csv, record->finished_at);
    char options[OPTIONS_TEXT_SIZE];
    options_format(match->game, &match->options, options);
    csv_text(csv, options);
    write_team(csv, record, SIDE_X, true);
    write_team(csv, record, SIDE_O, true);
    csv_integer(csv, match->opening_plies);
    csv_plain(csv, RESIGN_CAUSE_NAMES[record->resign_cause]);
    csv_text(csv, record->note ? record->note : "");
    write_clock(csv, &match->clock.control);
    write_think_times(csv, timings, match->ply);
    write_correction(csv, record);
    csv_plain(csv, side_name(final_winner(record)));
    csv_integer(csv, record->change);
    csv_plain(csv, record->programs[SIDE_X]);
    csv_plain(csv, record->programs[SIDE_O]);
    write_time(csv, record->annulment.at);
    csv_text(csv, record->annulment.note ? record->annulment.note : "");
    csv_end_row(csv);
}

static void write_moves(Csv *csv, const MatchRecord *record, const MoveTiming *timings) {
    const char *moves = record->moves;
    char move[GAME_MOVE_TEXT_SIZE];
    for (int ply = 0; ply < record->match.ply && match_next_move_text(&moves, move); ply++) {
        const MoveTiming *timing = &timings[ply];
        csv_integer(csv, record->seq);
        csv_plain(csv, record->id);
        csv_integer(csv, ply);
        csv_plain(csv, side_name((Side)(ply % 2)));
        csv_text(csv, match_record_person(record, timing->player)->name);
        csv_plain(csv, move);
        write_number(csv, timing->think_ms >= 0, timing->think_ms);
        write_number(csv, clock_is_timed(&record->match.clock.control), timing->clock_ms);
        write_time(csv, timing->played_at);
        csv_integer(csv, record->change);
        csv_end_row(csv);
    }
}

const HistoryRows HISTORY_MATCHES = {
    emit_match, write_match,
    "seq,id,game,x,o,winner,reason,moves,plies,rated,tournament,round,created_at,finished_at,"
    "options,x_ids,o_ids,opening_plies,cause,detail,clock,think_ms,corrected_winner,"
    "correction_note,corrected_by,corrected_at,final_winner,change,x_program,o_program,"
    "annulled_at,annulment_note",
    "attachment; filename=matches.csv"};

const HistoryRows HISTORY_MOVES = {emit_moves, write_moves,
                                   "seq,id,ply,side,player,move,think_ms,clock_ms,played_at,change",
                                   "attachment; filename=moves.csv"};
