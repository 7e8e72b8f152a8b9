/* The list of formats, and the public questions that their tables answer. */
#include "rules/tournament/format.h"

extern const FormatRules ROUND_ROBIN_RULES, SWISS_RULES, KNOCKOUT_RULES, LADDER_RULES;

static const FormatRules *const FORMATS[TOURNAMENT_FORMAT_COUNT] = {
    [FORMAT_ROUND_ROBIN] = &ROUND_ROBIN_RULES,
    [FORMAT_SWISS] = &SWISS_RULES,
    [FORMAT_KNOCKOUT] = &KNOCKOUT_RULES,
    [FORMAT_LADDER] = &LADDER_RULES,
};

const FormatRules *format_rules(TournamentFormat format) {
    return FORMATS[format];
}

const char *tournament_format_name(TournamentFormat format) {
    return FORMATS[format]->name;
}

int tournament_max_entrants(TournamentFormat format) {
    return FORMATS[format]->max_entrants;
}

bool tournament_has_rounds(TournamentFormat format) {
    return FORMATS[format]->pair;
}

int tournament_round_count(TournamentFormat format, int entrant_count) {
    return FORMATS[format]->round_count ? FORMATS[format]->round_count(entrant_count) : 0;
}

int tournament_pair(const Tournament *tournament, int round, Pairing *pairings) {
    if (tournament->entrant_count == 0 || !tournament_has_rounds(tournament->format))
        return 0;
    return FORMATS[tournament->format]->pair(tournament, round, pairings);
}

bool tournament_has_put_out(const Tournament *tournament, int entrant) {
    const FormatRules *rules = FORMATS[tournament->format];
    return rules->has_put_out && rules->has_put_out(tournament, entrant);
}
