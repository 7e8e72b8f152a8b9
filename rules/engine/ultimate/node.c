#include "rules/engine/ultimate/node.h"

#include "rules/random.h"

static const unsigned LINES[] = {
    0007, 0070, 0700, 0111, 0222, 0444, GRID_FALLING_DIAGONAL, GRID_RISING_DIAGONAL};

static void add_line(Lines *lines, int line) {
    for (unsigned squares = 0; squares <= GRID_FULL; squares++) {
        unsigned missing = LINES[line] & ~squares;
        if (missing != LINES[line])
            lines->touched[squares] |= 1U << line;
        if (grid_count(missing) == 1)
            lines->completing[squares] |= missing;
    }
    for (unsigned set = 0; set <= UINT8_MAX; set++)
        if ((set >> line) & 1U)
            lines->covered[set] |= LINES[line];
}

void lines_init(Lines *lines) {
    *lines = (Lines){0};
    for (int line = 0; line < (int)(sizeof LINES / sizeof *LINES); line++)
        add_line(lines, line);
    for (unsigned squares = 0; squares <= GRID_FULL; squares++)
        lines->count[squares] = grid_count(squares);
}

static void describe_closed_board(Node *node, int board) {
    const uint16_t *won = node->position.won;
    uint64_t features = 0;
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (grid_has(won[side], board))
            features |= (uint64_t)1 << (side * FEATURES_PER_SIDE + FEATURE_WON);
        else if (!grid_has(won[side ^ 1], board))
            features |= (uint64_t)1 << (side * FEATURES_PER_SIDE + FEATURE_DRAWN);
    }
    node->features[board] = features;
}

/* A drawn board needs no test of its own: each side has a mark in every line. */
static void note_hopes(Node *node, const Lines *lines, int board) {
    const UltimatePosition *position = &node->position;
    for (int side = SIDE_X; side <= SIDE_O; side++)
        if (grid_has(position->won[side ^ 1], board) ||
            lines->touched[position->cells[side ^ 1][board]] == UINT8_MAX)
            node->hopeless[side] |= grid_bit(board);
}

void node_settle_board(Node *node, const Lines *lines, int board) {
    note_hopes(node, lines, board);
    if (grid_has(node->position.closed, board))
        describe_closed_board(node, board);
    for (unsigned open = GRID_FULL ^ node->position.closed; open;) {
        int other = grid_pop(&open);
        uint64_t before = node->features[other];
        node->features[other] = node_board_features(node, lines, other, 0);
        node->changed |= (unsigned)(node->features[other] != before) << other;
    }
}

void node_init(Node *node, const Lines *lines, const UltimatePosition *position) {
    *node = (Node){.position = *position};
    for (int board = 0; board < GRID_SQUARES; board++)
        note_hopes(node, lines, board);
    for (int board = 0; board < GRID_SQUARES; board++) {
        if (grid_has(position->closed, board))
            describe_closed_board(node, board);
        else
            node->features[board] = node_board_features(node, lines, board, 0);
    }
}

uint64_t node_hash(const Node *node) {
    const UltimatePosition *position = &node->position;
    uint64_t hash = position->next_board * 4U + position->turn * 2U + position->tiebreak;
    hash *= 0xd6e8feb86659fd93U;
    /* The products do not wait for each other, as a chain of them would. */
    for (int board = 0; board < GRID_SQUARES; board++) {
        uint64_t factor = random_next(&(Random){board}) | 1U;
        uint64_t product = node->features[board] * factor;
        hash += (product ^ (product >> 32)) * factor;
    }
    return hash ^ (hash >> 32);
}
