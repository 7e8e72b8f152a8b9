#include "server/lab/playout.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "rules/options.h"
#include "rules/random.h"
#include "server/lab/loops.h"

void players_begin(Players *players, const atomic_bool *is_halted) {
    *players = (Players){{memory_new(engine_size()), memory_new(engine_size())}, is_halted};
}

void players_free(Players *players) {
    free(players->engines[SIDE_X]);
    free(players->engines[SIDE_O]);
}

GameOptions playout_options(const Setup *setup) {
    GameOptions options = setup->options;
    options_complete(setup->game, &options, random_draw, &(Random){~setup->seed});
    return options;
}

static bool is_halted(void *players) {
    return *((const Players *)players)->is_halted;
}

typedef struct {
    int scores[2];
    int deficits[2];
    Side leader; /* the last that there was */
} Race;

static void follow_race(const Game *game, const GameState *state, Race *race, Playout *playout) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        race->scores[side] = game->score ? game->score(state, side) : 0;
    int lead = race->scores[SIDE_X] - race->scores[SIDE_O];
    if (!lead)
        return;
    Side leader = lead > 0 ? SIDE_X : SIDE_O;
    if (race->leader == side_other(leader))
        playout->lead_changes++;
    race->leader = leader;
    if (abs(lead) > race->deficits[side_other(leader)])
        race->deficits[side_other(leader)] = abs(lead);
}

static void raise_by(int16_t *count, int gain) {
    *count = (int16_t)(*count + gain);
}

/* Repeats are left out, or one stalled game would outweigh a hundred others. */
static int counted_piece(const Trail *trail, int ply) {
    for (int earlier = ply - 2; earlier >= 0; earlier -= 2)
        if (trail->positions[earlier] == trail->positions[ply])
            return -1;
    return ply >= 0 ? trail->pieces[ply] : -1;
}

static void tally_pieces(Playout *playout, const Trail *trail, const Race *before,
                         const Race *after) {
    int ply = playout->plies, us = ply % 2, them = !us;
    int piece = counted_piece(trail, ply), answered = counted_piece(trail, ply - 1);
    int gain = after->scores[us] - before->scores[us];
    if (answered >= 0)
        raise_by(&playout->pieces[answered].conceded, gain);
    if (piece < 0)
        return;
    playout->pieces[piece].landings++;
    raise_by(&playout->pieces[piece].points, gain);
    raise_by(&playout->pieces[piece].conceded, after->scores[them] - before->scores[them]);
}

Playout playout_run(Players *players, const Setup *setup) {
    const Game *game = setup->game;
    Playout playout = {playout_options(setup)};
    Race race = {.leader = SIDE_NONE};
    Random random = {setup->seed};
    Trail trail;
    GameState state;
    game->start(&state, &playout.options);
    playout.digest = trail.positions[0] = loops_digest(game, &state);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        engine_forget(players->engines[side], game);
    for (; !(playout.result = game->result(&state)).reason && !is_halted(players);
         playout.plies++) {
        int ply = playout.plies;
        Side turn = (Side)(ply % 2);
        EngineTerms terms = {is_halted, players, random_next(&random), turn};
        GameMove move = players->moves[ply] =
            engine_choose(players->engines[turn], game, &state, setup->levels[turn], &terms);
        trail.pieces[ply] = (int16_t)(game->piece_set_off ? game->piece_set_off(&state, move) : -1);
        game->play(&state, move);
        trail.positions[ply + 1] = loops_digest(game, &state);
        playout.digest = random_next(&(Random){playout.digest + move});
        Race before = race;
        follow_race(game, &state, &race, &playout);
        tally_pieces(&playout, &trail, &before, &race);
    }
    if (playout.result.winner != SIDE_NONE)
        playout.deficit = (int16_t)race.deficits[playout.result.winner];
    playout.loop = loops_find(&trail, playout.plies);
    return playout;
}

double playout_score(const Playout *playout, Side side) {
    return playout->result.winner == SIDE_NONE ? 0.5 : playout->result.winner == side;
}

/* Games name such endings as "move_limit". */
bool playout_met_a_limit(const Playout *playout) {
    return strstr(playout->result.reason, "_limit");
}
