/* A search of yes and no. The side with the goal needs one move that reaches it, and the other
 * needs one that escapes; so at each position the search stops at the first move that *succeeds*
 * for the mover. Its speed comes from trying the likeliest first, and from remembering answers. */
#include "rules/engine/proof.h"

#include <string.h>

enum {
    TABLE_BITS = 15,
    MERITS = 4096, /* moves with the same remainder share a merit, which only affects speed */
    POINT_MERIT = 1 << 24, /* so that a move which scores comes before any that does not */
    NEVER = UINT8_MAX,
};

/* What is known of one position and goal. */
typedef struct {
    GameState state;
    uint32_t question; /* the prover's round, the goal and the turn; 0 in an empty entry */
    uint8_t too_few;   /* the most plies that are known not to be enough */
    uint8_t enough;    /* the fewest that are known to be, or NEVER */
} Entry;

struct Prover {
    const Game *game;
    bool (*must_stop)(void *context);
    void *context;
    int64_t positions_left;
    uint32_t round;        /* raised by prover_begin, so that nothing need be cleared */
    int merits[2][MERITS]; /* by side: how well a move has done in other positions */
    Entry table[1 << TABLE_BITS];
};

size_t prover_size(void) {
    return sizeof(Prover);
}

void prover_watch(Prover *prover, bool (*must_stop)(void *context), void *context) {
    prover->must_stop = must_stop;
    prover->context = context;
}

void prover_begin(Prover *prover, const Game *game, int64_t most_positions) {
    prover->game = game;
    prover->positions_left = most_positions;
    prover->round++;
    memset(prover->merits, 0, sizeof prover->merits);
}

bool prover_has_given_up(const Prover *prover) {
    return prover->positions_left < 0;
}

static bool is_reached(Goal goal, GameResult result) {
    return result.winner == goal.side || (goal.draw_will_do && result.winner == SIDE_NONE);
}

static Entry *slot_for(Prover *prover, const Entry *entry) {
    uint64_t hash = entry->question;
    for (size_t i = 0; i < sizeof entry->state.opaque / sizeof(uint64_t); i++)
        hash = (hash ^ hash >> 32 ^ entry->state.opaque[i]) * 0x9e3779b97f4a7c15U;
    return &prover->table[hash >> (64 - TABLE_BITS)];
}

typedef struct {
    GameState state;
    int *merit;
    int64_t rank;
} Child;

static Child take_likeliest(Child *children, int count) {
    Child *likeliest = children;
    for (Child *child = children + 1; child < children + count; child++)
        if (child->rank > likeliest->rank)
            likeliest = child;
    Child taken = *likeliest;
    *likeliest = children[count - 1];
    return taken;
}

static bool search(Prover *prover, const GameState *state, Side turn, Goal goal, int plies);

static bool has_successful_move(Prover *prover, const GameState *state, Side turn, Goal goal,
                                int plies) {
    const Game *game = prover->game;
    bool wants_goal = turn == goal.side;
    GameMove moves[GAME_MAX_MOVES];
    Child children[GAME_MAX_MOVES];
    int move_count = game->legal_moves(state, moves), count = 0;
    for (int i = 0; i < move_count; i++) {
        Child *child = &children[count];
        child->state = *state;
        game->play(&child->state, moves[i]);
        prover->positions_left--;
        GameResult result = game->result(&child->state);
        if (result.reason || plies == 1) {
            if ((result.reason && is_reached(goal, result)) == wants_goal)
                return true;
            continue;
        }
        child->merit = &prover->merits[turn][moves[i] % MERITS];
        child->rank = *child->merit;
        if (game->score)
            child->rank += (int64_t)POINT_MERIT * game->score(&child->state, turn);
        count++;
    }
    for (; count > 0 && !prover_has_given_up(prover); count--) {
        Child child = take_likeliest(children, count);
        if (search(prover, &child.state, side_other(turn), goal, plies - 1) == wants_goal) {
            *child.merit += plies;
            return true;
        }
    }
    return false;
}

/* The game is not over, and `plies` is at least 1. */
static bool search(Prover *prover, const GameState *state, Side turn, Goal goal, int plies) {
    uint32_t question =
        prover->round * 8 + (uint32_t)(goal.draw_will_do * 4 + goal.side * 2 + turn);
    Entry entry = {*state, question, .enough = NEVER};
    Entry *slot = slot_for(prover, &entry);
    if (slot->question == question && memcmp(&slot->state, state, sizeof *state) == 0)
        entry = *slot;
    if (plies <= entry.too_few || plies >= entry.enough)
        return plies >= entry.enough;
    if (prover->must_stop && prover->must_stop(prover->context))
        prover->positions_left = -1;
    bool can_force = has_successful_move(prover, state, turn, goal, plies) == (turn == goal.side);
    if (can_force)
        entry.enough = (uint8_t)plies;
    else
        entry.too_few = (uint8_t)plies;
    *slot = entry;
    return can_force;
}

bool prover_can_force(Prover *prover, const GameState *state, Side turn, Goal goal, int plies) {
    GameResult result = prover->game->result(state);
    if (result.reason)
        return is_reached(goal, result);
    return plies > 0 && search(prover, state, turn, goal, plies);
}
