#include "rules/options.h"
#include "server/tools/trainer/subject.h"

enum { SYMMETRIES = 8 };

const Searcher *const SUBJECT_SEARCHER = &ULTIMATE_SEARCHER;
const char SUBJECT_WEIGHTS_NAME[] = "ULTIMATE_WEIGHTS";

static Search search;
static uint16_t symmetries[SYMMETRIES][GRID_FULL + 1]; /* each set of squares, turned */

static int turn_square(int square, int symmetry) {
    int row = square / GRID_WIDTH;
    int column = square % GRID_WIDTH;
    row = symmetry & 1 ? GRID_WIDTH - 1 - row : row;
    column = symmetry & 2 ? GRID_WIDTH - 1 - column : column;
    return symmetry & 4 ? column * GRID_WIDTH + row : row * GRID_WIDTH + column;
}

void *subject_prepare(const char *weights) {
    ultimate_search_init(&search, weights);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        for (unsigned squares = 0; squares <= GRID_FULL; squares++)
            for (unsigned left = squares; left;)
                symmetries[symmetry][squares] |= grid_bit(turn_square(grid_pop(&left), symmetry));
    return &search;
}

/* Each tie-break as often as the other. */
void subject_draw_options(GameOptions *options, Random *random) {
    const GameOption *tiebreak = options_find_kind(&ULTIMATE_GAME, OPTION_CHOICE);
    options->slots[tiebreak->slot] = (int16_t)random_below(random, tiebreak->word_count);
}

bool subject_needs_network(const Position *position) {
    Node node;
    node_init(&node, &search.lines, position);
    return !position->is_over && !node_can_win(&node, &search.lines) &&
           !node_is_dead(&node, &search.lines);
}

static UltimatePosition turn_position(const UltimatePosition *position, const uint16_t *turned) {
    UltimatePosition result = *position;
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        for (int board = 0; board < GRID_SQUARES; board++)
            result.cells[side][grid_first(turned[grid_bit(board)])] =
                turned[position->cells[side][board]];
        result.won[side] = turned[position->won[side]];
    }
    result.closed = turned[position->closed];
    if (position->next_board != ULTIMATE_ANY_BOARD)
        result.next_board = grid_first(turned[grid_bit(position->next_board)]);
    return result;
}

void subject_list_inputs(const Position *position, Random *random, Inputs *inputs) {
    Position turned = turn_position(position, symmetries[random_below(random, SYMMETRIES)]);
    Node node;
    node_init(&node, &search.lines, &turned);
    inputs->head = network_head(&turned, &search.lines, turned.next_board);
    int count = 0;
    inputs->rows[count++] = ROW_CONTEXTS + inputs->head / NETWORK_PHASES;
    for (uint64_t bits = node_focused(&node); bits; bits &= bits - 1)
        inputs->rows[count++] =
            ROW_FOCUS + network_feature_row(turned.next_board, __builtin_ctzll(bits), turned.turn);
    for (int board = 0; board < GRID_SQUARES; board++)
        for (uint64_t bits = node.features[board]; bits; bits &= bits - 1)
            inputs->rows[count++] = network_feature_row(board, __builtin_ctzll(bits), turned.turn);
    inputs->count = count;
    inputs->base = 0;
}
