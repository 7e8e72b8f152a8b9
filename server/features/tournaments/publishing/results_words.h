/* The texts of the page of results. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_WORDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_RESULTS_WORDS_H

typedef enum { ENGLISH, FRENCH, LANGUAGE_COUNT } Language;

/* A key is a word of the page's own, or the API's name of a game, a format, a status or a kind of
 * round. One that has no text is shown as it is, so a new game needs none. */
const char *results_word(Language language, const char *key);
/* A sentence on how the format of that name ranks; or "". */
const char *results_order(Language language, const char *format);

#endif
