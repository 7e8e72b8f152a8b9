#include "rules/tournament/pairing.h"

bool pairing_is_over(TournamentFormat format, int games_per_pairing, const Pairing *pairing) {
    if (pairing_is_bye(pairing))
        return true;
    if (pairing->state != PAIRING_BY_SCORE)
        return pairing->state == PAIRING_CLOSED;
    bool goes_on = format == FORMAT_KNOCKOUT && pairing->won[0] == pairing->won[1];
    return pairing->games >= games_per_pairing + (goes_on ? KNOCKOUT_EXTRA_GAMES : 0);
}

int pairing_half_points(const Tournament *tournament, const Pairing *pairing, int place) {
    if (pairing_is_bye(pairing))
        return tournament->format == FORMAT_SWISS ? 2 * tournament->games_per_pairing : 0;
    return 2 * pairing->won[place] + pairing->drawn;
}

bool pairing_forfeited_by(const Tournament *tournament, const Pairing *pairing, int place) {
    return pairing->games > 0 && pairing->forfeited[place] == pairing->games &&
           pairing_is_over(tournament->format, tournament->games_per_pairing, pairing);
}

static bool is_barred(const Tournament *tournament, const Pairing *pairing, int place) {
    return tournament->edition >= EDITION_STRICT &&
           (pairing->withdrawn[place] || pairing_forfeited_by(tournament, pairing, place));
}

int pairing_winner(const Tournament *tournament, const Pairing *pairing) {
    const int *entrants = pairing->entrants;
    if (is_barred(tournament, pairing, 0))
        return is_barred(tournament, pairing, 1) ? NO_ENTRANT : entrants[1];
    if (is_barred(tournament, pairing, 1))
        return entrants[0];
    if (pairing_is_bye(pairing))
        return entrants[0];
    if (pairing->won[0] != pairing->won[1])
        return entrants[pairing->won[1] > pairing->won[0]];
    return entrants[entrants[1] < entrants[0]];
}
