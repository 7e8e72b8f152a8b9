#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "rules/engine/openings.h"
#include "rules/engine/searcher.h"
#include "rules/options.h"

static bool is_never_used(void *context, const DrawnOpening *opening) {
    (void)context;
    (void)opening;
    return false;
}

/* How far from even a deeper search finds them, on average. */
static double mean_lead(const Game *game, Engine *judge, Engine *referee) {
    enum { DRAWS = 30, PLIES = 10 };
    Random random = {5};
    double sum = 0;
    for (int i = 0; i < DRAWS; i++) {
        GameOptions options = options_default(game);
        options_complete(game, &options, random_draw, &random);
        OpeningRequest request = {game, .plies = PLIES, .judge = judge, .is_used = is_never_used};
        game->start(&request.start, &options);
        DrawnOpening opening = opening_draw(&request, &random);
        cr_assert_eq(opening.count, PLIES);
        for (int ply = 0; ply < PLIES; ply++)
            game->play(&request.start, opening.moves[ply]);
        cr_assert_null(game->result(&request.start).reason);
        EngineAnalysis analysis;
        engine_search(referee, game, &request.start, &(SearchLimits){.max_nodes = 20000},
                      &analysis);
        sum += fabs(analysis.candidates[0].value - 0.5);
    }
    return sum / DRAWS;
}

Test(openings, a_judge_makes_them_more_even_than_chance_does) {
    Engine *judge = calloc(1, engine_size()), *referee = calloc(1, engine_size());
    for (int i = 0; i < game_count(); i++) {
        double judged = mean_lead(game_at(i), judge, referee),
               by_chance = mean_lead(game_at(i), NULL, referee);
        cr_log_info("%s: %.3f against %.3f", game_at(i)->word.id, judged, by_chance);
        cr_expect_lt(judged, 0.7 * by_chance, "%s: %f against %f", game_at(i)->word.id, judged,
                     by_chance);
    }
    free(judge);
    free(referee);
}

Test(openings, one_is_cut_short_by_a_game_that_is_shorter) {
    const Game *game = game_find("tempest");
    Random random = {1};
    GameOptions options;
    cr_assert(options_parse(game, "max_plies=10", &options));
    options_complete(game, &options, random_draw, &random);
    OpeningRequest request = {game, .plies = OPENING_MAX_DRAWN_PLIES, .is_used = is_never_used};
    game->start(&request.start, &options);
    cr_expect_eq(opening_draw(&request, &random).count, 9);
}
