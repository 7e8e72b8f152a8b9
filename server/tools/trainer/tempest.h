/* The shape of Tempest's network, for subject.h. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_TEMPEST_H
#define MORPION_SERVER_TOOLS_TRAINER_TEMPEST_H

#include "rules/engine/tempest/search.h"

typedef TempestPosition Position;

enum {
    NETWORK_UNITS = TEMPEST_UNITS,
    ROW_CONTEXTS = TEMPEST_ROW_FATES,
    ROW_HEADS = TEMPEST_ROW_HEADS,
    ROW_HEAD_BIASES = TEMPEST_ROW_HEAD_BIASES,
    NETWORK_ROWS = TEMPEST_ROWS,
};

#endif
