/* Each pupil's figures, worked out from an event's exported games by the rules in the docs, and
 * never from its standings. It knows only events of two games a pairing, without forfeits. */
#ifndef MORPION_TESTS_SERVER_FEATURES_TOURNAMENTS_CONTEST_FIGURES_H
#define MORPION_TESTS_SERVER_FEATURES_TOURNAMENTS_CONTEST_FIGURES_H

#include "tests/support/tournaments.h"

enum { CONTEST_MAX_PLAYERS = 32, CONTEST_MAX_ROUNDS = 3 };

typedef struct {
    const char *player_id;
    int rank, played, failures;
    double points;
    struct {
        const char *opponent; /* NULL for a bye, or once knocked out */
        double points;
    } rounds[CONTEST_MAX_ROUNDS];
    double merit; /* what the rank goes by */
} Figures;

typedef struct {
    Figures players[CONTEST_MAX_PLAYERS];
    int count;
} Contest;

/* A Swiss. `disqualified` is a player's id, or NULL. */
Contest contest_of_group(Tournament event, int rounds, const char *disqualified);
Contest contest_of_knockout(Tournament event);
/* NULL for one who had no game. */
const Figures *contest_find(const Contest *contest, const char *player_id);
/* "rank,points,played,failures" */
const char *figures_as_cells(const Figures *figures);

#endif
