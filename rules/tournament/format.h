/* The rules of one tournament format. Each format's file exports such a table, formats.c lists
 * them, and no other code asks which format a tournament has. */
#ifndef MORPION_RULES_TOURNAMENT_FORMAT_H
#define MORPION_RULES_TOURNAMENT_FORMAT_H

#include "rules/standings.h"

typedef struct {
    const char *name;
    int max_entrants;

    /* NULL unless the number of entrants decides it. */
    int (*round_count)(int entrant_count);
    /* As tournament_pair. NULL for a format without rounds, whose standings then do not come from
     * its pairings either. */
    int (*pair)(const Tournament *tournament, int round, Pairing *pairings);
    /* Whom a seed meets in round 1, or NO_ENTRANT. Only for a format in which that meeting puts one
     * of them out, so that two of one group should be spared it. */
    int (*first_opponent)(int entrant_count, int seed);
    /* As tournament_has_put_out; likewise only for such a format. */
    bool (*has_put_out)(const Tournament *tournament, int entrant);

    int extra_games_if_tied;  /* at most: the first win ends the pairing */
    bool bye_wins_every_game; /* otherwise it scores nothing */

    /* Completes rows that have their games and points and are still by seed: it adds the format's
     * own columns, and each row's `merit`. */
    void (*rank)(const Tournament *tournament, Standings *standings);
    /* Whether a row that ranks first has done enough to be called a winner. NULL if any game that
     * is won or drawn will do. */
    bool (*has_won)(const Tournament *tournament, const Standing *row);
} FormatRules;

const FormatRules *format_rules(TournamentFormat format);

#endif
