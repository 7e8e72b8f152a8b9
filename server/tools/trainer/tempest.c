#include "rules/options.h"
#include "server/tools/trainer/subject.h"

enum { VARIANT_PERCENT = 15, MOST_CHANGED_TILES = 3 };

const Searcher *const SUBJECT_SEARCHER = &TEMPEST_SEARCHER;
const char SUBJECT_WEIGHTS_NAME[] = "TEMPEST_WEIGHTS";

static TempestMemory memory;

void *subject_prepare(const char *weights) {
    tempest_search_init(&memory, weights);
    return &memory;
}

/* Other winning scores need no games of their own: the network is shown them as the printed one. */
void subject_draw_options(GameOptions *options, Random *random) {
    options_complete(&TEMPEST_GAME, options, random_draw, random);
    if (random_below(random, 100) >= VARIANT_PERCENT)
        return;
    const GameOption *effects = options_find_kind(&TEMPEST_GAME, OPTION_MAP);
    for (int changes = 1 + (int)random_below(random, MOST_CHANGED_TILES); changes > 0; changes--) {
        int tile = (int)random_below(random, effects->key_count);
        options_map(effects, options, tile, (int)random_below(random, effects->word_count));
    }
}

bool subject_needs_network(const Position *position) {
    return !tempest_is_over(position);
}

/* Gravity leaves only this symmetry. */
static void swap_left_and_right(Position *position) {
    for (int left = 0; left < GRID_SQUARES; left += GRID_WIDTH) {
        int right = left + GRID_WIDTH - 1;
        tempest_slide_tile(position, left, right, right - left);
        if (position->must_move == left || position->must_move == right)
            position->must_move = (uint8_t)(left + right - position->must_move);
    }
}

void subject_list_inputs(const Position *position, Random *random, Inputs *inputs) {
    Position turned = *position;
    if (random_below(random, 2))
        swap_left_and_right(&turned);
    TempestInputs listed = tempest_network_inputs(&memory.network, &turned);
    memcpy(inputs->rows, listed.rows, sizeof listed.rows);
    inputs->count = TEMPEST_INPUTS;
    inputs->head = listed.head;
    inputs->base = (float)listed.race / SCORE_ONE;
}
