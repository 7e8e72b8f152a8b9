/* A tournament as the rules take it. */
#include <stdlib.h>

#include "common/memory.h"
#include "server/features/tournaments/store/tournaments.h"

/* These numbers will index arrays, and the database may have been edited. */
static bool fits(const Pairing *pairing, const Crosstable *crosstable) {
    int count = crosstable->entrants.count;
    return pairing->round >= 1 && pairing->round <= crosstable->record.round &&
           pairing->entrants[0] >= (pairing->entrants[1] == NO_ENTRANT ? NO_ENTRANT : 0) &&
           pairing->entrants[0] < count && pairing->entrants[1] >= NO_ENTRANT &&
           pairing->entrants[1] < count;
}

/* Before the start, whoever has withdrawn was never in it. */
static void drop_withdrawn(Entrants *entrants) {
    int kept = 0;
    for (int i = 0; i < entrants->count; i++)
        if (!entrants->items[i].withdrawn)
            entrants->items[kept++] = entrants->items[i];
    entrants->count = kept;
}

bool store_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                           Crosstable *crosstable) {
    *crosstable = (Crosstable){*tournament, store_load_entrants(store, tournament->key)};
    if (!tournament->started_at)
        drop_withdrawn(&crosstable->entrants);
    int entrant_count = crosstable->entrants.count;
    bool *withdrawn = memory_resize(NULL, (size_t)entrant_count), sound = true;
    bool *disqualified = memory_resize(NULL, (size_t)entrant_count);
    for (int i = 0; i < entrant_count; i++) {
        withdrawn[i] = crosstable->entrants.items[i].withdrawn;
        disqualified[i] = crosstable->entrants.items[i].disqualified;
    }
    Pairings pairings = store_load_pairings(store, tournament->key, rounds);
    for (int i = 0; i < pairings.count; i++)
        sound &= fits(&pairings.items[i], crosstable);
    crosstable->value = (Tournament){.format = tournament->format,
                                     .rounds = tournament->rounds,
                                     .games_per_pairing = tournament->games_per_pairing,
                                     .entrant_count = entrant_count,
                                     .withdrawn = withdrawn,
                                     .pairings = pairings.items,
                                     .pairing_count = pairings.count,
                                     .edition = tournament->edition,
                                     .has_ended = tournament->status > TOURNAMENT_RUNNING,
                                     .disqualified = disqualified};
    return sound && !store_failed(store);
}

void crosstable_free(Crosstable *crosstable) {
    free(crosstable->entrants.items);
    free((void *)crosstable->value.withdrawn);
    free((void *)crosstable->value.disqualified);
    free((void *)crosstable->value.climbers);
    free((void *)crosstable->value.pairings);
}
