#include "server/features/tournaments/portrait.h"

#include <stdlib.h>

#include "server/features/tournaments/store/openings.h"
#include "server/features/tournaments/tournament_view.h"

bool portrait_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                              Crosstable *crosstable, Problem *problem) {
    return store_load_crosstable(store, tournament, rounds, crosstable) ||
           problem_set(problem, PROBLEM_INTERNAL, "This tournament's stored pairings are damaged.");
}

bool portrait_load_standings(Store *store, const TournamentRecord *tournament,
                             Crosstable *crosstable, Standings *standings, Problem *problem) {
    *standings = (Standings){0};
    return portrait_load_crosstable(store, tournament,
                                    tournament->format == FORMAT_LADDER ? (Rounds){0} : ALL_ROUNDS,
                                    crosstable, problem) &&
           (standings_compute(&crosstable->value, standings) ||
            problem_set(problem, PROBLEM_OVERLOADED,
                        "The server is short of memory. Try again shortly."));
}

bool portrait_emit(Buffer *out, Store *store, const TournamentRecord *tournament,
                   Problem *problem) {
    Crosstable crosstable;
    Standings final = {0};
    Entrants guests = store_load_guests(store, tournament->key);
    Openings openings = store_load_openings(store, tournament->key);
    bool is_sound =
        tournament->status == TOURNAMENT_FINISHED
            ? portrait_load_standings(store, tournament, &crosstable, &final, problem)
            : portrait_load_crosstable(store, tournament, (Rounds){0}, &crosstable, problem);
    if (is_sound)
        tournament_emit(out, &crosstable, &guests, &openings, &final);
    standings_free(&final);
    crosstable_free(&crosstable);
    openings_free(&openings);
    free(guests.items);
    return is_sound;
}
