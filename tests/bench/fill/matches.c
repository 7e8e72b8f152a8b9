#include "db/matches.h"

#include "rules/options.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/seating.h"
#include "tests/bench/fill/facts.h"
#include "tests/bench/fill/filler.h"

enum {
    LONGEST_THOUGHT_MS = 5000,
    /* In percent. */
    BUSY_SEATS = 30,
    RATED = 40,
    TIMED = 60,
    TEAMS = 2, /* of the unrated */
    ABORTED = 5,
    CUT_SHORT = 15,
};

static MoveTiming play_any_move(Filler *filler, MatchRecord *record) {
    Match *match = &record->match;
    GameMove moves[GAME_MAX_MOVES];
    int count = match->game->legal_moves(&match->state, moves);
    GameMove move = moves[random_below(&filler->random, (uint32_t)count)];
    char text[GAME_MOVE_TEXT_SIZE];
    match->game->format_move(move, text);
    match_record_add_move(record, text);
    const Seat *mover = match->seats;
    while (!match_may_move(match, mover->player))
        mover++;
    int64_t now_at = filler->txn.now_at + random_below(&filler->random, LONGEST_THOUGHT_MS);
    filler_set_time(filler, now_at);
    return (MoveTiming){mover->player, now_at, match_play(match, move, now_at, now_at)};
}

static void cut_short(Filler *filler, MatchRecord *record) {
    Match *match = &record->match;
    if (match_clock_runs(match) && filler_chance(filler, 30)) {
        match_time_out(match, true);
        return;
    }
    const Seat *seat = &match->seats[random_below(&filler->random, (uint32_t)match->seat_count)];
    bool agreed = filler_chance(filler, 15);
    record->ended_by = seat->player;
    match_finish(match, agreed ? SIDE_NONE : side_other(seat->side),
                 agreed ? MATCH_BY_AGREEMENT : MATCH_BY_RESIGNATION, filler->txn.now_ms);
}

/* All moves are saved as one change, since a write for each would take ten times as long. */
void filler_play_out(Filler *filler, const Snapshot *match) {
    MoveTiming timings[GAME_MAX_PLIES];
    Snapshot *after = snapshot_copy(match);
    MatchRecord *record = &after->record;
    int plies = filler_chance(filler, CUT_SHORT) ? 10 + (int)random_below(&filler->random, 40)
                                                 : GAME_MAX_PLIES;
    filler_set_time(filler, record->created_at);
    for (int ply = 0; ply < plies && !match_is_over(&record->match); ply++)
        timings[ply] = play_any_move(filler, record);
    if (!match_is_over(&record->match))
        cut_short(filler, record);
    record->version += record->match.ply;
    saving_change(&filler->txn, match, after, timings);
}

/* Apart from the busy few, the lesser of two draws makes some players regulars and others rare. */
static const Person *draw_player(Filler *filler, const Match *match) {
    for (;;) {
        uint32_t bound =
            filler_chance(filler, BUSY_SEATS) ? FILL_BUSY_PLAYERS : (uint32_t)filler->player_count;
        uint32_t one = random_below(&filler->random, bound);
        uint32_t other = random_below(&filler->random, bound);
        const Person *person = &filler->players[one < other ? one : other];
        if (!match || !match_seat_of(match, person->key))
            return person;
    }
}

static MatchSettings draw_settings(Filler *filler) {
    const Game *game = game_at((int)random_below(&filler->random, (uint32_t)game_count()));
    MatchSettings settings = {game, options_default(game)};
    settings.rated = filler_chance(filler, RATED);
    if (filler_chance(filler, TIMED))
        settings.clock = (ClockControl){.initial_ms = 300000, .increment_ms = LONGEST_THOUGHT_MS};
    return settings;
}

/* Either nobody joins, or an invitation is declined. */
static void abandon(Filler *filler, Snapshot *match) {
    MatchRecord *record = &match->record;
    const Person *aborter = &record->people[0];
    if (filler_chance(filler, 50)) {
        aborter = draw_player(filler, &record->match);
        match_record_add_person(record, aborter);
        match_reserve(&record->match, aborter->key, side_other(record->match.seats[0].side));
    }
    aborting_ask(&filler->txn, saving_new(&filler->txn, match), aborter->key, NULL);
}

void filler_add_match(Filler *filler) {
    MatchSettings settings = draw_settings(filler);
    const Person *creator = draw_player(filler, NULL);
    Snapshot *match = seating_draft(&settings, creator);
    MatchRecord *record = &match->record;
    if (!settings.rated && filler_chance(filler, TEAMS))
        record->match.places[SIDE_X] = record->match.places[SIDE_O] = 2;
    seating_seat(&filler->txn, record, creator, (Side)filler_chance(filler, 50));
    if (filler_chance(filler, ABORTED)) {
        abandon(filler, match);
        return;
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        while (match_open_places(&record->match, side) > 0)
            seating_seat(&filler->txn, record, draw_player(filler, &record->match), side);
    filler_play_out(filler, saving_new(&filler->txn, match));
}
