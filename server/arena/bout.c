#include "server/arena/bout.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/emit.h"
#include "api/history_view.h"
#include "api/wording.h"
#include "common/memory.h"
#include "db/matches.h"
#include "rules/random.h"
#include "server/base/now.h"

enum {
    UNTIMED_PATIENCE_MS = 10000,
    LATE_PATIENCE_MS = 100, /* beyond the clock, to learn by how much a near miss is late */
    DETAIL_SIZE = 201,
};

Bout *bout_new(long number, const MatchSettings *settings, const char *opening,
               const int players[2], const Player *all) {
    Bout *bout = memory_new(sizeof *bout);
    MatchRecord *record = &bout->record;
    *record = (MatchRecord){.version = 1,
                            .match = match_new(settings->game, &settings->options, settings->clock),
                            .seq = number,
                            .created_at = now_wall_ms()};
    snprintf(record->id, sizeof record->id, "%d", (int)number);
    match_record_set_opening(record, opening);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Person person = {(bout->players[side] = players[side]) + 1};
        snprintf(person.id, sizeof person.id, "%d", players[side] + 1);
        wording_fit(person.name, sizeof person.name, all[players[side]].name);
        match_record_add_person(record, &person);
        match_reserve(&record->match, person.key, side);
        match_take_seat(&record->match, person.key, 0);
    }
    bout->timings = memory_new(GAME_MAX_PLIES * sizeof *bout->timings);
    bout->values = memory_new(GAME_MAX_PLIES * sizeof *bout->values);
    for (int ply = 0; ply < record->match.ply; ply++)
        bout->values[ply] = NAN;
    return bout;
}

void bout_free(Bout *bout) {
    match_record_free(&bout->record);
    free(bout->timings);
    free(bout->values);
    free(bout);
}

static void lose_on_time(Bout *bout, ProgramStatus status, int64_t think_ms) {
    Match *match = &bout->record.match;
    int64_t left_ms = match->clock.left_ms[match_turn(match)];
    snprintf(
        bout->failure, sizeof bout->failure,
        "lost on time at ply %d: with %" PRId64 " ms on its clock, it %s %" PRId64 " ms%s",
        match->ply, left_ms, status == PROGRAM_OK ? "answered after" : "had not answered after",
        think_ms,
        match_own_plies(match) < 2
            ? ". A first move includes a program's start and the opening: see first_move_extra_ms"
            : "");
    match_time_out(match, true);
}

/* The shell's way of saying that it could not run the command. */
static bool is_missing(const Contender *contender, ProgramStatus status) {
    const char *error = contender->program.error;
    return status == PROGRAM_NOT_STARTED ||
           (status == PROGRAM_CRASHED &&
            (strstr(error, "status 126") || strstr(error, "status 127")));
}

static void resign(Bout *bout, const Contender *contender, ProgramStatus status) {
    MatchRecord *record = &bout->record;
    Match *match = &record->match;
    char detail[DETAIL_SIZE];
    snprintf(bout->failure, sizeof bout->failure, "The program %s", contender->program.error);
    wording_fit(detail, sizeof detail, bout->failure);
    record->note = memory_copy_text(detail);
    record->resign_cause = program_cause(status);
    bout->is_hopeless =
        contender->keeps_own_board || (match_own_plies(match) < 2 && is_missing(contender, status));
    snprintf(bout->failure, sizeof bout->failure, "%.190s%s", contender->program.error,
             contender->keeps_own_board ? ". " PROTOCOL_OWN_BOARD ", or use --opening 0." : "");
    match_finish(match, side_other(match_turn(match)), MATCH_BY_RESIGNATION,
                 match->clock.started_ms);
}

static void play_move(Bout *bout, EngineCandidate choice, int64_t think_ms) {
    MatchRecord *record = &bout->record;
    Match *match = &record->match;
    char text[GAME_MOVE_TEXT_SIZE];
    match->game->format_move(choice.move, text);
    match_record_add_move(record, text);
    record->version++;
    bout->values[match->ply] = choice.value;
    bout->timings[match->ply].think_ms = think_ms;
    int64_t now_ms = match->clock.started_ms + think_ms;
    match_play(match, choice.move, now_ms, now_ms);
}

/* False if it was halted. */
static bool take_turn(Bout *bout, Contender *contender, uint64_t seed) {
    const Match *match = &bout->record.match;
    Side side = match_turn(match);
    bool is_timed = match_clock_runs(match);
    int64_t left_ms = match->clock.left_ms[side], began_us = player_now_us(contender->player);
    EngineCandidate choice;
    ProgramStatus status =
        player_choose(contender, &bout->record, seed,
                      is_timed ? left_ms + LATE_PATIENCE_MS : UNTIMED_PATIENCE_MS, &choice);
    int64_t think_us = player_now_us(contender->player) - began_us;
    if (status == PROGRAM_WOKEN)
        return false;
    Effort *effort = &bout->efforts[side];
    effort->moves++;
    effort->total_ms += (double)think_us / 1e3;
    effort->longest_ms = fmax(effort->longest_ms, (double)think_us / 1e3);
    if (is_timed && think_us / 1000 >= left_ms)
        lose_on_time(bout, status, think_us / 1000);
    else if (status != PROGRAM_OK)
        resign(bout, contender, status);
    else
        play_move(bout, choice, think_us / 1000);
    return true;
}

void bout_play(Bout *bout, Contender contenders[2]) {
    const Match *match = &bout->record.match;
    Random random = {bout->seed};
    while (!match_is_over(match) &&
           take_turn(bout, &contenders[match_turn(match)], random_next(&random)))
        continue;
    bout->record.finished_at = now_wall_ms();
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        program_stop(&contenders[side].program);
        bout->efforts[side].nodes = contenders[side].nodes;
    }
}

void bout_emit(Buffer *out, const Bout *bout) {
    emit_object(out, NULL);
    history_emit_members(out, &bout->record, bout->timings);
    emit_list(out, "values");
    for (int ply = 0; ply < bout->record.match.ply; ply++) {
        if (isnan(bout->values[ply]))
            emit_null(out, NULL);
        else
            emit_real(out, NULL, bout->values[ply], 4);
    }
    emit_list_end(out);
    buffer_text(out, "}\n");
}
