/* What `morpion restore` asks of a restored database and of those that it replaces, in order to
 * carry over what was taken away: see server/site/commit/carrying.h. */
#ifndef MORPION_DB_CARRYING_H
#define MORPION_DB_CARRYING_H

#include "db/restores.h"
#include "db/table.h"

/* Whether a server, other than this store itself, writes to a shared store. */
bool store_is_served(Store *store);

/* Who a site is. The releases before sites had ids are given one at random when they are upgraded,
 * so a backup of theirs is known only by its first player. Either is "" if it is not known. */
typedef struct {
    char id[RECORD_ID_SIZE], first_player_id[RECORD_ID_SIZE];
} SiteIdentity;

SiteIdentity store_load_identity(Store *store);

/* Of the backup that the last restore went back to. Its date is 0 if that is not known. */
Moment store_backup_moment(Store *store);

/* A replaced database usually holds all that its backup does, and more. But it may itself be an
 * older copy, or come from an older backup to which nothing was carried over. It is then *behind*:
 * that it lacks a token, say, does not show that the token has ended. */
typedef struct {
    bool is_behind;
    int64_t shared_until_at; /* if so, it still knew of all that was made before this date */
    bool has_forgotten;      /* since the backup it has had a restore that carried nothing over */
} Descent;

Descent store_find_descent(Store *replaced, Moment backup);
/* Of the last restore: nothing has been forgotten in it. */
void store_note_carried_over(Store *store);

/* A removed or suspended player whom a backup did not have yet. Only the id is kept, in case a
 * later restore goes to a backup that has them. */
typedef struct {
    char id[RECORD_ID_SIZE];
    bool is_removed;
} LeftBehind;

extern const Table LEFT_BEHIND;

/* The first whose id is after that of `player`, which may be "". */
bool store_load_next_left_behind(Store *store, LeftBehind *player);
/* Unless it has them already. */
void store_add_left_behind(Store *store, const LeftBehind *player);

/* All that a restore compares of a token. */
typedef struct {
    char hash[RECORD_DIGEST_SIZE], code_hash[RECORD_DIGEST_SIZE];
    int64_t created_at;
} HeldToken;

typedef struct {
    HeldToken *items; /* the caller frees it */
    size_t count;
} HeldTokens;

HeldTokens store_load_held_tokens(Store *store, PlayerKey player);
void store_copy_token(Store *from, Store *to, const char *hash);

#endif
