/* From the floating-point model to the weights that the search reads. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_EXPORT_H
#define MORPION_SERVER_TOOLS_TRAINER_EXPORT_H

#include <stdio.h>

#include "server/tools/trainer/model.h"

enum { WEIGHTS_LENGTH = 2 * NETWORK_ROWS * NETWORK_UNITS };

/* In the stored form of weights.h, without a final NUL. */
void export_text(const Model *model, char text[WEIGHTS_LENGTH]);

/* As the C file that defines the weights. */
void export_source(const char text[WEIGHTS_LENGTH], FILE *file);

#endif
