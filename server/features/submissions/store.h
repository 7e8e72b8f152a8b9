/* The versions that entrants have handed in. Each `load` or `find` is false if there is no such
 * row. See db/records.h for the conventions. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_H

#include "db/records.h"
#include "db/schema.h"

enum {
    PROGRAM_MAX_SIZE = 4 * 1024 * 1024,
    PROGRAM_MAX_BODY_SIZE = PROGRAM_MAX_SIZE + 64 * 1024, /* with the rest of a form */
    PROGRAM_FILENAME_SIZE = 256,
    PROGRAM_LANGUAGE_SIZE = 64,
};

/* The numbers of the kinds of work, which are stored. */
enum {
    WORK_ABANDONED_PROGRAM = 20, /* of a program that is arriving */
    WORK_UNUSED_FILE = 21,
    WORK_SPARE_PROGRAMS = 22,   /* of a payer */
    WORK_UNTRIED_PROGRAMS = 23, /* of a tournament that has ended */
    WORK_ERASING_PROGRAMS = 24, /* of a player who is removed */
};

/* The numbers of these three are stored. */
typedef enum {
    PROGRAM_ARRIVING, /* its file is being stored, and nobody is shown it */
    PROGRAM_WAITING,
    PROGRAM_READY,
    PROGRAM_FAILED,
} ProgramState;

typedef enum { SPEAKS_JSON, SPEAKS_CODINGAME } ProgramProtocol;

/* Why it has its status, if no host has given it that. */
typedef enum {
    REMARK_NONE,
    REMARK_OVERTAKEN,
    REMARK_EVENT_ENDED,
    REMARK_CARRIED_OVER,
    REMARK_OTHER_GAME,
    REMARK_ERASED,
    REMARK_COUNT,
} ProgramRemark;

typedef struct {
    int64_t key; /* in the order of handing in */
    char id[RECORD_ID_SIZE];
    int64_t tournament;
    Person player;
    PlayerKey payer; /* see room.h */
    int64_t file;    /* 0 once it is no longer kept */
    char sha256[RECORD_SHA256_SIZE];
    int64_t size;
    char filename[PROGRAM_FILENAME_SIZE];
    ProgramProtocol protocol;
    char language[PROGRAM_LANGUAGE_SIZE]; /* "" until a host has said */
    ProgramState status;
    ProgramRemark remark;
    int round;    /* of its tournament, when it was handed in */
    bool is_kept; /* it has played, or gone on to a later tournament */
    int64_t created_at;

    /* These are only loaded. */
    char tournament_id[RECORD_ID_SIZE];
    bool plays;
} ProgramRecord;

typedef struct {
    ProgramRecord *items; /* the caller frees it */
    int count;
} ProgramRecords;

extern const Table PROGRAMS, LATEST_PROGRAMS;

/* Both find one that is arriving too. */
bool store_load_program(Store *store, int64_t key, ProgramRecord *program);
bool store_find_program(Store *store, const char *id, ProgramRecord *program);
/* The ready one that was handed in last. */
bool store_find_playing_program(Store *store, int64_t tournament, PlayerKey player,
                                ProgramRecord *program);

/* Gives the record its key, if it has none. Keeps `latest_programs` in step with it. */
void store_save_program(Store *store, ProgramRecord *program);
void store_save_program_language(Store *store, int64_t key, const char *language);
/* Only for one that is arriving. */
void store_remove_program(Store *store, int64_t key);
/* If the entrant's playing version has that digest. */
void store_keep_playing_program(Store *store, int64_t tournament, PlayerKey player,
                                const char *sha256);

typedef struct {
    int64_t tournament;
    PlayerKey player; /* or 0 for all */
    bool only_latest; /* each entrant's newest, and the one that plays */
} ProgramFilter;

/* The newest first, without those that are arriving. */
ProgramRecords store_list_programs(Store *store, ProgramFilter filter, int64_t before_key,
                                   int limit);
bool store_has_programs(Store *store, int64_t tournament, PlayerKey player);
/* An entrant's newest waiting version after the `kept` newest. */
bool store_find_overtaken_program(Store *store, int64_t tournament, PlayerKey player, int kept,
                                  ProgramRecord *program);
bool store_find_waiting_program(Store *store, int64_t tournament, ProgramRecord *program);
bool store_find_program_to_erase(Store *store, PlayerKey player, ProgramRecord *program);
bool store_sources_have_programs(Store *store, int64_t tournament);
/* If the player has no version in this tournament: their newest in any that it takes its
 * entrants from, and the one that plays there. The older comes first. */
ProgramRecords store_list_earlier_programs(Store *store, int64_t tournament, PlayerKey player);

/* Of a payer's versions that still have their files. */
typedef struct {
    int64_t bytes; /* of each file once */
    int64_t versions;
} Holding;

Holding store_load_holding(Store *store, PlayerKey payer);
/* Without those that are spare, and without the bytes of the file that has this digest. */
Holding store_load_needed_holding(Store *store, PlayerKey payer, const char *but_sha256);
/* The oldest that has never played and never will, and is not its entrant's newest. */
bool store_find_spare_program(Store *store, PlayerKey payer, ProgramRecord *program);

#endif
