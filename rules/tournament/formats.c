#include "rules/tournament/formats.h"

int tournament_max_entrants(TournamentFormat format) {
    return format == FORMAT_ROUND_ROBIN ? 128 : 1024;
}

int tournament_round_count(TournamentFormat format, int entrant_count) {
    return format == FORMAT_KNOCKOUT ? knockout_round_count(entrant_count)
                                     : round_robin_round_count(entrant_count);
}

int tournament_pair(const Tournament *tournament, int round, Pairing *pairings) {
    if (tournament->entrant_count == 0 || tournament->format == FORMAT_LADDER)
        return 0;
    if (tournament->format == FORMAT_SWISS)
        return swiss_pair(tournament, round, pairings);
    if (tournament->format == FORMAT_KNOCKOUT)
        return knockout_pair(tournament, round, pairings);
    return round_robin_pair(tournament, round, pairings);
}
