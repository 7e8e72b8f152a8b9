/* Standings are worked out from the pairings' totals whenever they are shown. So it is those
 * totals that are added up again here, from the matches. */
#include <stdlib.h>
#include <string.h>

#include "db/matches.h"
#include "db/tournaments.h"
#include "server/site/audit/audit.h"
#include "server/site/tournaments/games.h"

/* False if the match is not this pairing's next game. */
static bool add_match(Store *store, const Crosstable *crosstable, const char *id,
                      Pairing *pairing) {
    MatchRecord record;
    if (pairing->entrants[1] == NO_ENTRANT || store_load_match(store, id, &record) != LOAD_FOUND)
        return false;
    bool fits = true;
    for (int place = 0; place < 2; place++)
        fits &= match_side_of(&record.match,
                              crosstable->entrants.items[pairing->entrants[place]].person.key) ==
                (Side)((place + pairing->games) % 2);
    if (record.match.status == MATCH_FINISHED)
        games_add_to_pairing(pairing, &record.match);
    match_record_free(&record);
    return fits;
}

static void audit_pairings(Audit *audit, const Crosstable *crosstable) {
    const TournamentRecord *tournament = &crosstable->record;
    PairingMatches matches = store_load_pairing_matches(audit->store, tournament->key, 0);
    int next = 0;
    for (int i = 0, board = 0; i < crosstable->value.pairing_count; i++, board++) {
        const Pairing *stored = &crosstable->value.pairings[i];
        board = i > 0 && stored[-1].round == stored->round ? board : 0;
        Pairing replayed = {stored->round, {stored->entrants[0], stored->entrants[1]}};
        bool sound = true;
        for (; next < matches.count && matches.items[next].round == stored->round &&
               matches.items[next].board == board;
             next++)
            sound &= add_match(audit->store, crosstable, matches.items[next].id, &replayed);
        bool must_be_over =
            stored->entrants[1] != NO_ENTRANT &&
            (stored->round < tournament->round || tournament->status == TOURNAMENT_FINISHED);
        if (!sound || memcmp(&replayed, stored, sizeof replayed) != 0 ||
            (must_be_over &&
             !pairing_is_over(tournament->format, tournament->games_per_pairing, stored)))
            audit_report(audit,
                         "tournament %s: the standings of round %d, board %d, do not follow from "
                         "its matches",
                         tournament->id, stored->round, board + 1);
    }
    if (next < matches.count)
        audit_report(audit, "tournament %s: match %s belongs to no pairing", tournament->id,
                     matches.items[next].id);
    free(matches.items);
}

void audit_tournaments(Audit *audit) {
    TournamentRecord tournament = {.key = INT64_MAX};
    while (store_load_previous_tournament(audit->store, &(TournamentFilter){.status = -1},
                                          tournament.key, &tournament)) {
        Crosstable crosstable;
        if (store_load_crosstable(audit->store, &tournament, &crosstable))
            audit_pairings(audit, &crosstable);
        else
            audit_report(audit, "tournament %s: a pairing names no entrant or round of it",
                         tournament.id);
        crosstable_free(&crosstable);
    }
}
