/* A tournament's results as one HTML file, to print or to put on any site. It has no script, asks
 * for nothing else, and knows people only by their public names. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_PAGE_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_PAGE_H

#include "server/features/tournaments/publishing/results_words.h"
#include "server/features/tournaments/standings_view.h"

/* It is in the file too, so that it holds wherever that is put. */
#define RESULTS_PAGE_POLICY                                                                        \
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

void results_page_write(Buffer *out, const StandingsView *view, Language language);

#endif
