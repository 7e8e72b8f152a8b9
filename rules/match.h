/* A match as a value: who sits where, the position, the clock, offers and the ending. It holds
 * for every game. Times are on the clock's scale, and are always passed in. */
#ifndef MORPION_RULES_MATCH_H
#define MORPION_RULES_MATCH_H

#include "rules/clock.h"
#include "rules/game.h"

enum {
    MATCH_MAX_TEAM = 8,
    MATCH_MAX_SEATS = 2 * MATCH_MAX_TEAM,
    MATCH_REASON_SIZE = 24,
    MATCH_ABORT_PLIES = 2, /* once both sides have moved, a match can only end with a result */
};

/* The numbers are stored. */
typedef enum { MATCH_WAITING, MATCH_ACTIVE, MATCH_FINISHED, MATCH_ABORTED } MatchStatus;
enum { MATCH_STATUS_COUNT = MATCH_ABORTED + 1 };

/* By status, then NULL. */
extern const char *const MATCH_STATUS_NAMES[MATCH_STATUS_COUNT + 1];

/* The endings that are no game's own. */
#define MATCH_BY_RESIGNATION "resignation"
#define MATCH_BY_TIMEOUT "timeout"
#define MATCH_BY_AGREEMENT "agreement"
#define MATCH_BY_ADJUDICATION "adjudication"
#define MATCH_BY_FORFEIT "forfeit"

typedef int64_t PlayerKey; /* any number above 0 that tells players apart */

typedef struct {
    PlayerKey player;
    Side side;
    bool taken; /* else it is reserved for the player */
} Seat;

typedef struct {
    const Game *game;
    GameOptions options;
    MatchStatus status;

    int places[2]; /* the size of each side */
    bool rotate;   /* teammates move in joining order, rather than whoever is first */
    int seat_count;
    Seat seats[MATCH_MAX_SEATS]; /* the taken ones first, in joining order */

    int ply;
    GameState state;
    GameMove last_move; /* if ply > 0 */

    Clock clock;
    int64_t first_move_ms; /* if set, a timed side forfeits unless its first move is this quick */
    Side draw_offer;

    Side winner;
    char reason[MATCH_REASON_SIZE]; /* "" unless it is finished */

    int opening_plies; /* those of `ply` that it began with, and that nobody chose in play */

    /* A host makes the moves and keeps the clock, so no player may move and no clock runs here. */
    bool is_hosted;

    /* If it is set and they have a seat, a match that others fill waits for them to start it. */
    PlayerKey starter;
} Match;

typedef enum { OUTCOME_WON, OUTCOME_DRAWN, OUTCOME_LOST } Outcome;

/* A waiting match with one empty place a side. `options` must be complete. */
Match match_new(const Game *game, const GameOptions *options, ClockControl control);

static inline bool match_is_over(const Match *match) {
    return match->status == MATCH_FINISHED || match->status == MATCH_ABORTED;
}

/* Seats */

/* The player's seat, taken or reserved; or NULL. */
const Seat *match_seat_of(const Match *match, PlayerKey player);
/* The side that the player has joined, or SIDE_NONE. */
Side match_side_of(const Match *match, PlayerKey player);
/* Places that are neither taken nor reserved. */
int match_open_places(const Match *match, Side side);
/* The side must have an open place, and the player no seat. */
void match_reserve(Match *match, PlayerKey player, Side side);
/* The player takes the seat reserved for them. The last one starts the match, unless that is left
 * to its `starter`. */
void match_take_seat(Match *match, PlayerKey player, int64_t now_ms);
/* Whether it is waiting although every seat is taken. */
bool match_awaits_start(const Match *match);
/* Starts such a match, and the clock of the side to move. */
void match_start(Match *match, int64_t now_ms);
/* Opens the place of a player who has a seat, taken or reserved, in a waiting match. */
void match_give_up_seat(Match *match, PlayerKey player);

/* Play */

/* First moves, aborting, forfeits and ratings all go by these. */
static inline int match_own_plies(const Match *match) {
    return match->ply - match->opening_plies;
}

/* The side whose first move comes second: o, unless the opening has an odd length. */
static inline Side match_second_side(const Match *match) {
    return match->opening_plies % 2 ? SIDE_X : SIDE_O;
}

/* SIDE_NONE unless the match is active. */
Side match_turn(const Match *match);
bool match_may_move(const Match *match, PlayerKey player);
/* Plays a legal move that arrived in time, and starts the other clock at `now_ms`. The game's own
 * ending finishes the match. Returns what clock_press does. */
int64_t match_play(Match *match, GameMove move, int64_t arrived_ms, int64_t now_ms);
/* Plays moves, separated by single spaces, on the position alone: at most `limit` of them.
 * False at the first that is not legal. */
bool match_replay(Match *match, const char *moves, int limit);
/* One step of that; `reason` says why a move is not legal. */
bool match_replay_move(Match *match, const char *text, char reason[GAME_REASON_SIZE]);
/* Takes the first move off such a list; false if it is empty. One that is too long reads as "". */
bool match_next_move_text(const char **moves, char text[GAME_MOVE_TEXT_SIZE]);
/* Takes the position back to its start. */
void match_rewind(Match *match);

/* Time */

static inline bool match_clock_runs(const Match *match) {
    return match->status == MATCH_ACTIVE && clock_is_timed(&match->clock.control) &&
           !match->is_hosted;
}

int64_t match_left_ms(const Match *match, Side side, int64_t now_ms);
/* While the clock runs: the first moment at which a move is too late. */
int64_t match_deadline_ms(const Match *match);

/* Endings. Each needs a match that is not over. */

void match_finish(Match *match, Side winner, const char *reason, int64_t now_ms);
void match_abort(Match *match, int64_t now_ms);
/* The side to move has passed its deadline. If nobody has moved and the second side is absent,
 * both forfeit. */
void match_time_out(Match *match, bool second_is_present);

/* For a finished match. A forfeit without a winner is a loss for each. */
Outcome match_outcome(const Match *match, Side side);
bool match_ended_by(const Match *match, const char *reason);
/* Whether it was forfeited before both sides had moved. */
bool match_is_no_show(const Match *match);
/* Takes back the result of a match that has just finished, which is then aborted. */
void match_void(Match *match);
/* The reason is NULL unless the match is finished, and then points into it. */
GameResult match_result(const Match *match);

#endif
