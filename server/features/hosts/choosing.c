#include "server/features/hosts/choosing.h"

#include <stdlib.h>

#include "server/features/tournaments/store/tournaments.h"

/* These bound one search. What it does not reach comes up as the earlier ones are done, and the
 * tournaments come in a new order each time. */
enum { TOURNAMENTS_LOOKED_AT = 8, ITEMS_LOOKED_AT = 64 };

typedef struct {
    Store *store;
    const HostRecord *host;
    int places;
    int64_t now_ms;
    Choices *choices;
} Search;

/* A program has a language before its trial only if a host has said that it lacks it. */
bool host_may_try(Store *store, const HostRecord *host, const TournamentRecord *tournament,
                  const ProgramRecord *program) {
    return program->status == PROGRAM_WAITING &&
           (!*program->language || host_has_language(host, program->language) ||
            !hosts_have_language(store, tournament, program->language));
}

/* A version that was handed in before the round was paired must count, however long the queue of
 * trials is. A later one is not waited for, or an entrant could hold a round up for ever. */
Readiness game_readiness(Store *store, const HostRecord *host, const TournamentRecord *tournament,
                         const WaitingGame *game, ProgramRecord programs[2]) {
    bool lacks_a_program = false, can_run_both = true;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        PlayerKey player = game->players[side];
        programs[side] = (ProgramRecord){0};
        if (game->computer_levels[side])
            continue;
        if (store_awaits_trial(store, tournament, player))
            return GAME_MUST_WAIT;
        if (store_find_playing_program(store, tournament->key, player, &programs[side]))
            can_run_both &= host_can_run(store, host, &programs[side]);
        else
            lacks_a_program = true;
    }
    if (lacks_a_program)
        return GAME_IS_FORFEITED;
    return can_run_both ? GAME_CAN_BE_PLAYED : GAME_MUST_WAIT;
}

static bool wants_more(const Search *search) {
    return search->places > 0 && search->choices->count < CHOSEN_AT_ONCE;
}

static void add(Search *search, Choice choice, bool takes_place) {
    search->choices->items[search->choices->count++] = choice;
    search->places -= takes_place;
}

static void choose_trials(Search *search, const TournamentRecord *tournament) {
    if (!wants_more(search))
        return;
    Keys untried = store_list_untried_programs(search->store, tournament->key, ITEMS_LOOKED_AT);
    for (int i = 0; i < untried.count && wants_more(search); i++) {
        ProgramRecord program;
        if (store_load_program(search->store, untried.items[i], &program) &&
            host_may_try(search->store, search->host, tournament, &program))
            add(search, (Choice){TASK_TRIAL, tournament->key, program.key}, true);
    }
    free(untried.items);
}

static void choose_games(Search *search, const TournamentRecord *tournament) {
    if (!wants_more(search))
        return;
    WaitingGames games =
        hosted_list_waiting(search->store, tournament, search->now_ms, ITEMS_LOOKED_AT);
    int chosen_before = search->choices->count;
    for (int i = 0; i < games.count && wants_more(search); i++) {
        ProgramRecord programs[2];
        Readiness readiness =
            game_readiness(search->store, search->host, tournament, &games.items[i], programs);
        if (readiness != GAME_MUST_WAIT)
            add(search, (Choice){TASK_GAME, tournament->key, .game = games.items[i]},
                readiness == GAME_CAN_BE_PLAYED);
    }
    if (games.count && search->choices->count == chosen_before)
        search->choices->passed_over = tournament->key;
    free(games.items);
}

void choose_tasks(Store *store, const HostRecord *host, int places, int64_t now_ms,
                  Choices *choices) {
    Search search = {store, host, places, now_ms, choices};
    Keys busy = store_list_busy_tournaments(store, host, TOURNAMENTS_LOOKED_AT);
    for (int i = 0; i < busy.count && wants_more(&search); i++) {
        TournamentRecord tournament;
        if (!store_load_tournament(store, busy.items[i], &tournament) ||
            !host_serves(host, &tournament))
            continue;
        /* The two kinds take turns, so that a stream of either cannot keep the other out. */
        if (host->last_kind == TASK_TRIAL) {
            choose_games(&search, &tournament);
            choose_trials(&search, &tournament);
        } else {
            choose_trials(&search, &tournament);
            choose_games(&search, &tournament);
        }
    }
    free(busy.items);
}
