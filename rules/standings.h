/* Points, tie-breaks and ranks, with what each round added to them. All are exact in a double. */
#ifndef MORPION_RULES_STANDINGS_H
#define MORPION_RULES_STANDINGS_H

#include "rules/rating.h"
#include "rules/tournament.h"

typedef enum {
    SHARE_PLAYED, /* or being played */
    SHARE_BYE,
    SHARE_FORFEIT_WIN,  /* the opponent forfeited every game, and this entrant did not */
    SHARE_FORFEIT_LOSS, /* this entrant forfeited every game */
    SHARE_ABSENT,       /* not paired: not yet entered, withdrawn or knocked out */
    SHARE_CANCELLED,    /* it was called off unplayed, and adds nothing */
    SHARE_HALF_BYE,     /* a bye that was asked for */
} ShareKind;

/* "played", "bye", "forfeit_win", "forfeit_loss", "absent", "cancelled", "half_bye" */
const char *share_kind_name(ShareKind kind);

typedef struct {
    ShareKind kind;
    int opponent; /* or NO_ENTRANT */
    double points;
    double opponent_score; /* as the tie-breaks count it: adjusted, or a dummy's */
    double buchholz, sonneborn_berger;
} RoundShare;

enum { STANDING_MERITS = 3 };

typedef struct {
    int entrant;
    int rank;                                  /* from 1; full ties share one */
    int played, won, drawn, lost;              /* games, forfeits included and byes not */
    double points, buchholz, sonneborn_berger; /* each is the sum over `rounds` */
    int round_reached;             /* in a knockout; the champion's is one past the last */
    RoundShare *rounds;            /* one for each round paired so far */
    bool disqualified;             /* and so ranked last */
    Rating rating;                 /* in a ladder; else all zeroes */
    double merit[STANDING_MERITS]; /* what its format ranks by, weightiest first; more is better */
    bool is_promoted; /* it ranks first only because somebody better was disqualified */
    int failures;     /* those of `lost` in which its program crashed or played illegally */
} Standing;

typedef struct {
    Standing *rows; /* one for each entrant: by rank, then by seed */
    int count, round_count;
    RoundShare *shares; /* the memory behind the rows' rounds */
    int rounds_held;    /* round_count, less a last one that was cancelled before any result */
} Standings;

/* At any moment, in mid-round too. False for lack of memory. */
bool standings_compute(const Tournament *tournament, Standings *standings);
void standings_free(Standings *standings);

/* Whether the row is among those that have won a tournament that is finished. */
bool standing_is_a_winner(const Tournament *tournament, const Standing *row);

#endif
