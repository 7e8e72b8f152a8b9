/* What is left of an id or a label however it is typed, or saved again by a spreadsheet. Two texts
 * with one key may be the same. The caller frees each result, which is "" only for "". */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_SPELLINGS_H
#define MORPION_SERVER_FEATURES_ROSTERS_SPELLINGS_H

/* Without letter case or an apostrophe in front. A number loses the zeros in front, and a ".0". */
char *spelling_id_key(const char *id);
/* Its words, without letter case, accents or punctuation, and with one space between them. */
char *spelling_label_key(const char *label);
/* Such a key with its words in order, so that "Martin, Léa" and "Léa MARTIN" have the same. */
char *spelling_sort_words(const char *key);

#endif
