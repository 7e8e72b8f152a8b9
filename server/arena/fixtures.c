#include "server/arena/fixtures.h"

#include "rules/options.h"

static bool is_used(void *context, const DrawnOpening *opening) {
    Fixtures *fixtures = context;
    opening_format(fixtures->settings.game, opening, fixtures->drawn);
    return seen_has(&fixtures->seen, &fixtures->settings.options, fixtures->drawn, 0);
}

static void next_opening(Fixtures *fixtures) {
    const Contest *contest = fixtures->contest;
    const Game *game = contest->settings.game;
    fixtures->settings = contest->settings;
    options_complete(game, &fixtures->settings.options, random_draw, &fixtures->random);
    if (contest->openings.count) {
        fixtures->opening =
            contest->openings.items[fixtures->openings_used++ % contest->openings.count];
        return;
    }
    OpeningRequest request = {game, .plies = contest->opening_plies, .is_used = is_used,
                              .context = fixtures};
    game->start(&request.start, &fixtures->settings.options);
    DrawnOpening opening = opening_draw(&request, &fixtures->random);
    opening_format(game, &opening, fixtures->drawn);
    seen_add(&fixtures->seen, &fixtures->settings.options, fixtures->drawn, 0);
    fixtures->opening = fixtures->drawn;
}

static void next_pair(Fixtures *fixtures) {
    int *pair = fixtures->pair, count = fixtures->contest->player_count;
    if (++pair[1] == count)
        pair[1] = ++pair[0] + 1;
    if (pair[1] == count) {
        pair[0] = 0;
        pair[1] = 1;
    }
    if (pair[1] == 1)
        next_opening(fixtures);
}

Bout *fixtures_next(Fixtures *fixtures) {
    if (fixtures->begun == contest_planned_games(fixtures->contest))
        return NULL;
    bool is_second = fixtures->begun % 2;
    if (!is_second)
        next_pair(fixtures);
    const int players[] = {fixtures->pair[is_second], fixtures->pair[!is_second]};
    Bout *bout = bout_new(++fixtures->begun, &fixtures->settings, fixtures->opening, players,
                          fixtures->contest->players);
    bout->seed = random_next(&fixtures->random);
    return bout;
}
