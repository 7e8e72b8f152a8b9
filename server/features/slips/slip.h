/* A slip, and who may be given one. Only slip_store and slip_load_refusal use the store, so a whole
 * class's slips can be made on any thread, before the writer has them. */
#ifndef MORPION_SERVER_FEATURES_SLIPS_SLIP_H
#define MORPION_SERVER_FEATURES_SLIPS_SLIP_H

#include "server/base/secrets.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"
#include "server/site/players/codes.h"

typedef struct {
    char token[TOKEN_SIZE];
    Code code;
    TokenRecord record; /* all but its `player` and `is_spare` */
} Slip;

Slip slip_new(const char *tournament_id);
/* The same around a token that has been made already. */
Slip slip_of_token(const char *token, const char *tournament_id);
/* Adds it to the player's tokens. A spare ends their oldest spare, if they have too many. */
void slip_store(Txn *txn, const Slip *slip, const Person *person, bool is_spare);

/* `host` and `scheme` are the request's Host and X-Forwarded-Proto, and may be NULL. Without a good
 * host, the link begins with its slash. The caller frees it. */
Buffer slip_link(const Slip *slip, const char *host, const char *scheme);
/* An SVG picture, or "" for a link without a host. It takes some tenths of a millisecond, so a
 * list of them is no work for an HTTP loop or the writer. The caller frees it. */
Buffer slip_qr(const char *link);

/* Why organisers may not give somebody a slip. */
typedef enum {
    SLIP_ALLOWED,
    SLIP_PUPIL_REMOVED,
    SLIP_PUPIL_NOT_HELD,
    SLIP_PUPIL_SUSPENDED,
    SLIP_PUPIL_HAD_PASSWORD,
    SLIP_PUPIL_MODERATES,
    SLIP_PUPIL_BLOCKS,
} SlipRefusal;

/* `is_held` is what store_holds_pupil says. `is_shut_out`: the pupil blocks the tournament's
 * creator or the one who asks, who with a slip could sign in as them and lift the block. */
SlipRefusal slip_refusal(const PlayerRecord *pupil, bool is_held, bool is_shut_out);
/* The same for one pupil, with those two looked up. `actor` may be TOURNAMENT_ADMIN. */
SlipRefusal slip_load_refusal(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                              const PlayerRecord *pupil);
/* As the API names it; NULL for SLIP_ALLOWED. */
const char *slip_refusal_rule(SlipRefusal refusal);
/* Why, and the way out, for people; NULL for SLIP_ALLOWED. */
const char *slip_refusal_text(SlipRefusal refusal);

#endif
