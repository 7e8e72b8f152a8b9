/* A tournament as a value, and who meets whom in it. Entrants are numbered from 0 in seed order;
 * late ones come last. Rounds count from 1. Nothing here depends on chance. */
#ifndef MORPION_RULES_TOURNAMENT_H
#define MORPION_RULES_TOURNAMENT_H

#include <stdbool.h>

/* The numbers are stored. */
typedef enum { FORMAT_ROUND_ROBIN, FORMAT_SWISS, FORMAT_KNOCKOUT, FORMAT_LADDER } TournamentFormat;
enum { TOURNAMENT_FORMAT_COUNT = FORMAT_LADDER + 1 };

/* An event keeps the rules that it began under, since its standings are always worked out afresh.
 * The numbers are stored. */
typedef enum {
    EDITION_FIRST,
    /* A Swiss minds FIDE's absolute rules on sides and byes, and one that has ended caps its dummy
     * by the rounds played. Nobody goes through a knockout without being there. */
    EDITION_STRICT,
    /* Its stored totals follow every ruling, and two who both leave a ladder's game lose it. */
    EDITION_RECOUNTED,
} TournamentEdition;
enum { TOURNAMENT_EDITION_COUNT = EDITION_RECOUNTED + 1 };

/* A corrected result can leave a score that no longer tells whether more games will follow. */
typedef enum { PAIRING_BY_SCORE, PAIRING_OPEN, PAIRING_CLOSED } PairingState;

enum { NO_ENTRANT = -1, KNOCKOUT_EXTRA_GAMES = 2 };

/* A knockout's line through which nobody has come has NO_ENTRANT in both.
 * Its two places are 0 and 1. Place 0 is x in the first game, and the sides alternate. */
typedef struct {
    int round;
    int entrants[2]; /* a bye has NO_ENTRANT in place 1, and no games */
    int games;       /* finished so far; what a place neither won nor drew, it lost */
    int won[2], drawn;
    int forfeited[2]; /* those of a place's losses that were by forfeit; both may forfeit one game
                       */
    PairingState state;
    int withdrawn[2]; /* whether the place's entrant had withdrawn when it ended */
    int failed[2]; /* those of a place's losses in which its program crashed or played illegally */
    bool is_half_bye; /* a bye that was asked for, which scores as if each game were drawn */
} Pairing;

typedef struct {
    TournamentFormat format;
    int rounds; /* planned */
    int games_per_pairing;
    int entrant_count;
    const bool *withdrawn;   /* by entrant */
    const Pairing *pairings; /* all so far: by round, then in the order that tournament_pair gave */
    int pairing_count;

    TournamentEdition edition;
    bool has_ended;
    const bool *disqualified;       /* by entrant, or NULL */
    const struct Climber *climbers; /* by entrant, in a ladder; it needs no pairings */
    /* By entrant, or NULL: who has asked for a half-point bye in the round that is to be paired. */
    const bool *sits_out;
} Tournament;

/* "round_robin", "swiss", "knockout", "ladder" */
const char *tournament_format_name(TournamentFormat format);
int tournament_max_entrants(TournamentFormat format);
/* Whether it has a planned number of rounds, in each of which the whole field is paired at once. */
bool tournament_has_rounds(TournamentFormat format);
/* For at least two entrants. It is 0 unless their number decides it, as it does in a round robin or
 * a knockout. */
int tournament_round_count(TournamentFormat format, int entrant_count);

/* A knockout's tied pairing goes on until it is not, for KNOCKOUT_EXTRA_GAMES at most. */
bool pairing_is_over(TournamentFormat format, int games_per_pairing, const Pairing *pairing);
/* Whether its score calls for no more games, whatever its state. */
bool pairing_is_decided(TournamentFormat format, int games_per_pairing, const Pairing *pairing);

/* Pairs `round`, all earlier ones being over. `pairings` has room for entrant_count. Returns their
 * number, byes included, or -1 for lack of memory. A Swiss leaves withdrawn entrants out, and puts
 * half-point byes last; the other formats pair them as planned, and they forfeit. A Swiss's first
 * round and the other formats take no time to speak of. For a ladder, see ladder.h. */
int tournament_pair(const Tournament *tournament, int round, Pairing *pairings);

/* Whether a knockout is over for the entrant. It needs only the latest round's pairings, which must
 * all be over. In other formats nobody is put out. */
bool tournament_has_put_out(const Tournament *tournament, int entrant);

/* Where an entrant has come from, for a later stage. */
typedef struct {
    int group, place;
} GroupPlace;

/* `seeds` are in the order of their places. For a knockout, it exchanges some who have the same
 * place, so that two of one group do not meet in the first round where that can be helped. */
void tournament_keep_groups_apart(TournamentFormat format, GroupPlace *seeds, int count);

#endif
