#include "server/lab/playout.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"

typedef struct {
    int scores[2];
    int deficits[2]; /* the most by which each side has trailed */
    Side leader;     /* the last that there was */
    int piece;       /* that the last move set off, if it counts; or -1 */
} Race;

static void follow_lead(const Game *game, const GameState *state, Race *race, Playout *playout) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        race->scores[side] = game->score ? game->score(state, side) : 0;
    int lead = race->scores[SIDE_X] - race->scores[SIDE_O];
    if (!lead)
        return;
    Side leader = lead > 0 ? SIDE_X : SIDE_O, trailer = side_other(leader);
    playout->lead_changes += race->leader == trailer;
    race->leader = leader;
    race->deficits[trailer] = MAX(race->deficits[trailer], abs(lead));
}

static bool is_repeat(const Trail *trail, int ply) {
    for (int earlier = ply - 2; earlier >= 0; earlier -= 2)
        if (trail->positions[earlier] == trail->positions[ply])
            return true;
    return false;
}

static void tally_pieces(Playout *playout, Side mover, const Race *before, const Race *after) {
    Side other = side_other(mover);
    int gain = after->scores[mover] - before->scores[mover];
    if (before->piece >= 0)
        playout->pieces[before->piece].conceded += gain;
    if (after->piece < 0)
        return;
    PieceTally *tally = &playout->pieces[after->piece];
    tally->landings++;
    tally->points += gain;
    tally->conceded += after->scores[other] - before->scores[other];
}

Playout *playout_measure(const Bout *bout) {
    const Match *match = &bout->record.match;
    const Game *game = match->game;
    Playout *playout = memory_new(sizeof *playout);
    Race race = {.leader = SIDE_NONE, .piece = -1};
    bool has_repeated = false;
    Trail trail;
    GameState state;
    game->start(&state, &match->options);
    trail.positions[0] = loops_digest(game, &state);
    for (int ply = 0; ply < match->ply; ply++) {
        GameMove move = bout->choices[ply].move;
        trail.pieces[ply] = (int16_t)(game->piece_set_off ? game->piece_set_off(&state, move) : -1);
        game->play(&state, move);
        trail.positions[ply + 1] = loops_digest(game, &state);
        Race before = race;
        /* Repeats are left out, or one stalled game would outweigh a hundred others. */
        bool repeats = is_repeat(&trail, ply);
        race.piece = repeats ? -1 : trail.pieces[ply];
        has_repeated |= repeats;
        follow_lead(game, &state, &race, playout);
        tally_pieces(playout, (Side)(ply % 2), &before, &race);
    }
    playout->deficit = match->winner == SIDE_NONE ? 0 : race.deficits[match->winner];
    if (has_repeated) /* most games never do, and need no search */
        playout->loop = loops_find(&trail, match->ply);
    return playout;
}
