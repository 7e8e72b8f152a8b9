/* Lists of moves that somebody gives in place of playing them. */
#ifndef MORPION_API_OPENING_H
#define MORPION_API_OPENING_H

#include <jansson.h>

#include "api/problem.h"
#include "common/buffer.h"
#include "db/records.h"
#include "rules/engine/openings.h"
#include "rules/match.h"

typedef struct {
    char **items; /* each is moves separated by spaces; see openings_free */
    int count;
} Openings;

void openings_add(Openings *openings, const char *moves);
void openings_free(Openings *openings);

/* Plays a list of texts on the position, and adds them to `moves` as they are stored. A refusal
 * leaves the position before the move at fault. In an opening, no move `may_end` the game. */
bool moves_replay(Match *match, const json_t *list, bool may_end, Buffer *moves, Problem *problem);

/* The same for a list of openings, which needs a layout. It is the caller who frees `openings`,
 * and `position` that is left before a move at fault. */
bool openings_read(const MatchSettings *settings, const json_t *lines, Openings *openings,
                   Match *position, Problem *problem);

enum { DRAWN_OPENING_TEXT_SIZE = OPENING_MAX_DRAWN_PLIES * GAME_MOVE_TEXT_SIZE };

/* As moves are stored. Returns its length. */
size_t opening_format(const Game *game, const DrawnOpening *opening,
                      char moves[DRAWN_OPENING_TEXT_SIZE]);

/* Stored moves, as a list. */
void moves_emit(Buffer *out, const char *name, const char *moves);

#endif
