/* The memory of TEMPEST_SEARCHER. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_SEARCH_H
#define MORPION_RULES_ENGINE_TEMPEST_SEARCH_H

#include "rules/engine/searcher.h"
#include "rules/engine/tempest/evaluation.h"
#include "rules/engine/tempest/network.h"
#include "rules/engine/tempest/table.h"

typedef struct {
    TempestTable table;
    TempestNetwork network;
    TempestEvaluation evaluation;
    bool is_ready;
} TempestMemory;

/* Takes a network in the stored form. A search of zeroed memory does this with TEMPEST_WEIGHTS. */
void tempest_search_init(TempestMemory *memory, const char *weights);

#endif
