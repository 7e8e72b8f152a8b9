/* Every move is scored by the network before it is searched. That score orders the moves, and its
 * distance from the window decides how deep each goes. No move is ever skipped: at worst its score
 * stands in for a search. So a proven score is truly proven. */
#include "rules/engine/ultimate/search.h"

/* Self-play finds the strength flat around these values. */
enum {
    MARGIN_BASE = 50,
    MARGIN_PER_CLOSED_BOARD = 14,
    MARGINS_PER_PLY_OF_LEAD = 2,
    PLY = 16, /* reductions are summed in fractions of a ply */
    LATENESS = 5,
};

enum { NODES_BETWEEN_CHECKS = 1024, NO_MOVE = UINT8_MAX };

/* The state of one node's loop over its moves. */
typedef struct {
    int depth, alpha, beta;
    int best_score, best_move;
    int searched;
    uint64_t guesses_at_entry;
} Visit;

static int search_frame(Search *search, Frame *frame, int depth, int alpha, int beta);

void ultimate_search_init(Search *search, const char *weights) {
    memset(search, 0, sizeof *search);
    network_load(&search->network, weights);
    lines_init(&search->lines);
    search->is_ready = true;
}

/* A sum comes from the one two plies up, so the root is there twice, once as each side sees it. */
Frame *ultimate_search_begin(Search *search, const UltimatePosition *position) {
    for (int i = 0; i < 2; i++) {
        Frame *frame = &search->frames[i];
        node_init(&frame->node, &search->lines, position);
        network_sum(&search->network, &frame->node, position->turn ^ i, &frame->sum);
        frame->dangers = node_winning_boards(&frame->node, &search->lines, position->turn ^ 1);
    }
    return &search->frames[1];
}

static void update_sum(const Search *search, Frame *frame) {
    const Frame *source = frame - 2;
    Change change = {source->node.features, frame->node.features,
                     frame[-1].node.changed | frame->node.changed, frame->node.position.turn ^ 1};
    network_update(&search->network, &source->sum, &change, &frame->sum);
}

static int ply_of(const Search *search, const Frame *frame) {
    return (int)(frame - &search->frames[1]);
}

static int final_score(const UltimatePosition *position, int ply) {
    Side winner = ultimate_result(position).winner;
    if (winner == SIDE_NONE)
        return 0;
    return winner == position->turn ? ply - SCORE_WIN : SCORE_WIN - ply;
}

static Option glance_by_playing(Search *search, Frame *frame, GameMove move) {
    Node *child = &frame[1].node;
    node_play(child, &frame->node, &search->lines, move);
    if (child->position.is_over)
        return (Option){final_score(&child->position, ply_of(search, frame) + 1), move, true};
    if (node_can_win(child, &search->lines))
        return (Option){ply_of(search, frame) + 2 - SCORE_WIN, move, true};
    if (node_is_dead(child, &search->lines))
        return (Option){0, move, true};
    Change change = {frame->node.features, child->features, child->changed, child->position.turn};
    int head = network_head(&child->position, &search->lines, child->position.next_board);
    int score = network_score(&search->network, &frame->sum, &change, node_focused(child), head);
    return (Option){-score, move, false};
}

/* Most moves are quiet and never searched, so they are scored without being played. */
__attribute__((always_inline)) static inline Option glance(Search *search, Frame *frame, int board,
                                                           int cell) {
    const Node *node = &frame->node;
    GameMove move = ultimate_make_move(board, cell);
    search->nodes++;
    if (!node_is_quiet(node, &search->lines, board, cell))
        return glance_by_playing(search, frame, move);
    int opponent = node->position.turn ^ 1;
    uint64_t *after = frame[1].node.features;
    after[board] = node_board_features(node, &search->lines, board, grid_bit(cell));
    bool is_free = grid_has(node->position.closed, cell);
    unsigned blocked = (unsigned)!features_threaten(after[board], opponent) << board;
    if (frame->dangers & ~blocked & (is_free ? GRID_FULL : grid_bit(cell)))
        return (Option){ply_of(search, frame) + 2 - SCORE_WIN, move, true};
    Change change = {node->features, after, grid_bit(board), opponent};
    int head = network_head(&node->position, &search->lines, is_free ? ULTIMATE_ANY_BOARD : cell);
    uint64_t focused = is_free ? 0 : (cell == board ? after : node->features)[cell];
    return (Option){-network_score(&search->network, &frame->sum, &change, focused, head), move,
                    false};
}

