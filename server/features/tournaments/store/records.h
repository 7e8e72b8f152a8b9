/* What the store keeps of a tournament. See db/records.h for the conventions. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_RECORDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_RECORDS_H

#include <stddef.h>

#include "api/opening.h"
#include "db/records.h"
#include "rules/engine/engine.h"
#include "rules/ladder.h"

enum { TOURNAMENT_NAME_CHARACTERS = 100, MAX_CO_ORGANISERS = 20 };

/* The numbers of the kinds of work, which are stored. The subject is a tournament, but for one. */
enum {
    WORK_PAIRING = 1,             /* `round` is the one before */
    WORK_GAMES = 2,               /* some pairings have needs; `player` has cancelled it, or is 0 */
    WORK_LEAVING_TOURNAMENTS = 3, /* of a player; `cursor` is the last tournament that is done */
    WORK_GUESTS = 5,              /* `cursor` is how many are in their table */
    WORK_LADDER = 7,              /* `count` is of the looks that have paired nobody, or is -1 */
    WORK_OVERDUE = 11,            /* `cursor` is when it began to wait, on the play clock */
    WORK_RECOUNT = 18,            /* of a ladder; `stage` is its version at the ruling */
    WORK_QUALIFIERS = 19,
};

/* The numbers are stored. */
typedef enum {
    TOURNAMENT_OPEN,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED,
} TournamentStatus;
enum { TOURNAMENT_STATUS_COUNT = TOURNAMENT_CANCELLED + 1 };

/* The numbers are stored. */
typedef enum {
    CANCEL_UNSAID, /* it is not cancelled, or was so before the reason was kept */
    CANCEL_BY_ORGANISER,
    CANCEL_BY_ADMIN,
    CANCEL_TOO_FEW_ENTRANTS, /* when its start came */
    CANCEL_NEVER_STARTED,    /* its end came first */
    CANCEL_NO_ORGANISER,     /* all of them have gone */
    CANCEL_REASON_COUNT,
} CancelReason;

/* Why a tournament's games are not being made. The numbers are stored. */
typedef enum {
    GAMES_GO_ON,
    GAMES_WAIT_FOR_ALLOWANCE, /* too many of its organiser's games have ended unplayed */
    GAMES_WAIT_FOR_ORGANISER, /* who is suspended, and most of whose games here are unplayed */
    GAMES_WAIT_COUNT,
} GamesWait;

typedef struct TournamentRecord {
    int64_t key;
    char id[RECORD_ID_SIZE];
    char name[4 * TOURNAMENT_NAME_CHARACTERS + 1];
    bool name_locked, hidden; /* by a moderator: see titles.h */
    Person organiser;         /* who made it */
    /* Those who may run it with them at present: see organisers.h. They are only loaded. */
    PlayerKey co_organisers[MAX_CO_ORGANISERS];
    int co_organiser_count;
    MatchSettings settings;
    TournamentFormat format;

    /* Those of TOURNAMENT_SETTINGS. Each is 0 by default, unless NEW_TOURNAMENT says otherwise or
     * it follows other settings. */
    int games_per_pairing;
    int64_t first_move_ms, round_delay_ms;
    int opening_plies; /* of those that the server draws */
    int64_t starts_at, ends_at;
    int games_at_once;            /* see queue.h */
    int64_t submissions_close_at; /* see tournament_takes_programs */

    bool hosted;                                    /* see hosted_games.h */
    bool first_move_is_given, round_delay_is_given; /* or else it follows the clock, the format */
    int64_t date_due;                               /* whichever of those two is still to come */
    TournamentEdition edition;
    bool paused;
    bool overdue;         /* an outage holds back its start, round or games: see overdue.h */
    GamesWait games_wait; /* only store_set_games_wait saves it */
    TournamentStatus status;
    CancelReason cancel_reason;
    int rounds; /* planned; 0 until that is known */
    int round;  /* the last that was paired */
    int64_t next_round_at, created_at, started_at, finished_at;
    int64_t round_began_at;     /* when `round` was paired */
    int64_t held_round_at;      /* what `next_round_at` would be, were it not paused */
    int64_t last_unbounded_seq; /* a ladder's games up to this one were rated without bounds */
    int64_t version; /* the store raises it with each change to it, its entrants or its pairings */
} TournamentRecord;

enum { USUAL_FIRST_MOVE_MS = 60000 };

static const TournamentRecord NEW_TOURNAMENT = {.games_per_pairing = 1,
                                                .first_move_ms = USUAL_FIRST_MOVE_MS};

/* When its start or its next round is due, or was; 0 if neither has a date. */
static inline int64_t tournament_next_step_at(const TournamentRecord *tournament) {
    return tournament->status == TOURNAMENT_OPEN ? tournament->date_due : tournament->next_round_at;
}

/* Whether its entrants may hand in programs. By default that ends with the start, unless it is one
 * that runs until `ends_at`. */
