/* Tempest's search: principal-variation alpha-beta with a table and late-move reductions. */
#include "rules/engine/tempest/search.h"

#include "rules/engine/deepening.h"
#include "rules/engine/tempest/baseline.h"

enum {
    NO_HINT = TEMPEST_MAX_MOVES,
    HASTE = 2, /* what a point gains by coming a ply earlier; without it, a sure point can wait */
};

typedef struct {
    Deepening deepening; /* first, so that score_root_move finds the rest */
    TempestMemory *memory;
    TempestPosition root;
    bool is_plain;
} Search;

/* The position after a move. */
typedef struct {
    TempestPosition position;
    int bonus;    /* the mover's, for scoring now and not later */
    int estimate; /* for the mover, without searching */
} Child;

typedef struct {
    Child children[TEMPEST_MAX_MOVES];
    int ranks[TEMPEST_MAX_MOVES];
    int count;
} Family;

static int score_position(Search *search, const TempestPosition *position, int depth, int alpha,
                          int beta);

static int plies_left(const TempestPosition *position) {
    return position->max_plies - position->ply;
}

/* Adds to an estimate, and leaves a proof as it is. */
static int add_bonus(int score, int bonus) {
    return deepening_is_proven(score) ? score : score + bonus;
}

/* Makes a proof count from `plies` earlier. */
static int add_distance(int score, int plies) {
    if (!deepening_is_proven(score))
        return score;
    return score > 0 ? score - plies : score + plies;
}

static inline int evaluate(const Search *search, const TempestPosition *position) {
    return search->is_plain ? tempest_evaluate(&search->memory->evaluation, position)
                            : tempest_network_score(&search->memory->network, position);
}

static inline void make_child(Search *search, const TempestPosition *position, GameMove move,
                              int depth, Child *child) {
    Side mover = tempest_turn(position);
    TempestPosition *next = &child->position;
    *next = *position;
    tempest_play(next, move);
    deepening_count_node(&search->deepening);
    /* With the end in sight a draw must score exactly 0. */
    bool has_scored = next->score[mover] > position->score[mover];
    child->bonus = has_scored && depth < plies_left(position) ? depth * HASTE : 0;
    if (tempest_is_over(next)) {
        int lead = next->score[mover] - next->score[side_other(mover)];
        child->estimate =
            ((lead > 0) - (lead < 0)) * (DEEPENING_WIN - (next->ply - search->root.ply));
    } else {
        child->estimate = child->bonus - evaluate(search, next);
    }
}

/* `depth` counts the move that led to the child. */
static int score_child(Search *search, const Child *child, int depth, int alpha, int beta) {
    if (depth <= 1 || tempest_is_over(&child->position))
        return child->estimate;
    int score = score_position(search, &child->position, depth - 1, -add_bonus(beta, -child->bonus),
                               -add_bonus(alpha, -child->bonus));
    return add_bonus(-score, child->bonus);
}

/* One ply from the horizon, the table and sorting would cost more than they save. */
static int score_frontier(Search *search, const TempestPosition *position, int beta) {
    GameMove moves[TEMPEST_MAX_MOVES];
    int count = tempest_list_moves(position, moves);
    int best = -DEEPENING_WIN;
    for (int i = 0; i < count && best < beta; i++) {
        Child child;
        make_child(search, position, moves[i], 1, &child);
        best = child.estimate > best ? child.estimate : best;
    }
    return best;
}

static void make_family(Search *search, const TempestPosition *position, int depth, int hint,
                        Family *family) {
    GameMove moves[TEMPEST_MAX_MOVES];
    int count = family->count = tempest_list_moves(position, moves);
    for (int i = 0; i < count; i++) {
        make_child(search, position, moves[i], depth, &family->children[i]);
        family->ranks[i] = i == hint ? DEEPENING_WIN : family->children[i].estimate;
    }
}

static int take_likeliest(Family *family) {
    int likeliest = 0;
    for (int i = 1; i < family->count; i++)
        likeliest = family->ranks[i] > family->ranks[likeliest] ? i : likeliest;
    family->ranks[likeliest] = -DEEPENING_WIN;
    return likeliest;
}

/* A move that comes late in the order is seldom best, so a shallower look may dismiss it. Not
 * where the result has to be exact: when shortening a proof, or with the end in sight. */
static int reduction_for(const Child *child, int tried, int depth, int alpha) {
    if (tried < 2 || depth < 4 || deepening_is_proven(alpha) ||
        depth > plies_left(&child->position))
        return 0;
    return tried >= 5 && depth >= 6 ? 2 : 1;
}

