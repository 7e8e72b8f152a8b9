/* What the bot needs to know of a match. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_VIEW_H
#define MORPION_SERVER_PROGRAMS_BOT_VIEW_H

#include "server/programs/bot/account.h"

/* Its texts belong to `match`. */
typedef struct {
    json_t *match;
    const char *id, *game;
    const char *tournament; /* its id, or "" */
    json_int_t version;
    enum { VIEW_WAITING, VIEW_ACTIVE, VIEW_OVER } status;
    char side; /* 'x', 'o', or 0 without a seat */
    bool my_turn, is_other_sides_turn, in_tournament;
    bool is_hosted; /* a host makes its moves, and no bot may */
    int ply, opening_plies;
    const char *last_move; /* NULL before the first */
    const json_t *legal_moves;
    ClockControl clock;
    int64_t left_ms; /* ours, when the server wrote it */

    const char *creator, *creator_id;
    char invited_side; /* of a seat that is kept for us, or 0 */
    char opponents[256];
    char outcome[64]; /* once over: "won (line)", "aborted" */
    bool lost_on_time;
    bool was_no_show; /* a ladder has aborted it, since a side did not move */
} View;

/* False unless `match` is one. It takes no reference. */
bool view_read(View *view, json_t *match, const char *player_id);

#endif
