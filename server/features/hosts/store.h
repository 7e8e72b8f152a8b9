/* The hosts that are there, and what each is doing. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_STORE_H
#define MORPION_SERVER_FEATURES_HOSTS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "server/features/tournaments/store/records.h"

/* The number is stored. The subject is a host, and the work falls due when its lease runs out. */
enum { WORK_HOST_LEASE = 25 };

enum {
    HOST_NAME_CHARACTERS = 100,
    HOST_MAX_JOBS = 256,
    HOST_MOVES_AT_ONCE = 64,
    HOST_WORD_BYTES = 32,
    HOST_LIST_SIZE = 64 * (HOST_WORD_BYTES + 1) + 1,
};

/* The numbers are stored. */
typedef enum { TASK_GAME, TASK_TRIAL } HostTaskKind;

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    PlayerKey owner; /* 0 for the admin */
    char name[4 * HOST_NAME_CHARACTERS + 1];
    int jobs;
    /* Both are words with a comma after each. Without tournaments it serves all of its owner's. */
    char languages[HOST_LIST_SIZE], tournaments[HOST_LIST_SIZE];
    HostTaskKind last_kind; /* of the task that it was given last */
    bool has_left;          /* its tasks are being given back */
} HostRecord;

typedef struct {
    HostRecord *items; /* the caller frees it */
    int count;
} HostRecords;

typedef struct {
    HostTaskKind kind;
    int64_t subject; /* the match, or the program that is tried */
    int64_t host, tournament;
    int64_t programs[2]; /* of a game, by side; 0 for a computer */
    int64_t began_ms;
} HostTask;

typedef struct {
    HostTask *items; /* the caller frees it */
    int count;
} HostTasks;

typedef struct {
    int64_t *items; /* the caller frees it */
    int count;
} Keys;

typedef struct {
    Person *items; /* the caller frees it */
    int count;
} People;

bool store_load_host(Store *store, int64_t key, HostRecord *host);
/* These two leave out hosts that have left. The second adds to the list. */
bool store_find_host(Store *store, const char *id, HostRecord *host);
void store_add_hosts_of(Store *store, PlayerKey owner, HostRecords *hosts);
int store_count_hosts(Store *store, PlayerKey owner);
/* Gives a new one its key. */
void store_save_host(Store *store, HostRecord *host);
/* It must have no tasks. */
void store_remove_host(Store *store, int64_t key);
/* Marks them all as having left, and ends their leases. */
void store_dismiss_all_hosts(Store *store);

HostTasks store_load_tasks(Store *store, int64_t host);
int store_count_tasks(Store *store, int64_t host);
bool store_load_task(Store *store, HostTaskKind kind, int64_t subject, HostTask *task);
void store_add_task(Store *store, const HostTask *task);
void store_remove_task(Store *store, HostTaskKind kind, int64_t subject);

void store_add_failed_build(Store *store, int64_t host, int64_t program);
bool store_has_failed_build(Store *store, int64_t host, int64_t program);

/* Some of the hosted tournaments that the host may serve, and that may have work for it: its
 * owner's own first, and otherwise in a new order each time. */
Keys store_list_busy_tournaments(Store *store, const HostRecord *host, int limit);
/* The oldest of its waiting programs that no host is trying. */
Keys store_list_untried_programs(Store *store, int64_t tournament, int limit);
/* Whether a version that the player handed in before the present round is still waiting. */
bool store_awaits_trial(Store *store, const TournamentRecord *tournament, PlayerKey player);
/* The entrants whose latest ready version the host cannot build. */
People store_list_unbuildable(Store *store, int64_t tournament, const HostRecord *host);

extern const Schema HOSTS_SCHEMA;

#endif
