#include "server/features/tournaments/openings.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "api/opening.h"
#include "common/memory.h"
#include "db/matches.h"
#include "server/features/tournaments/store/tournaments.h"

typedef struct {
    const Game *game;
    Openings games;
} Past;

/* Whether an earlier game began so. The strchr is true at a space, and at the end of the text. */
static bool is_used(void *context, const DrawnOpening *opening) {
    const Past *past = context;
    char moves[DRAWN_OPENING_TEXT_SIZE];
    size_t length = opening_format(past->game, opening, moves);
    for (int i = 0; i < past->games.count; i++)
        if (!strncmp(past->games.items[i], moves, length) &&
            strchr(" ", past->games.items[i][length]))
            return true;
    return false;
}

static void draw(Txn *txn, const TournamentRecord *tournament, MatchRecord *game, int number) {
    static Engine *judge; /* only the writer's thread comes here */
    if (!judge)
        judge = memory_new(engine_size());
    Past past = {game->match.game};
    if (number)
        past.games =
            store_load_pairing_moves(txn->store, tournament->key, game->round, game->board);
    Random random;
    randombytes_buf(&random, sizeof random);
    DrawnOpening opening =
        opening_draw(&(OpeningRequest){past.game, game->match.state, tournament->opening_plies,
                                       judge, is_used, &past},
                     &random);
    char moves[DRAWN_OPENING_TEXT_SIZE];
    opening_format(past.game, &opening, moves);
    match_record_set_opening(game, moves);
    openings_free(&past.games);
}

static void repeat(MatchRecord *game, const MatchRecord *last) {
    char *moves = match_record_opening(last);
    game->match.options = last->match.options;
    match_rewind(&game->match);
    match_record_set_opening(game, moves);
    free(moves);
}

void openings_begin_game(Txn *txn, const TournamentRecord *tournament, MatchRecord *game,
                         int number, const MatchRecord *last) {
    if (last && (number % 2 || last->abort_reason == ABORT_HOST_LOST)) {
        repeat(game, last);
    } else if (tournament->opening_plies) {
        draw(txn, tournament, game, number);
    } else {
        /* Each two games of a pairing take the next opening, and the next round carries on. */
        int64_t nth = (game->round - 1L) * ((tournament->games_per_pairing + 1) / 2) + number / 2;
        Openings chosen = store_load_nth_opening(txn->store, tournament->key, nth);
        if (chosen.count && !match_record_set_opening(game, chosen.items[0]))
            store_fail_damaged(txn->store, "a tournament's opening breaks the rules");
        openings_free(&chosen);
    }
}
