/* The pieces that the page of results is written in. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_HTML_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_HTML_H

#include "server/features/tournaments/publishing/results_words.h"
#include "server/features/tournaments/standings_view.h"

typedef struct {
    Buffer *out;
    const StandingsView *view;
    Language language;
} ResultsPage;

/* A user's text, as text. */
void html_text(const ResultsPage *page, const char *text);
/* The same in an element of its own, so that its direction does not reorder what is around it. */
void html_name(const ResultsPage *page, const char *name);
/* An element with that key's text. */
void html_word(const ResultsPage *page, const char *tag, const char *key);
/* With the language's decimal sign. */
void html_number(const ResultsPage *page, double number);
/* A number of half points, as 2½. */
void html_points(const ResultsPage *page, double points);

#endif
