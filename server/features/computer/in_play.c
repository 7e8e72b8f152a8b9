/* A quick match forbids all analysis of its game. A slow one, which may last for weeks, forbids
 * only lines through its present position. So does any match for a review, or else a player could
 * copy their moves into a casual match, resign it, and read the best move there. The same goes for
 * the opening of a match against the computer.
 *
 * Positions are compared by their gists, so another order of moves, another tie-break or a mirror
 * image is still the same position. A line that stops short of it is allowed: its answer values
 * the move that was played, and names none that could follow.
 *
 * The matches come from the store and not from the cache, so every server decides alike. */
#include "server/features/computer/in_play.h"

#include <stdlib.h>
#include <string.h>

#include "db/list.h"
#include "rules/engine/gist.h"
#include "server/features/computer/store.h"

enum {
    SLOW_MOVE_MS = 3600 * 1000,
    /* More than a player may start. Whoever has still more, from tournaments, is simply refused. */
    MOST_COMPARED = 256,
    /* So many games begin alike that an early position would forbid much that has nothing to do
     * with it. Up to this ply, it forbids nothing but the analysis of lines through that very
     * position. */
    EARLY_PLIES = 4,
};

/* The gists of a line's positions, from the start to its end. */
typedef struct {
    GameState *items;
    size_t count;
} Line;

static Line line_of(const Advice *advice) {
    Line line = {0};
    Match position = *advice->match;
    match_rewind(&position);
    const char *moves = advice->moves;
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    do
        *LIST_ADD(&line) = gist_of(position.game, &position.state, 0);
    while (match_next_move_text(&moves, move) && match_replay_move(&position, move, reason));
    return line;
}

static bool passes_through(const Line *line, const Match *position) {
    int symmetries = position->ply > EARLY_PLIES ? gist_symmetries(position->game) : 1;
    for (int symmetry = 0; symmetry < symmetries; symmetry++) {
        GameState gist = gist_of(position->game, &position->state, symmetry);
        for (size_t i = 0; i < line->count; i++)
            if (memcmp(&line->items[i], &gist, sizeof gist) == 0)
                return true;
    }
    return false;
}

/* From any earlier position of a match, the player could lead the computer on to the present one.
 */
static bool ends_on_the_way(const Line *line, const SeriousMatch *own) {
    Line end = {&line->items[line->count - 1], 1};
    Match position = match_new(own->game, &own->options, own->clock);
    const char *moves = own->moves;
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    while (match_next_move_text(&moves, move) && match_replay_move(&position, move, reason))
        if (position.ply > EARLY_PLIES && passes_through(&end, &position))
            return true;
    return false;
}

static bool is_slow(const ClockControl *clock) {
    return !clock_is_timed(clock) || clock->per_move_ms >= SLOW_MOVE_MS ||
           clock->increment_ms >= SLOW_MOVE_MS;
}

/* How the refusal ends; or NULL if this match allows the advice. */
static const char *objection(const SeriousMatch *own, AdviceKind kind, const Line *line) {
    if (kind == ADVICE_ANALYSIS && !is_slow(&own->clock))
        return ". Ask again when it is over.";
    Match present = match_new(own->game, &own->options, own->clock);
    if (!match_replay(&present, own->moves, GAME_MAX_PLIES))
        return NULL; /* it is damaged, so nobody can play on in it */
    if (kind != ADVICE_ANALYSIS && present.ply <= EARLY_PLIES)
        return NULL;
    if (kind == ADVICE_OPENING && ends_on_the_way(line, own))
        return ", and this opening ends in one of its positions.";
    return passes_through(line, &present) ? ", and these moves pass through its present position."
                                          : NULL;
}

Snapshot *in_play_refuse(Reading *reading, PlayerKey player, const Advice *advice) {
    SeriousMatches own =
        store_list_serious_matches(reading->store, player, advice->match->game, MOST_COMPARED + 1);
    Line line = own.count ? line_of(advice) : (Line){0};
    Snapshot *match = NULL;
    for (size_t i = 0; i < own.count; i++) {
        const char *why = own.count > MOST_COMPARED
                              ? ", and too many others to compare. Finish some first."
                              : objection(&own.items[i], advice->kind, &line);
        if (!why)
            continue;
        match = snapshot_load(reading->store, own.items[i].id, reading->problem);
        if (match)
            problem_set(reading->problem, PROBLEM_IN_PLAY,
                        "You are playing a %s match of this game%s",
                        match->record.rated ? "rated" : "tournament", why);
        break;
    }
    free(line.items);
    serious_matches_free(&own);
    return match;
}