Option ultimate_search_glance(Search *search, Frame *frame, GameMove move) {
    if (node_is_dead(&frame->node, &search->lines))
        return (Option){0, move, true};
    return glance(search, frame, ultimate_move_board(move), ultimate_move_cell(move));
}

static bool must_stop(Search *search) {
    if (search->nodes < search->next_check)
        return false;
    const SearchLimits *limits = search->limits;
    search->is_stopped |= limits->max_nodes && search->nodes >= limits->max_nodes;
    search->is_stopped |=
        limits->terms.time_is_up && limits->terms.time_is_up(limits->terms.context);
    search->next_check = search->nodes + NODES_BETWEEN_CHECKS;
    if (limits->max_nodes && search->next_check > limits->max_nodes)
        search->next_check = limits->max_nodes;
    return search->is_stopped;
}

static int descend(Search *search, Frame *frame, Option option, int depth, int alpha, int beta) {
    if (depth <= 0) {
        search->guesses++;
        return option.score;
    }
    node_play(&frame[1].node, &frame->node, &search->lines, option.move);
    return -search_frame(search, frame + 1, depth, -beta, -alpha);
}

static int log2_floor(int number) {
    return 31 - __builtin_clz((unsigned)number);
}

/* What a ply of search may be expected to change a score by. It grows as the game goes on. */
static int margin_of(const Search *search, const Frame *frame) {
    return MARGIN_BASE + MARGIN_PER_CLOSED_BOARD * search->lines.count[frame->node.position.closed];
}

/* In plies, for a move that comes late or looks worse than alpha. */
static int doubt(const Search *search, const Frame *frame, Option option, int rank, int depth,
                 int alpha) {
    if (score_is_proven(alpha))
        return 0;
    int fractions = LATENESS * log2_floor(rank + 1) * log2_floor(depth);
    if (option.score < alpha)
        fractions += PLY * (alpha - option.score) / margin_of(search, frame);
    return fractions / PLY;
}

/* In plies, for a move that looks much better than beta. */
static int confidence(const Search *search, const Frame *frame, Option option, int beta) {
    if (option.score <= beta || score_is_proven(beta))
        return 0;
    return (option.score - beta) / (MARGINS_PER_PLY_OF_LEAD * margin_of(search, frame));
}

int ultimate_search_move(Search *search, Frame *frame, Option option, int rank, int depth,
                         int alpha, int beta) {
    if (option.is_exact)
        return option.score;
    bool is_narrow = beta == alpha + 1;
    if (rank == 0 && !is_narrow)
        return descend(search, frame, option, depth - 1, alpha, beta);
    int surplus = is_narrow ? confidence(search, frame, option, beta) : 0;
    int reduction = surplus ? surplus : doubt(search, frame, option, rank, depth, alpha);
    int score = descend(search, frame, option, depth - 1 - reduction, alpha, alpha + 1);
    bool is_surprise = surplus ? score <= alpha : score > alpha;
    if (reduction && is_surprise && !score_is_proven(score))
        score = descend(search, frame, option, depth - 1, alpha, alpha + 1);
    if (score > alpha && score < beta)
        score = descend(search, frame, option, depth - 1, alpha, beta);
    return score;
}

static void note_score(Visit *visit, int move, int score) {
    if (score > visit->best_score)
        visit->best_score = score;
    if (score > visit->alpha) {
        visit->alpha = score;
        visit->best_move = move;
    }
}

/* True when the node needs no more moves. */
static bool try_option(Search *search, Frame *frame, Visit *visit, Option option) {
    uint64_t guesses = search->guesses;
    int score = ultimate_search_move(search, frame, option, visit->searched++, visit->depth,
                                     visit->alpha, visit->beta);
    note_score(visit, option.move, score);
    /* A cut-off rests on this move alone. */
    if (score >= visit->beta && search->guesses == guesses)
        search->guesses = visit->guesses_at_entry;
    return score >= visit->beta || search->is_stopped;
}

static Option take_best(Option *options, int count) {
    /* A score and its place in one number, so that the loop has no branch to mispredict. */
    int top = 0;
    for (int i = 0; i < count; i++) {
        int key = (options[i].score + SCORE_INFINITE) * GAME_MAX_MOVES + i;
        top = key > top ? key : top;
    }
    int best = top % GAME_MAX_MOVES;
    Option option = options[best];
    options[best] = options[count - 1];
    return option;
}

