/* The logs of trials and games, compressed. Adding and dropping one keep the totals of usage.h. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_LOGS_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_LOGS_H

#include "server/features/submissions/store/usage.h"

/* What a log is of. */
typedef struct {
    bool is_of_trial;
    int64_t key; /* of the program if so, and else of the match */
    int side;    /* 0 for a trial */
} LogSubject;

typedef struct {
    int64_t key;
    LogSubject subject;
    int64_t tournament;
    PlayerKey player, organiser;
    int64_t cost; /* what it counts for, in bytes; 0 once it is no longer kept */
} LogRecord;

static inline Usage log_entrant_usage(const LogRecord *log) {
    return (Usage){log->subject.is_of_trial ? USAGE_TRIAL_LOGS : USAGE_GAME_LOGS, log->player,
                   log->tournament};
}

extern const Table PROGRAM_LOGS;

/* Each of these two adds the log's bytes to `packed`. The second passes over those not kept. */
bool store_find_log(Store *store, LogSubject subject, LogRecord *log, Buffer *packed);
bool store_load_next_log(Store *store, int64_t after_key, LogRecord *log, Buffer *packed);

bool store_has_log(Store *store, LogSubject subject);
void store_add_log(Store *store, LogRecord *log, const Buffer *packed);
/* Its row stays, to say that there was one. */
void store_drop_log(Store *store, const LogRecord *log);

/* Among those that are kept. The usage is an organiser's or an entrant's. */
bool store_find_oldest_log(Store *store, Usage usage, LogRecord *log);
bool store_find_log_of_player(Store *store, PlayerKey player, LogRecord *log);

#endif
