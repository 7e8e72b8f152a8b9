/* The part of the page of results that says who met whom. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_ROUNDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_ROUNDS_H

#include "server/features/tournaments/publishing/results_html.h"

/* A crosstable if everybody meets everybody, and it fits across a sheet of paper. Otherwise each
 * round's pairings, unless they are too many to read. */
void results_write_rounds(const ResultsPage *page);

#endif
