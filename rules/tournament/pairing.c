#include "rules/tournament/pairing.h"

#include "rules/tournament/format.h"

bool pairing_is_over(TournamentFormat format, int games_per_pairing, const Pairing *pairing) {
    if (pairing_is_bye(pairing))
        return true;
    if (pairing->state != PAIRING_BY_SCORE)
        return pairing->state == PAIRING_CLOSED;
    return pairing_is_decided(format, games_per_pairing, pairing);
}

bool pairing_is_decided(TournamentFormat format, int games_per_pairing, const Pairing *pairing) {
    int extra = pairing->won[0] == pairing->won[1] ? format_rules(format)->extra_games_if_tied : 0;
    return pairing->games >= games_per_pairing + extra;
}

int pairing_half_points(const Tournament *tournament, const Pairing *pairing, int place) {
    if (pairing->is_half_bye)
        return tournament->games_per_pairing;
    if (pairing_is_bye(pairing))
        return format_rules(tournament->format)->bye_wins_every_game
                   ? 2 * tournament->games_per_pairing
                   : 0;
    return 2 * pairing->won[place] + pairing->drawn;
}

bool pairing_forfeited_by(const Tournament *tournament, const Pairing *pairing, int place) {
    return pairing->games > 0 && pairing->forfeited[place] == pairing->games &&
           pairing_is_over(tournament->format, tournament->games_per_pairing, pairing);
}