static void try_in_order(Search *search, Frame *frame, Visit *visit, Option *options, int count) {
    if (visit->depth == 1 && count > 0) {
        /* None of them is searched or reaches beta, so only the best matters. */
        for (int i = 0; i < count; i++)
            search->guesses += !options[i].is_exact;
        Option best = take_best(options, count);
        note_score(visit, best.move, best.score);
        return;
    }
    for (; count > 0; count--)
        if (try_option(search, frame, visit, take_best(options, count)))
            return;
}

static bool is_legal(const UltimatePosition *position, int move) {
    return move < ULTIMATE_CELLS &&
           grid_has(ultimate_playable_boards(position), ultimate_move_board(move)) &&
           grid_has(ultimate_empty_cells(position, ultimate_move_board(move)),
                    ultimate_move_cell(move));
}

static void visit_moves(Search *search, Frame *frame, Visit *visit, int first) {
    const UltimatePosition *position = &frame->node.position;
    Option options[ULTIMATE_CELLS];
    if (is_legal(position, first) &&
        try_option(search, frame, visit, ultimate_search_glance(search, frame, first)))
        return;
    int count = 0;
    int viable = visit->searched;
    /* A move that scores this much would not be searched, so the rest need no scores. */
    int enough =
        visit->beta + (visit->depth - 1) * MARGINS_PER_PLY_OF_LEAD * margin_of(search, frame);
    for (unsigned boards = ultimate_playable_boards(position); boards;) {
        int board = grid_pop(&boards);
        unsigned tried = (unsigned)(ultimate_move_board(first) == board)
                         << ultimate_move_cell(first);
        for (unsigned cells = ultimate_empty_cells(position, board) & ~tried; cells;) {
            Option option = glance(search, frame, board, grid_pop(&cells));
            viable += option.score > -SCORE_PROVEN;
            if (option.score < enough)
                options[count++] = option;
            else if (try_option(search, frame, visit, option))
                return;
        }
    }
    /* A forced reply costs no depth. */
    visit->depth += viable <= 1;
    try_in_order(search, frame, visit, options, count);
}

static void remember(Search *search, uint64_t hash, const Visit *visit, int ply, int depth,
                     int alpha) {
    int score = visit->best_score;
    Bound bound = score >= visit->beta ? BOUND_LOWER : score > alpha ? BOUND_EXACT : BOUND_UPPER;
    if (search->guesses == visit->guesses_at_entry)
        depth = DEPTH_SOLVED;
    search->table[hash % TABLE_SIZE] =
        (Entry){entry_check(hash), score_advance(score, ply), visit->best_move, depth, bound};
}

/* A window among the proven scores asks how quick a win is, which a reduced search cannot say. */
static bool is_trusted(Entry entry, int depth, int alpha, int beta) {
    if (score_is_proven(alpha) || score_is_proven(beta))
        return entry.depth == DEPTH_SOLVED;
    return entry.depth >= depth || score_is_proven(entry.score);
}

/* The game is not over, and the side to move cannot make a line at once. */
static int search_frame(Search *search, Frame *frame, int depth, int alpha, int beta) {
    if (search->is_stopped || must_stop(search))
        return 0;
    int ply = ply_of(search, frame);
    if (alpha >= SCORE_WIN - ply - 1)
        return alpha;
    if (beta <= ply + 1 - SCORE_WIN)
        return beta;
    uint64_t hash = node_hash(&frame->node);
    __builtin_prefetch(&search->table[hash % TABLE_SIZE]);
    update_sum(search, frame);
    frame->dangers =
        node_winning_boards(&frame->node, &search->lines, frame->node.position.turn ^ 1);
    Entry entry = search->table[hash % TABLE_SIZE];
    Visit visit = {depth, alpha, beta, -SCORE_INFINITE, NO_MOVE, 0, search->guesses};
    if (entry_matches(entry, hash)) {
        int score = score_advance(entry.score, -ply);
        if (is_trusted(entry, depth, alpha, beta) &&
            bound_settles(entry.bound, score, alpha, beta)) {
            search->guesses += entry.depth != DEPTH_SOLVED;
            return score;
        }
        visit.best_move = entry.move;
    }
    visit_moves(search, frame, &visit, visit.best_move);
    if (!search->is_stopped)
        remember(search, hash, &visit, ply, depth, alpha);
    return visit.best_score;
}