static inline bool tournament_takes_programs(const TournamentRecord *tournament, int64_t now_at) {
    if (!tournament->hosted || tournament->status > TOURNAMENT_RUNNING ||
        (tournament->ends_at && now_at >= tournament->ends_at))
        return false;
    if (tournament->submissions_close_at)
        return now_at < tournament->submissions_close_at;
    return tournament->status == TOURNAMENT_OPEN || tournament->ends_at;
}

typedef struct {
    int first, last;
} Rounds;

#define NO_ROUNDS ((Rounds){0})
#define ALL_ROUNDS ((Rounds){1, INT32_MAX})

/* What a pairing waits for, the most urgent first. The numbers are stored. */
typedef enum {
    NEED_NOTHING,
    NEED_FIRST_GAME,
    NEED_ENDING,    /* a request waits for its games to be forfeited or aborted */
    NEED_NEXT_GAME, /* or a first one that has been put off; no request waits for it */
    NEED_PLACE,     /* its game is in the queue: see queue.h */
} PairingNeed;

typedef struct {
    Pairing *items; /* by round and board; the caller frees it */
    int count;
} Pairings;

typedef struct {
    Pairing pairing;
    int board;
    PairingNeed need;
} NeedyPairing;

/* A game in a tournament's queue. */
typedef struct {
    int round, board;       /* of its pairing */
    int number;             /* how many games that pairing has finished */
    PlayerKey players[2];   /* by side */
    int computer_levels[2]; /* likewise; 0 for a person */
} WaitingGame;

typedef struct {
    WaitingGame *items; /* in the order in which they are to begin; the caller frees it */
    int count;
} WaitingGames;

typedef struct {
    Person person;
    int seed; /* until the start, only the order of joining */
    bool withdrawn, disqualified;
    int forfeited_round; /* the last in which they forfeited every game */
    bool suspended;      /* from the whole site */
} Entrant;

/* Whether they may be given a new game. */
static inline bool entrant_can_play(const Entrant *entrant) {
    return !entrant->withdrawn && !entrant->suspended;
}

/* How somebody last left a tournament, unless they have come back. */
typedef enum { NOT_WITHDRAWN, WITHDRAWN_BY_OTHERS, WITHDRAWN_BY_OWN_WILL } Withdrawal;

typedef struct {
    Entrant *items; /* by seed; the caller frees it */
    int count;
} Entrants;

enum { LADDER_BUSY = -1 };

/* Where an entrant stands in a ladder. */
typedef struct {
    int seed;
    PlayerKey player;
    int computer_level;
    bool withdrawn, suspended;
    bool has_program; /* that is ready, in a hosted one */
    Climber record;
    bool is_left_out;        /* the others' records do not count their games against this one */
    int no_shows;            /* games missed since the last that was played */
    int64_t absent_since_ms; /* as in Absentee, or 0 */
    int64_t ready_ms;        /* on the play clock, or LADDER_BUSY while in a pairing */
} LadderEntrant;

typedef struct {
    LadderEntrant *items; /* by seed; the caller frees it */
    int count;
} LadderEntrants;

/* A finished game of a ladder. */
typedef struct {
    int64_t seq;
    int entrants[2]; /* by side */
    Side winner;
    bool is_forfeit, both_have_moved;
    bool is_failure; /* see final_is_failure */
} PastResult;

typedef struct {
    PastResult *items; /* by seq; the caller frees it */
    int count;
} PastResults;

/* A ladder's entrant who has missed a game, and has not acted since. */
typedef struct {
    int64_t tournament;
    PlayerKey player;
    int64_t since_ms; /* on the play clock */
} Absentee;

typedef struct {
    Absentee *items; /* the caller frees it */
    int count;
} Absentees;

/* Games that two levels of the computer have been given against each other. */
typedef struct {
    int lower_level, higher_level, games;
} Meeting;

enum { ROSTER_LABEL_CHARACTERS = 200 };

/* What an organiser knows a player as. */
typedef struct {
    PlayerKey player;
    char *label, *external_id; /* "" for none */
    bool made;                 /* this roster made the account */
    bool is_held;              /* it is in the care of this roster's organisers: see rosters.h */
} RosterEntry;

typedef struct {
    RosterEntry *items; /* by player; see roster_entries_free */
    int count;
} RosterEntries;

typedef struct {
    RosterEntry entry;
    Person person;
    bool is_removed;
} RosterMember;

typedef struct {
    RosterMember *items; /* the oldest account first; the caller frees it, and their entries */
    int count;
} RosterMembers;

/* A tournament with all that has happened in it. It owns its arrays. */
typedef struct {
    TournamentRecord record;
    Entrants entrants;
    Tournament value; /* for the rules; it has the pairings of the rounds that were asked for */
} Crosstable;

/* NULL for NO_ENTRANT. */
static inline const char *crosstable_name(const Crosstable *crosstable, int entrant) {
    return entrant == NO_ENTRANT ? NULL : crosstable->entrants.items[entrant].person.name;
}

typedef struct {
    int round, board;
    char id[RECORD_ID_SIZE];
    int64_t corrected_at, annulled_at; /* or 0 */
} PairingMatch;

typedef struct {
    PairingMatch *items; /* by round and board, then in playing order; the caller frees it */
    int count;
} PairingMatches;

#endif
