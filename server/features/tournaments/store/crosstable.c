/* A tournament as the rules take it. */
#include <stdlib.h>

#include "common/memory.h"
#include "server/features/tournaments/store/climbers.h"
#include "server/features/tournaments/store/tournaments.h"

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

static Climber *load_climbers(Store *store, const Crosstable *crosstable) {
    int count = crosstable->entrants.count;
    Climber *climbers = memory_resize(NULL, (size_t)count * sizeof *climbers);
    Rungs rungs = store_load_rungs(store, crosstable->record.key);
    for (int i = 0; i < count; i++)
        climbers[i] = crosstable->record.started_at && i < rungs.count ? rungs.items[i].climber
                                                                       : climber_new();
    free(rungs.items);
    return climbers;
}

bool store_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                           Crosstable *crosstable) {
    *crosstable = (Crosstable){*tournament, store_load_entrants(store, tournament->key)};
    if (!tournament->started_at)
        drop_withdrawn(&crosstable->entrants);
    int entrant_count = crosstable->entrants.count, count;
    bool *withdrawn = memory_resize(NULL, (size_t)entrant_count), sound = true;
    bool *disqualified = memory_resize(NULL, (size_t)entrant_count);
    for (int i = 0; i < entrant_count; i++) {
        withdrawn[i] = crosstable->entrants.items[i].withdrawn;
        disqualified[i] = crosstable->entrants.items[i].disqualified;
    }
    Pairing *pairings = store_load_pairings(store, tournament->key, rounds, &count);
    for (int i = 0; i < count; i++)
        sound &= fits(&pairings[i], crosstable);
    crosstable->value =
        (Tournament){tournament->format,
                     tournament->rounds,
                     tournament->games_per_pairing,
                     entrant_count,
                     withdrawn,
                     pairings,
                     count,
                     tournament->edition,
                     tournament->status > TOURNAMENT_RUNNING,
                     disqualified,
                     tournament->format == FORMAT_LADDER ? load_climbers(store, crosstable) : NULL};
    return sound && !store_failed(store);
}

void crosstable_free(Crosstable *crosstable) {
    free(crosstable->entrants.items);
    free((void *)crosstable->value.withdrawn);
    free((void *)crosstable->value.disqualified);
    free((void *)crosstable->value.climbers);
    free((void *)crosstable->value.pairings);
}
