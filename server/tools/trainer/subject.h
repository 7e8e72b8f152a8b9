/* What a game provides to the trainer, which is compiled once for each. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_SUBJECT_H
#define MORPION_SERVER_TOOLS_TRAINER_SUBJECT_H

#include "rules/engine/searcher.h"
#include "rules/random.h"

/* It defines Position, NETWORK_UNITS, and the rows: ROW_CONTEXTS, where those start of which each
 * position has exactly one, ROW_HEADS, ROW_HEAD_BIASES and NETWORK_ROWS. */
#include SUBJECT_HEADER

enum { INPUTS_MAX = 256 };

typedef struct {
    uint16_t rows[INPUTS_MAX];
    int count;
    int head;
    float base; /* a logit that is added to the network's */
} Inputs;

/* A position from self-play, and what the network should say of it. */
typedef struct {
    Position position;
    float target; /* the mover's expected score */
} Sample;

extern const Searcher *const SUBJECT_SEARCHER;
extern const char SUBJECT_WEIGHTS_NAME[];

/* Comes before the rest. Returns the searcher's memory, with those weights in it. */
void *subject_prepare(const char *weights);

void subject_draw_options(GameOptions *options, Random *random);

/* Whether the search could ask the network about the position. */
bool subject_needs_network(const Position *position);

/* In one of the position's symmetries, at random. */
void subject_list_inputs(const Position *position, Random *random, Inputs *inputs);

#endif
