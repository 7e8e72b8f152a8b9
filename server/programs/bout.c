#include "server/programs/bout.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/now.h"
#include "db/matches.h"
#include "rules/random.h"
#include "server/programs/seen.h"

enum {
    UNTIMED_PATIENCE_MS = 10000,
    LATE_PATIENCE_MS = 100, /* beyond the clock, to learn by how much a near miss is late */
};

Bout *bout_new(const MatchSettings *settings, const char *opening, const Player *x, const Player *o,
               uint64_t seed) {
    Bout *bout = memset(memory_resize(NULL, sizeof *bout), 0, offsetof(Bout, choices));
    bout->players[SIDE_X] = x;
    bout->players[SIDE_O] = o;
    bout->seed = seed;
    Match *match = &bout->record.match;
    *match = match_new(settings->game, &settings->options, settings->clock);
    bout->record.version = 1;
    bout->record.created_at = now_wall_ms();
    match_record_set_opening(&bout->record, opening);
    bout->moves = (Buffer){bout->record.moves, strlen(opening), strlen(opening) + 1};
    for (int ply = 0; ply < match->ply; ply++) {
        bout->choices[ply] = (EngineCandidate){.value = NAN};
        bout->timings[ply] = (MoveTiming){0};
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        match_reserve(match, player_key(bout->players[side]), side);
        match_take_seat(match, player_key(bout->players[side]), 0);
    }
    return bout;
}

void bout_free(Bout *bout) {
    match_record_free(&bout->record);
    free(bout->notes);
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

/* Status 126 or 127 is the shell's way of saying that it could not run the command. */
static bool is_missing(const Contender *contender, ProgramStatus status) {
    const char *error = contender->program.error;
    return status == PROGRAM_NOT_STARTED ||
           (status == PROGRAM_CRASHED &&
            (strstr(error, "status 126") || strstr(error, "status 127")));
}

static void resign(Bout *bout, const Contender *contender, ProgramStatus status) {
    MatchRecord *record = &bout->record;
    Match *match = &record->match;
    char detail[PROGRAM_DETAIL_SIZE];
    record->resign_cause = program_explain(&contender->program, status, detail);
    record->note = memory_copy_text(detail);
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
    buffer_text(&bout->moves, match->ply ? " " : "");
    buffer_add(&bout->moves, text, match->game->format_move(choice.move, text));
    record->moves = bout->moves.data;
    record->version++;
    bout->choices[match->ply] = choice;
    bout->timings[match->ply] = (MoveTiming){.think_ms = think_ms};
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
    contender->end_us =
        began_us + 1000 * (is_timed ? left_ms + LATE_PATIENCE_MS : UNTIMED_PATIENCE_MS);
    ProgramStatus status = player_choose(contender, &bout->record, seed, &choice);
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

/* Each player searches in memory of its own, so that none learns from another. */
static Engine *engine_for(const Player *player, const Game *game, Engine *engines[]) {
    Engine **engine = &engines[player->number];
    if (!*engine && !player_is_program(player))
        *engine = memory_new(engine_size());
    if (player->forgets)
        engine_forget(*engine, game);
    return *engine;
}

void bout_play(Bout *bout, Engine *engines[]) {
    const Match *match = &bout->record.match;
    Contender contenders[2];
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        contenders[side] =
            (Contender){bout->players[side], engine_for(bout->players[side], match->game, engines)};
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

uint64_t bout_digest(const Bout *bout) {
    uint64_t digest = digest_of_game(&bout->record.match.options, bout->record.moves);
    digest = digest_mix(digest, (unsigned)bout->players[SIDE_X]->number);
    return digest_mix(digest, (unsigned)bout->players[SIDE_O]->number);
}
