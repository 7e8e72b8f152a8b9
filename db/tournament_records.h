/* What the store keeps of a tournament. See records.h for the conventions. */
#ifndef MORPION_DB_TOURNAMENT_RECORDS_H
#define MORPION_DB_TOURNAMENT_RECORDS_H

#include "db/records.h"
#include "rules/tournament.h"

enum { TOURNAMENT_NAME_CHARACTERS = 100 };

/* The numbers are stored. */
typedef enum {
    TOURNAMENT_OPEN,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED,
} TournamentStatus;
enum { TOURNAMENT_STATUS_COUNT = TOURNAMENT_CANCELLED + 1 };

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    char name[4 * TOURNAMENT_NAME_CHARACTERS + 1];
    Person organiser;
    MatchSettings settings;
    TournamentFormat format;
    int games_per_pairing;
    int64_t first_move_ms, round_delay_ms;

    TournamentStatus status;
    int rounds; /* 0 until the start, unless it is a Swiss */
    int round;  /* the last that was paired */
    int64_t next_round_at, created_at, started_at, finished_at;
    int64_t version; /* the store raises it with each change to it, its entrants or its pairings */
} TournamentRecord;

/* What a pairing waits for, the most urgent first. The numbers are stored. */
typedef enum {
    NEED_NOTHING,
    NEED_FIRST_GAME,
    NEED_ENDING, /* a request waits for its games to be forfeited or aborted */
    NEED_NEXT_GAME,
} PairingNeed;

typedef struct {
    Pairing pairing;
    int board;
    PairingNeed need;
} NeedyPairing;

typedef struct {
    Person person;
    int seed; /* until the start, only the order of joining */
    bool withdrawn;
    int forfeited_round; /* the last in which they forfeited every game */
} Entrant;

typedef struct {
    Entrant *items; /* by seed; the caller frees it */
    int count;
} Entrants;

/* A tournament with all that has happened in it. It owns its arrays. */
typedef struct {
    TournamentRecord record;
    Entrants entrants;
    Tournament value; /* for the rules */
} Crosstable;

typedef struct {
    int round, board;
    char id[RECORD_ID_SIZE];
} PairingMatch;

typedef struct {
    PairingMatch *items; /* by round and board, then in playing order; the caller frees it */
    int count;
} PairingMatches;

#endif
