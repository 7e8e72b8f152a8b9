/* The network in floating point, and its fitting to samples by Adam. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_MODEL_H
#define MORPION_SERVER_TOOLS_TRAINER_MODEL_H

#include "server/tools/trainer/subject.h"

/* The network's rows, then one that is added to every head, so that rare heads learn from the
 * others. */
enum { ROW_SHARED_HEAD = NETWORK_ROWS, MODEL_ROWS };

typedef struct {
    alignas(64) float rows[MODEL_ROWS][NETWORK_UNITS];
} Model;

void model_randomise(Model *model, Random *random);

/* Draws `steps` samples at random, each in one of its symmetries, while the learning rate
 * falls from `rate` to nothing. Returns the mean squared error over the last tenth. */
double model_fit(Model *model, const Sample *samples, size_t count, size_t steps, float rate,
                 Random *random);

#endif