static int score_later_child(Search *search, const Child *child, int tried, int depth, int alpha,
                             int beta) {
    int reduction = reduction_for(child, tried, depth, alpha);
    int score = score_child(search, child, depth - reduction, alpha, alpha + 1);
    if (score > alpha && reduction)
        score = score_child(search, child, depth, alpha, alpha + 1);
    if (score > alpha && score < beta)
        score = score_child(search, child, depth, alpha, beta);
    return score;
}

/* Reads the hint in `entry`, and leaves the best move there. */
static int score_family(Search *search, const TempestPosition *position, TempestEntry *entry,
                        int alpha, int beta) {
    Family family;
    int depth = entry->depth, best = -DEEPENING_WIN;
    make_family(search, position, depth, entry->best, &family);
    for (int tried = 0; tried < family.count && alpha < beta; tried++) {
        int place = take_likeliest(&family);
        const Child *child = &family.children[place];
        int score = tried ? score_later_child(search, child, tried, depth, alpha, beta)
                          : score_child(search, child, depth, alpha, beta);
        if (search->deepening.is_stopped)
            break;
        best = score > best ? score : best;
        if (score > alpha) {
            alpha = score;
            entry->best = place;
        }
    }
    return best;
}

/* A proof depends on the plies that are left, and so does an estimate near a limit. */
static bool can_reuse(const TempestEntry *known, const TempestEntry *wanted) {
    if (known->depth < wanted->depth)
        return false;
    return (known->plies_left == wanted->plies_left &&
            known->quiet_plies_left == wanted->quiet_plies_left) ||
           (!deepening_is_proven(known->score) && known->quiet_plies_left > DEEPENING_MAX_DEPTH &&
            wanted->quiet_plies_left > DEEPENING_MAX_DEPTH);
}

static TempestBound bound_of(int score, int alpha, int beta) {
    if (score >= beta)
        return BOUND_LOWER;
    return score <= alpha ? BOUND_UPPER : BOUND_EXACT;
}

static int score_position(Search *search, const TempestPosition *position, int depth, int alpha,
                          int beta) {
    if (depth == 1)
        return score_frontier(search, position, beta);
    int height = position->ply - search->root.ply;
    TempestEntry entry = tempest_entry_for(position, search->is_plain);
    TempestEntry *slot = tempest_table_slot(&search->memory->table, &entry);
    entry.depth = depth;
    entry.best = NO_HINT;
    if (tempest_entries_match(slot, &entry)) {
        int known = add_distance(slot->score, height);
        TempestBound needed = bound_of(known, alpha, beta);
        if (can_reuse(slot, &entry) && (slot->bound & needed) == needed)
            return known;
        entry.best = slot->best;
    }
    int score = score_family(search, position, &entry, alpha, beta);
    entry.score = (int16_t)add_distance(score, -height);
    entry.bound = bound_of(score, alpha, beta);
    if (!search->deepening.is_stopped)
        tempest_table_store(&search->memory->table, slot, entry);
    return score;
}

static int score_root_move(Deepening *deepening, GameMove move, int depth, int alpha, int beta) {
    Search *search = (Search *)deepening;
    Child child;
    deepening->has_guessed = depth < plies_left(&search->root);
    make_child(search, &search->root, move, depth, &child);
    return score_child(search, &child, depth, alpha, beta);
}

void tempest_search_init(TempestMemory *memory, const char *weights) {
    tempest_prepare_evaluation(&memory->evaluation);
    tempest_network_load(&memory->network, weights);
    memory->is_ready = true;
}

static void search_root(void *memory, const GameState *state, const SearchLimits *limits,
                        EngineAnalysis *result) {
    Search search = {
        .deepening = {.score_move = score_root_move,
                      .limits = limits,
                      .logit = limits->is_plain ? 2 * TEMPEST_POINT : SCORE_ONE},
        .memory = memory,
        .root = tempest_load(state),
        .is_plain = limits->is_plain,
    };
    if (!search.memory->is_ready)
        tempest_search_init(memory, TEMPEST_WEIGHTS);
    tempest_table_prepare(&search.memory->table, &search.root);
    deepening_run(&search.deepening, &TEMPEST_GAME, state, result);
}

static void forget(void *memory) {
    tempest_table_clear(&((TempestMemory *)memory)->table);
}

const Searcher TEMPEST_SEARCHER = {&TEMPEST_GAME, sizeof(TempestMemory), search_root, forget,
                                   tempest_baseline_search};
