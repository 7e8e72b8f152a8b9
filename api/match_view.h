/* Matches on the wire. */
#ifndef MORPION_API_MATCH_VIEW_H
#define MORPION_API_MATCH_VIEW_H

#include "common/buffer.h"
#include "db/records.h"

/* Who looks at a match, and when. */
typedef struct {
    PlayerKey viewer;       /* 0 for nobody in particular */
    int64_t now_at, now_ms; /* by the date, and by the play clock */
} Viewpoint;

/* A match's JSON is these two in a row. The first opens the object and is the same for everybody,
 * so it can be written once for each version. `past`, unless NULL, replaces the position. */
void match_emit_fixed(Buffer *out, const MatchRecord *record, const Match *past);
void match_emit_live(Buffer *out, const MatchRecord *record, const Viewpoint *viewpoint);

/* For a terminal. */
void match_draw(Buffer *out, const MatchRecord *record, const Match *past,
                const Viewpoint *viewpoint);

/* The whole move list; `timings` has one for each ply. */
void match_emit_moves(Buffer *out, const MatchRecord *record, const MoveTiming *timings,
                      bool with_states);

/* The members `players` and `player_ids`. */
void match_emit_players(Buffer *out, const MatchRecord *record);
/* The members `opening_plies`, `rated`, `tournament`, `round`, `programs`, `created_at` and
 * `finished_at`. */
void match_emit_occasion(Buffer *out, const MatchRecord *record);
/* The members of those names. */
void match_emit_result(Buffer *out, const MatchRecord *record);
/* With `final_winner` and `annulled`. */
void match_emit_correction(Buffer *out, const MatchRecord *record);
/* The members of one item of the move list. */
void match_emit_move(Buffer *out, const MatchRecord *record, int ply, const char *move,
                     const MoveTiming *timing);

/* A position without a match. */
void match_emit_replay(Buffer *out, const Match *match);

extern const char *const ABORT_REASON_NAMES[ABORT_REASON_COUNT];

/* By cause, then NULL. That of CAUSE_NONE is NULL too. */
extern const char *const RESIGN_CAUSE_NAMES[RESIGN_CAUSE_COUNT + 1];

#endif
