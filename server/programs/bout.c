#include "server/programs/bout.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/wording.h"
#include "common/memory.h"
#include "common/now.h"
#include "db/matches.h"
#include "rules/random.h"
#include "server/programs/halt.h"
#include "server/programs/sandbox/cores.h"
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
    bout->cancel = halt_event();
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

void bout_identify(Bout *bout, const BoutIdentity *identity) {
    MatchRecord *record = &bout->record;
    wording_fit(record->id, sizeof record->id, identity->id);
    if (identity->tournament_id)
        wording_fit(record->tournament_id, sizeof record->tournament_id, identity->tournament_id);
    record->round = identity->round;
    record->board = identity->board;
    record->match.first_move_ms = identity->first_move_ms;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Person person = {player_key(bout->players[side])};
        wording_fit(person.id, sizeof person.id, identity->player_ids[side]);
        wording_fit(person.name, sizeof person.name, bout->players[side]->name);
        match_record_add_person(record, &person);
    }
}

void bout_free(Bout *bout) {
    free(bout->logs[SIDE_X]);
    free(bout->logs[SIDE_O]);
    match_record_free(&bout->record);
    free(bout->notes);
    free(bout);
}

/* What the side to move may take: its clock, or less for a first move. */
static int64_t allowed_ms(const Match *match) {
    return match_deadline_ms(match) - match->clock.started_ms;
}

static void lose_on_time(Bout *bout, ProgramStatus status, int64_t think_ms) {
    Match *match = &bout->record.match;
    int64_t left_ms = allowed_ms(match);
    snprintf(
        bout->failure, sizeof bout->failure,
        "lost on time at ply %d: with %" PRId64 " ms on its clock, it %s %" PRId64 " ms%s",
        match->ply, left_ms, status == PROGRAM_OK ? "answered after" : "had not answered after",
        think_ms,
        match_own_plies(match) < 2
            ? ". A first move includes a program's start and the opening: see first_move_extra_ms"
            : "");
    char sentence[sizeof bout->failure + 16];
    snprintf(sentence, sizeof sentence, "The program %s", bout->failure);
    wording_fit(bout->detail, sizeof bout->detail, sentence);
    bout->ending = BOUT_TIMED_OUT;
    /* It was there, so even on its first move this is no forfeit. */
    match_finish(match, side_other(match_turn(match)), MATCH_BY_TIMEOUT, match_deadline_ms(match));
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
    bout->ending = BOUT_RESIGNED;
    record->resign_cause = program_explain(&contender->program, status, bout->detail);
    record->note = memory_copy_text(bout->detail);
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
    if (bout->on_move)
        bout->on_move(bout->context, bout, text, think_ms);
}

/* Where programs take cores, so does the computer, or it would slow one of them down. */
static ProgramStatus take_core(Contender *contender, int *core) {
    if (player_is_program(contender->player) || !cores_count())
        return PROGRAM_OK;
    *core = cores_take(contender->cancel);
    if (*core == CORE_TROUBLE)
        return program_fail(&contender->program, PROGRAM_TROUBLE, "cannot wait for a core: %s",
                            strerror(errno));
    /* Nothing else would notice the cancelling of a game between two computers. */
    return *core == CORE_WOKEN || poll(&(struct pollfd){contender->cancel, POLLIN}, 1, 0) > 0
               ? PROGRAM_WOKEN
               : PROGRAM_OK;
}

static void take_turn(Bout *bout, Contender *contender, uint64_t seed) {
    const Match *match = &bout->record.match;
    Side side = match_turn(match);
    bool is_timed = match_clock_runs(match);
    int core = -1;
    ProgramStatus status = take_core(contender, &core);
    int64_t left_ms = allowed_ms(match), began_us = player_now_us(contender);
    EngineCandidate choice = {0};
    contender->end_us =
        began_us + 1000 * (is_timed ? left_ms + LATE_PATIENCE_MS : UNTIMED_PATIENCE_MS);
    if (status == PROGRAM_OK)
        status = player_choose(contender, &bout->record, seed, &choice);
    int64_t think_us = player_now_us(contender) - began_us;
    if (core >= 0)
        cores_give_back(core);
    if (status == PROGRAM_TROUBLE)
        snprintf(bout->failure, sizeof bout->failure, "%s", contender->program.error);
    if (status == PROGRAM_WOKEN || status == PROGRAM_TROUBLE) {
        bout->ending = status == PROGRAM_WOKEN ? BOUT_CANCELLED : BOUT_TROUBLE;
        return;
    }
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

static void dismiss(Bout *bout, Contender *contender, Side side) {
    bool has_failed = *bout->detail && bout->record.match.winner != side;
    if (player_is_sandboxed(contender->player))
        bout->logs[side] =
            program_stop_with_log(&contender->program, has_failed ? bout->detail : NULL);
    else
        program_stop(&contender->program);
    bout->efforts[side].nodes = contender->nodes;
}

void bout_play(Bout *bout, Engine *engines[]) {
    const Match *match = &bout->record.match;
    Contender contenders[2];
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        contenders[side] =
            (Contender){bout->players[side], engine_for(bout->players[side], match->game, engines),
                        bout->cancel};
    Random random = {bout->seed};
    while (!match_is_over(match) && bout->ending == BOUT_PLAYED_OUT)
        take_turn(bout, &contenders[match_turn(match)], random_next(&random));
    bout->record.finished_at = now_wall_ms();
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        dismiss(bout, &contenders[side], side);
}

uint64_t bout_digest(const Bout *bout) {
    uint64_t digest = digest_of_game(&bout->record.match.options, bout->record.moves);
    digest = digest_mix(digest, (unsigned)bout->players[SIDE_X]->number);
    return digest_mix(digest, (unsigned)bout->players[SIDE_O]->number);
}
