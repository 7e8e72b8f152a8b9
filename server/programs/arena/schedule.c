#include "server/programs/arena/schedule.h"

#include <stdio.h>

#include "api/wording.h"
#include "db/matches.h"
#include "rules/options.h"

Schedule schedule_begin(const Contest *contest) {
    return (Schedule){contest, .random = {(uint64_t)contest->seed}};
}

void schedule_free(Schedule *schedule) {
    seen_free(&schedule->openings_seen);
}

/* Leaves its text in `drawn`. */
static uint64_t digest_opening(Schedule *schedule, const DrawnOpening *opening) {
    opening_format(schedule->settings.game, opening, schedule->drawn);
    return digest_of_game(&schedule->settings.options, schedule->drawn);
}

static bool is_used(void *context, const DrawnOpening *opening) {
    Schedule *schedule = context;
    return seen_has(&schedule->openings_seen, digest_opening(schedule, opening));
}

static const char *next_opening(Schedule *schedule) {
    const Contest *contest = schedule->contest;
    const Game *game = contest->settings.game;
    schedule->settings = contest->settings;
    options_complete(game, &schedule->settings.options, random_draw, &schedule->random);
    if (contest->openings.count)
        return contest->openings.items[schedule->openings_used++ % contest->openings.count];
    OpeningRequest request = {game, .plies = contest->opening_plies, .is_used = is_used,
                              .context = schedule};
    game->start(&request.start, &schedule->settings.options);
    DrawnOpening opening = opening_draw(&request, &schedule->random);
    seen_add(&schedule->openings_seen, digest_opening(schedule, &opening));
    return schedule->drawn;
}

/* 0 and 1, 0 and 2, ..., 1 and 2, ...; then 0 and 1 again, with the next opening. */
static void next_pair(Schedule *schedule) {
    int *pair = schedule->pair, count = schedule->contest->player_count;
    if (++pair[1] == count)
        pair[1] = ++pair[0] + 1;
    if (pair[1] == count) {
        pair[0] = 0;
        pair[1] = 1;
    }
    if (pair[1] == 1)
        schedule->opening = next_opening(schedule);
}

Bout *schedule_next(Schedule *schedule) {
    long number = schedule->made++;
    const Player *players = schedule->contest->players;
    bool is_second = number % 2;
    if (!is_second)
        next_pair(schedule);
    Bout *bout =
        bout_new(&schedule->settings, schedule->opening, &players[schedule->pair[is_second]],
                 &players[schedule->pair[!is_second]], random_next(&schedule->random));
    bout->record.seq = number + 1;
    snprintf(bout->record.id, sizeof bout->record.id, "%d", (int)bout->record.seq);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Person person = {player_key(bout->players[side])};
        snprintf(person.id, sizeof person.id, "%d", (int)person.key);
        wording_fit(person.name, sizeof person.name, bout->players[side]->name);
        match_record_add_person(&bout->record, &person);
    }
    return bout;
}
