/* Running totals of the bytes that files and logs take, so that no limit needs a sum. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_USAGE_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_USAGE_H

#include "db/records.h"
#include "db/schema.h"

/* The numbers are stored. */
typedef enum {
    USAGE_SITE_FILES,
    USAGE_SITE_LOGS,
    USAGE_ORGANISER_LOGS, /* in all tournaments that `player` has made */
    USAGE_GAME_LOGS,      /* of `player` in `tournament`, as is the next */
    USAGE_TRIAL_LOGS,
} UsageKind;

typedef struct {
    UsageKind kind;
    PlayerKey player;   /* or 0 */
    int64_t tournament; /* or 0 */
} Usage;

extern const Table PROGRAM_USAGE;

int64_t store_load_usage(Store *store, Usage usage);
void store_add_usage(Store *store, Usage usage, int64_t bytes);
/* The organiser whose tournaments' logs take the most. */
PlayerKey store_find_largest_log_user(Store *store);

#endif
